"""Praat's TextGrids, in the long or the short text format."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from praatio.utilities.textgrid_io import parseTextgridStr

from workbench.formats.files import decode_lines
from workbench.formats.speech.tiers import Tier, Utterance, from_tiers
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_EXPONENT = re.compile(r"(?m)(?<== )\d(\.\d+)?e-\d+(?= *$)")
"""Praat writes a time near zero so, and praatio does not read it."""
_SIZE = re.compile(
    r"(?m)^[ \t]*(?:(?:intervals|points): ?)?size ?= ?(\d{1,9})|^<exists>\s+(\d{1,9})"
    r'|^"(?:Interval|Text)Tier" *\n.*\n.*\n.*\n(\d{1,9})'
)
"""The stated number of tiers, or of a tier's items: in the long format, and then in the short."""


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    if re.search(rb"ooBinaryFile|Praat chronological", data[:80].replace(b"\0", b"")):
        raise WorkbenchError(
            f"{name} is a binary or chronological TextGrid. In Praat, choose Save as text file."
        )
    text = _EXPONENT.sub(lambda time: f"{float(time[0]):f}", decode_lines(data, name))
    grid = parseTextgridStr(text.strip() + "\n", includeEmptyIntervals=True)
    # praatio reads what is there, whatever is stated. A tier cut before its size is empty.
    stated = (int("".join(size)) for size in _SIZE.findall(text))
    held = len(grid["tiers"]), *(len(tier["entries"]) for tier in grid["tiers"])
    if any(size > count for size, count in zip_longest(stated, held, fillvalue=1)):
        raise WorkbenchError(
            f"{name} is cut short: it states more tiers or intervals than it holds. "
            "Give a whole copy."
        )
    tiers = [
        Tier(
            tier["name"],
            [Utterance(text, "", float(a), float(b)) for a, b, text in tier["entries"]],
        )
        for tier in grid["tiers"]
        if tier["class"] == "IntervalTier"
    ]
    yield from_tiers(name, tiers, sentences)
