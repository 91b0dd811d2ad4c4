"""Praat's TextGrids, in the long or the short text format."""

import re
from collections.abc import Iterator
from pathlib import Path

from praatio.utilities.textgrid_io import parseTextgridStr

from workbench.formats.files import decode_lines
from workbench.formats.speech.tiers import Tier, Utterance, from_tiers
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_EXPONENT = re.compile(r"(?m)(?<== )\d(\.\d+)?e-\d+(?= *$)")
"""Praat writes a time near zero so, and praatio does not read it."""


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    if re.search(rb"ooBinaryFile|Praat chronological", data[:80].replace(b"\0", b"")):
        raise WorkbenchError(
            f"{name} is a binary or chronological TextGrid. In Praat, choose Save as text file."
        )
    text = _EXPONENT.sub(lambda time: f"{float(time[0]):f}", decode_lines(data, name))
    grid = parseTextgridStr(text.strip() + "\n")
    tiers = [
        Tier(
            tier["name"],
            [Utterance(text, "", float(a), float(b)) for a, b, text in tier["entries"]],
        )
        for tier in grid["tiers"]
        if tier["class"] == "IntervalTier"
    ]
    yield from_tiers(name, tiers, sentences)
