"""The lines of a PDF page, each with its place and size of type, in the order they were set."""

import math
from collections import Counter
from collections.abc import Iterator
from ctypes import c_double
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from workbench.formats.prose.note_marks import LOWER, RAISE

_HYPHENS = (0x2, 0xFFFE)
"""PDFium's codes for a hyphen at the end of a line."""
DROP_CAPITAL = 1.9
"""The least size of one, in that of its text."""


class _Glyph(NamedTuple):
    text: str
    """With the space before it."""
    x: float
    y: float
    size: float
    angle: int


@dataclass(frozen=True, slots=True)
class PdfLine:
    """A line, or as much of it as has no wide gap. Lengths are in points, and `y` goes up."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float

    def overlaps(self, other: "PdfLine") -> bool:
        return self.left < other.right and other.left < self.right

    def is_level_with(self, other: "PdfLine") -> bool:
        return self.page == other.page and abs(self.y - other.y) < max(self.size, other.size) / 2


def _glyphs(page: pypdfium2.PdfPage) -> Iterator[_Glyph]:
    """Their places are measured along their own direction of writing."""
    textpage = page.get_textpage()
    layer, x, y, matrix, space = textpage.raw, c_double(), c_double(), raw.FS_MATRIX(), ""
    for index in range(textpage.count_chars()):
        code = raw.FPDFText_GetUnicode(layer, index)
        character = "-" if code in _HYPHENS else chr(min(code, 0x10FFFF))
        if character.isspace() or (code < 0x20 and character != "-"):
            space = space if character in "\r\n" else " "
            continue
        raw.FPDFText_GetCharOrigin(layer, index, x, y)
        raw.FPDFText_GetMatrix(layer, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(layer, index)) * math.hypot(matrix.c, matrix.d)
        if size < 2:  # A bitmap font states no true size.
            _, bottom, _, top = textpage.get_charbox(index, loose=True)
            size = max(top - bottom, 2)
        angle = math.atan2(matrix.b, matrix.a)
        quarter = round(angle * 2 / math.pi) * math.pi / 2  # A scan's lines slope a little.
        cos, sin = math.cos(quarter), math.sin(quarter)
        along, up = x.value * cos + y.value * sin, y.value * cos - x.value * sin
        yield _Glyph(space + character, along, up, round(size, 1), round(math.degrees(angle) / 20))
        space = ""


def _ends_line(run: list[_Glyph], glyph: _Glyph) -> bool:
    last = run[-1]
    size, step = max(last.size, glyph.size), glyph.x - last.x
    by_number = last.text[-1].isdigit() != glyph.text[-1].isdigit()
    at_margin = last.size != glyph.size and (by_number or abs(glyph.y - last.y) < 0.1 * size)
    return (
        abs(glyph.y - last.y) > 0.75 * size
        or not -2 * size < step < (1.2 if at_margin and glyph.text[0] == " " else 2.2) * size
        or (len(run) < 3 and last.size >= DROP_CAPITAL * glyph.size)
        or glyph.size >= 2.5 * last.size
    )


def _line(run: list[_Glyph], page: int) -> PdfLine:
    letters = [glyph for glyph in run if glyph.text[-1].isalpha()] or run
    size = Counter(glyph.size for glyph in letters).most_common(1)[0][0]
    y = Counter(glyph.y for glyph in letters if glyph.size == size).most_common(1)[0][0]
    text = ""
    for raised, glyphs in groupby(run, lambda g: g.size < 0.9 * size and g.y > y + 0.15 * size):
        piece = "".join(glyph.text for glyph in glyphs)
        text += f"{' ' * (piece[0] == ' ')}{RAISE}{piece.strip()}{LOWER}" if raised else piece
    text = text.strip().encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return PdfLine(text, page, run[0].x, run[-1].x + run[-1].size / 2, y, size)


def lines_of(page: pypdfium2.PdfPage, number: int) -> list[PdfLine]:
    """Text that runs across the rest, such as a watermark or a stamp in the margin, is left out."""
    glyphs = list(_glyphs(page))
    angles = Counter(glyph.angle for glyph in glyphs)
    runs: list[list[_Glyph]] = []
    for glyph in glyphs:
        if 4 * angles[glyph.angle] < len(glyphs):
            continue
        if not runs or _ends_line(runs[-1], glyph):
            runs.append([])
        runs[-1].append(glyph)
    return [_line(run, number) for run in runs]
