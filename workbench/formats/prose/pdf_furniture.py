"""What is printed around the text of a PDF: running heads and feet, folios and line numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from workbench.formats.prose.note_marks import RAISE
from workbench.formats.prose.pdf_lines import PdfLine

_FOLIO = re.compile(
    r"[-–—\[( ]*([Pp]age )?(\d{1,4}|(?=[ivx])x{0,3}(ix|iv|v?i{0,3}))( ?(of|/) ?\d+)?[-–—\]) ]*"
)
_FOOTNOTE = re.compile(rf"{RAISE}|\d{{1,3}}\.? ?[^\d\s].*[a-z\d)]\.$")
"""With one on each page, their numbers would pass for folios."""
_OUTER_NUMBER = re.compile(r"^\d{1,5}\b|\b\d{1,5}$")


@dataclass(frozen=True, slots=True)
class _Edge:
    """The top or bottom row of a page."""

    lines: list[PdfLine]
    gap: float
    """To the next row, in that row's size of type."""

    @property
    def text(self) -> str:
        return " ".join(line.text for line in sorted(self.lines, key=lambda line: line.left))

    @property
    def signs(self) -> set[tuple[int, str | int]]:
        """What would be the same on other pages: its wording, or its number less the page's."""
        numbers = (int(n) for line in self.lines for n in _OUTER_NUMBER.findall(line.text))
        found: list[str | int] = [re.sub(r"\d+", "0", self.text)]
        return {(self.height, sign) for sign in found + [n - self.lines[0].page for n in numbers]}

    @property
    def height(self) -> int:
        return round(self.lines[0].y / 6)


def _edges(page: list[PdfLine]) -> Iterator[_Edge]:
    for outer in (max, min) if page else ():
        first = outer(page, key=lambda line: line.y)
        rest = [line for line in page if not line.is_level_with(first)]
        inner = outer(rest, key=lambda line: line.y, default=None)
        gap = abs(inner.y - first.y) / min(inner.size, first.size) if inner else 99
        edge = _Edge([line for line in page if line.is_level_with(first)], gap)
        if outer is max or not _FOOTNOTE.match(edge.text):
            yield edge
        if not rest:  # A page's only row would seem to recur.
            return


def _running(pages: Sequence[list[PdfLine]], body: float, apart: float) -> set[PdfLine]:
    """Rows that recur, and all rows at a height where most do: a short chapter's head is rare."""
    edges = [edge for page in pages for edge in _edges(page)]
    signs = Counter(sign for edge in edges for sign in edge.signs)
    by_height = defaultdict(list)
    for edge in edges:
        by_height[edge.height].append(edge)
    found = [
        edge for edge in edges if _FOLIO.fullmatch(edge.text) and edge.lines[0].size < 1.5 * body
    ]
    for level in by_height.values():
        small = [edge for edge in level if edge.lines[0].size < 1.45 * body]
        least = 2 if len(pages) < 6 else 3
        recurring = [edge for edge in small if max(signs[sign] for sign in edge.signs) >= least]
        if len(recurring) >= least and 2 * len(recurring) > len(level):
            is_body = 2 * sum(edge.gap < apart for edge in level) > len(level)
            if not is_body:
                found += [edge for edge in small if edge.gap >= apart or edge in recurring]
            elif len(recurring) == len(level) > 2:
                found += [edge for edge in recurring if not edge.text.endswith(".")]
    return {line for edge in found for line in edge.lines}


def _line_numbers(page: list[PdfLine]) -> Iterator[PdfLine]:
    """Numbers that count up in a column which no text enters."""
    words = [line for line in page if len(line.text) > 20]
    numbers = [line for line in page if line.text.isdecimal() and len(line.text) < 6]
    columns: list[list[PdfLine]] = []
    for number in sorted(numbers, key=lambda line: line.left):
        if not columns or number.left - columns[-1][-1].left > 2 * number.size:
            columns.append([])
        columns[-1].append(number)
    for column in columns:
        column.sort(key=lambda line: -line.y)
        steps = [int(below.text) - int(above.text) for above, below in pairwise(column)]
        counts = sum(step in (1, 5, 10) for step in steps) > 0.7 * len(steps)
        if not steps and int((lone := column[0]).text) % 5 == 0:  # As on a short page.
            beside = any(line.is_level_with(lone) and line.size > lone.size for line in words)
            counts = beside and not any(map(lone.overlaps, words))
        if counts and words and sum(map(column[-1].overlaps, words)) <= len(words) / 10:
            yield from column


def without_furniture(
    pages: Sequence[list[PdfLine]], body: float, leading: float
) -> list[list[PdfLine]]:
    """`body` is the usual size of type, and `leading` the usual drop of a line in that size."""
    found = {line for page in pages for line in _line_numbers(page)}
    kept = [[line for line in page if line not in found] for page in pages]
    for _ in range(2):  # A head may stand under a folio, or have two lines.
        found = _running(kept, body, min(1.3 * leading, 2.2))
        kept = [[line for line in page if line not in found] for page in kept]
    return kept
