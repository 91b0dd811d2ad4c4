"""A page of print that is being drawn: its title, its body and its notes. Lengths are in points."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap

from workbench.formats.charts.chart import shortened
from workbench.formats.diagrams.display_list import Drawing, Label, Pen, Point, Shape, Style
from workbench.formats.diagrams.font import font
from workbench.formats.xml_files import xml_safe

WIDTH, MARGIN = 16 / 2.54 * 72, 4.0
TEXT, SMALL = 8.0, 6.5
BLACK, GREY = "#000000", "#4d5560"
_TITLE = 9.0
_BOLD = 1.13
"""How much wider a real bold face is, such as an SVG's reader may have."""


@lru_cache(4096)
def width_of(text: str, size: float = TEXT, style: Style = "") -> float:
    return font().stringWidth(text, size) * (_BOLD if style == "bold" else 1)


def wrapped(text: str, room: float, size: float = TEXT, style: Style = "") -> list[str]:
    """The fewest lines that all fit."""
    across = int(len(text) * room / (width_of(text, size, style) or 1)) + 1
    for letters in range(across, 1, -1):
        lines = wrap(text, letters)
        if all(width_of(line, size, style) <= room for line in lines):
            return lines
    return list(text)


class Sheet:
    """Collects shapes and labels from the top down."""

    def __init__(self, title: str, width: float = WIDTH) -> None:
        self.width = width
        self.y = MARGIN
        """Where the free room starts."""
        self.shapes: list[Shape] = []
        self.labels: list[Label] = []
        self._paragraph(shortened(title, 300), _TITLE, BLACK, "bold")
        self.y += 7

    def _paragraph(self, text: str, size: float, colour: str, style: Style = "") -> None:
        for line in wrapped(text, self.width - 2 * MARGIN, size, style):
            self.y += size * 1.3
            self.put(line, MARGIN, self.y - size * 0.3, size, colour, style=style)

    def put(
        self,
        text: str,
        x: float,
        y: float,
        size: float = TEXT,
        colour: str = BLACK,
        anchor: float = 0,
        style: Style = "",
        angle: float = 0,
    ) -> None:
        if text:
            self.labels.append(Label(xml_safe(text), x, y, size, colour, anchor, "", style, angle))

    def line(
        self, *points: Point, colour: str = BLACK, weight: float = 0.6, dashed: bool = False
    ) -> None:
        self.shapes.append(Shape(points, Pen(colour, weight, dashed)))

    def fill(self, *points: Point, colour: str) -> None:
        self.shapes.append(Shape(points, Pen(colour), filled=True))

    def box(self, corner: Point, opposite: Point, colour: str) -> None:
        others = (corner[0], opposite[1]), (opposite[0], corner[1])
        self.fill(corner, others[0], opposite, others[1], colour=colour)

    def finished(self, notes: Sequence[str]) -> Drawing:
        self.y += 4
        for note in notes:
            self._paragraph(shortened(note, 900), SMALL, GREY)
        labels, shapes = tuple(self.labels), tuple(self.shapes)
        return Drawing(self.width, self.y + MARGIN, (), labels, shapes=shapes)
