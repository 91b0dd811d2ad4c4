"""Where the words and arcs of a diagram go, in whatever unit the caller measures text.

Arcs have flat tops, and a label sits on its arc's top. Short arcs lie lowest, arcs that pass over
the same gap never share a level, and words move apart until each label fits between its arc's
feet. So no label overlaps another.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """An arc whose label needs `width`. With `left == right` it is a stub, as of a tree's root."""

    left: int
    right: int
    width: float


class PlacedArc(NamedTuple):
    """Where an arc's two feet are, and its level in the stack."""

    start: float
    end: float
    level: int
    """1 is nearest to the words."""


@dataclass(frozen=True, slots=True)
class ArcLayout:
    """An arc diagram's layout: the centre of each column, and the place of each arc."""

    centres: tuple[float, ...]
    halves: tuple[float, ...]
    """How far each column reaches to either side."""
    width: float
    tiers: tuple[tuple[PlacedArc, ...], ...]
    """Each span's place, in the order given."""


def lay_out(
    widths: Sequence[float],
    tiers: Sequence[Sequence[Span]],
    gap: float,
    foot: float = 0,
    earlier: Sequence[float] = (),
) -> ArcLayout:
    """Place columns of the given widths, under tiers of arcs that are each stacked on their own.

    A linkage above the words and a tree below them are two tiers. Columns stay `gap` apart, and the
    arcs that meet at one stay `foot` apart. Given the `earlier` centres of the same columns, none
    moves closer to its neighbour, so a small change leaves the picture still.
    """
    feet = [_feet(spans, foot) for spans in tiers]
    halves = [width / 2 for width in widths]
    ending: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for spans, offsets in zip(tiers, feet, strict=True):
        for span, (start, end) in zip(spans, offsets, strict=True):
            if span.left == span.right:
                halves[span.left] = max(halves[span.left], abs(start) + span.width / 2)
                continue
            ending[span.right].append((span.left, start + span.width - end))
            halves[span.left] = max(halves[span.left], abs(start))
            halves[span.right] = max(halves[span.right], abs(end))

    centres = halves[:1]
    for column in range(1, len(widths)):
        step = halves[column - 1] + gap + halves[column]
        if earlier:
            step = max(step, earlier[column] - earlier[column - 1])
        labelled = (centres[left] + distance for left, distance in ending[column])
        centres.append(max([centres[-1] + step, *labelled]))

    placed = tuple(
        tuple(
            PlacedArc(centres[span.left] + start, centres[span.right] + end, level)
            for span, (start, end), level in zip(
                spans,
                offsets,
                levels(spans, range(len(widths))).values(),
                strict=True,
            )
        )
        for spans, offsets in zip(tiers, feet, strict=True)
    )
    width = centres[-1] + halves[-1] if centres else 0
    return ArcLayout(tuple(centres), tuple(halves), width, placed)


def _shortest_first(spans: Sequence[Span]) -> list[int]:
    return sorted(range(len(spans)), key=lambda arc: spans[arc].right - spans[arc].left)


def levels(spans: Sequence[Span], columns: range) -> dict[int, int]:
    """The level of each arc that has an end in `columns`, by its index and in that order."""
    found = {n: 0 for n, span in enumerate(spans) if span.left in columns or span.right in columns}
    skyline = [0] * (2 * len(columns) + 1)  # Over the gaps and the columns in turn.
    origin = 2 * columns.start - 1
    for arc in sorted(found, key=lambda arc: spans[arc].right - spans[arc].left):
        left, right = 2 * spans[arc].left - origin, 2 * spans[arc].right - origin
        under = slice(max(left + 1, 0), right) if left < right else slice(left, left + 1)
        below = skyline[under]
        found[arc] = level = 1 + max(below)
        skyline[under] = [level] * len(below)
    return found


def _feet(spans: Sequence[Span], foot: float) -> list[list[float]]:
    """Each arc's ends as offsets from its columns' centres, in the order in which none cross."""
    order = _shortest_first(spans)
    stubs = [arc for arc in order if spans[arc].left == spans[arc].right]
    arcs = order[len(stubs) :]
    meeting: dict[int, list[tuple[int, tuple[int, ...], float]]] = defaultdict(list)
    for arc in arcs:
        meeting[spans[arc].right].append((arc, (1,), foot))
    for arc in stubs:  # The others' legs keep clear of its label.
        meeting[spans[arc].left].append((arc, (0, 1), spans[arc].width))
    for arc in reversed(arcs):
        meeting[spans[arc].left].append((arc, (0,), foot))
    offsets = [[0.0, 0.0] for _ in spans]
    for feet in meeting.values():
        x = -sum(width for _, _, width in feet) / 2
        for arc, ends, width in feet:
            for end in ends:
                offsets[arc][end] = x + width / 2
            x += width
    return offsets
