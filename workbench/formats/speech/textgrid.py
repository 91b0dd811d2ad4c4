"""Praat's TextGrids, in the long or the short text format."""

from collections.abc import Iterator
from pathlib import Path

from praatio.utilities.textgrid_io import parseTextgridStr

from workbench.formats.files import decode_lines
from workbench.formats.speech.tiers import Tier, Utterance, from_tiers
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    grid = parseTextgridStr(decode_lines(data, name).strip() + "\n")
    tiers = [
        Tier(
            tier["name"],
            [Utterance(text, "", float(a), float(b)) for a, b, text in tier["entries"]],
        )
        for tier in grid["tiers"]
        if tier["class"] == "IntervalTier"
    ]
    yield from_tiers(name, tiers, sentences)
