"""Wraps an arc diagram over several lines.

An arc between two lines is drawn as two pieces, as in brat: one runs from its left word out to the
right margin, and the other comes in from the left margin. Each has room for the label and for the
name of the word at the far end. The lines between are left clear.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from typing import NamedTuple

from workbench.formats.diagrams.arc_layout import ArcLayout, Span, levels

# What breaking minimises, in the height of one arc.
_LINE, _CUT_ARC, _GLUED, _EMPTY_LINE = 9.0, 1.5, 6.0, 12.0
_LONGEST_NAME = 10
_FARTHEST_SHIFT = 6


def far_name(word: str) -> str:
    """A word as it is named at the margin."""
    return word if len(word) <= _LONGEST_NAME else f"{word[: _LONGEST_NAME - 1]}…"


class Piece(NamedTuple):
    """An arc, or the part of it that is on one line."""

    arc: int
    """Its index in its tier."""
    start: float
    end: float
    level: int
    enters: bool
    """Whether it starts at the left margin."""
    leaves: bool
    """Whether it ends at the right margin."""


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a wrapped diagram. Every line starts at 0."""

    columns: range
    centres: tuple[float, ...]
    tiers: tuple[tuple[Piece, ...], ...]

    @property
    def depths(self) -> list[int]:
        """How many levels each tier has."""
        return [max((piece.level for piece in tier), default=0) for tier in self.tiers]


class LineBreaker:
    """Breaks one layout into lines of any width, where they are fewest and cut fewest arcs."""

    def __init__(
        self,
        layout: ArcLayout,
        tiers: Sequence[Sequence[Span]],
        names: Sequence[float],
        glued: Collection[int] = (),
    ) -> None:
        """`names` are the widths of the far names. `glued` ones had better start no line."""
        self._layout, self._tiers = layout, tiers
        reaches = list(zip(layout.centres, layout.halves, strict=True))
        # By the column that a break comes before: the margins that it needs, and its cost.
        self._lefts = [centre - half for centre, half in reaches]
        self._rights = [0.0, *(centre + half for centre, half in reaches)]
        self._costs = [_GLUED * (column in glued) for column in range(len(reaches) + 1)]
        for spans, placed in zip(tiers, layout.tiers, strict=True):
            for span, arc in zip(spans, placed, strict=True):
                entry = arc.end - span.width - names[span.left]
                exit_ = arc.start + span.width + names[span.right]
                for cut in range(span.left + 1, span.right + 1):
                    if entry < self._lefts[cut]:
                        self._lefts[cut] = entry
                    if exit_ > self._rights[cut]:
                        self._rights[cut] = exit_
                    self._costs[cut] += _CUT_ARC

    def breaks(self, room: float) -> list[int]:
        """The first column of each line, and then the end. A column wider than `room` overflows."""
        if self.width(whole := [0, len(self._lefts)]) <= room:
            return whole
        best = [(0.0, 0)]
        for stop in range(1, len(self._rights)):
            cheapest, first, right = inf, stop - 1, self._rights[stop]
            for start in reversed(range(stop)):
                slack = 1 - (right - self._lefts[start]) / room
                if slack >= 0 or start == stop - 1:
                    if (cost := best[start][0] + _EMPTY_LINE * slack * slack) <= cheapest:
                        cheapest, first = cost, start
                elif self._layout.centres[stop - 1] - self._layout.centres[start] > room:
                    break
            best.append((cheapest + _LINE + self._costs[stop], first))
        found = [len(best) - 1]
        while found[-1]:
            found.append(best[found[-1]][1])
        return found[::-1]

    def shallower(self, breaks: Sequence[int], room: float) -> list[int]:
        """`breaks`, each moved by a few columns to where its two lines need the fewest levels."""

        def depth(ends: list[int]) -> float:
            if self.width(ends) > room:
                return inf
            return sum(sum(line.depths) for line in self.lines(ends))

        moved = list(breaks)
        for n in [*range(1, len(moved) - 1)] * 2:
            before, now, after = moved[n - 1 : n + 2]
            near = range(max(before + 1, now - _FARTHEST_SHIFT), min(after, now + _FARTHEST_SHIFT))
            moved[n] = min((now, *near), key=lambda cut: depth([before, cut, after]))
        return moved

    def width(self, breaks: Sequence[int]) -> float:
        return max(self._rights[stop] - self._lefts[start] for start, stop in pairwise(breaks))

    def lines(self, breaks: Sequence[int]) -> list[Line]:
        width = self.width(breaks)
        return [self._line(range(start, stop), width) for start, stop in pairwise(breaks)]

    def _line(self, columns: range, width: float) -> Line:
        left, tiers = self._lefts[columns.start], []
        for spans, placed in zip(self._tiers, self._layout.tiers, strict=True):
            pieces = []
            for arc, level in levels(spans, columns).items():
                enters, leaves = spans[arc].left not in columns, spans[arc].right not in columns
                start = 0 if enters else placed[arc].start - left
                end = width if leaves else placed[arc].end - left
                pieces.append(Piece(arc, start, end, level, enters, leaves))
            tiers.append(tuple(pieces))
        centres = tuple(self._layout.centres[column] - left for column in columns)
        return Line(columns, centres, tuple(tiers))


def corners(piece: Piece, foot: float, top: float) -> tuple[tuple[float, float], ...]:
    """The polyline of a piece, from left to right."""
    points = [(piece.start, foot)] * (not piece.enters) + [(piece.start, top)]
    if piece.start < piece.end:
        points += [(piece.end, top)] + [(piece.end, foot)] * (not piece.leaves)
    return tuple(points)
