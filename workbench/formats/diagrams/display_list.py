"""A drawing as strokes and labels in points, which every picture format can render."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from math import dist
from typing import Literal, NamedTuple

from workbench.model.text import REMEMBERED_WORDS

INK, QUIET, DECIDED, PAPER = "#1c1e21", "#5f6670", "#1a7f37", "#ffffff"
FIRST, SECOND, MARKER = "#1f66d0", "#b45309", "#fff1b8"
CORNER = 4.0
DASH = 3, 2

Point = tuple[float, float]
Style = Literal["", "bold", "italic"]


class Label(NamedTuple):
    """A piece of text, with its position and style."""

    text: str
    x: float
    y: float
    """Of its baseline, from the top."""
    size: float
    colour: str = INK
    anchor: float = 0.5
    """The share of it that is left of `x`: 0, 0.5 or 1."""
    backing: str = ""
    """The colour of a box behind it."""
    style: Style = ""
    angle: float = 0
    """Degrees anticlockwise, about `x` and `y`."""


class Pen(NamedTuple):
    """The style of a line."""

    colour: str = QUIET
    weight: float = 0.7
    dashed: bool = False


class Stroke(NamedTuple):
    """A polyline with rounded corners."""

    points: tuple[Point, ...]
    pen: Pen
    arrow: Point | None = None
    """The tip of an arrowhead that points up."""

    def rounded(self) -> Iterator[tuple[Point, Point, Point]]:
        """Each corner, between the points at which its curve starts and ends."""
        for before, corner, after in zip(
            self.points, self.points[1:], self.points[2:], strict=False
        ):
            yield _towards(corner, before), corner, _towards(corner, after)

    @property
    def arrowhead(self) -> tuple[Point, ...]:
        if self.arrow is None:
            return ()
        x, y = self.arrow
        return (x, y - 1), (x - 2.2, y + 4), (x + 2.2, y + 4)


class Shape(NamedTuple):
    """A polyline with sharp corners, or a polygon that is filled in its pen's colour."""

    points: tuple[Point, ...]
    pen: Pen
    filled: bool = False


def _towards(corner: Point, other: Point) -> Point:
    share = CORNER / dist(corner, other)
    return corner[0] + (other[0] - corner[0]) * share, corner[1] + (other[1] - corner[1]) * share


@dataclass(frozen=True, slots=True)
class Drawing:
    """A display list: a sentence's strokes or a chart's shapes, and the labels over them."""

    width: float
    height: float
    strokes: tuple[Stroke, ...]
    labels: tuple[Label, ...]
    indent: float = 0
    """What to add to every x."""
    shapes: tuple[Shape, ...] = ()


@cache
def _ems(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%#…":
        return 1.0
    return 0.36 if character in "ijlt.,;:'!|I " else 0.74 if character.isupper() else 0.62


@lru_cache(REMEMBERED_WORDS)
def text_width(text: str, size: float) -> float:
    """Enough for a wide sans-serif font, since the reader's is not known."""
    return size * sum(map(_ems, text))
