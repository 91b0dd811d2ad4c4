"""A plot and a typeset table as plain values, which the window and the writers both draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

import numpy as np
from numpy.typing import NDArray

INKS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
"""Okabe and Ito's, which colour-blind readers can tell apart."""
PICTURE_FORMATS = ("svg", "pdf", "png")
ROWS_A_PAGE = 50
MOST_PAGES = 10

Floats = NDArray[np.float64]


def shortened(text: str, length: int) -> str:
    """On one line, and cut at a word where one ends near the limit.

    >>> shortened("a political unit formed from others", 20)
    'a political unit…'
    """
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if len(text) <= length:
        return text
    whole = text[:length].rpartition(" ")[0]
    return (whole if len(whole) > length * 0.7 else text[: length - 1]).rstrip(",;: ") + "…"


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    """One value for each of a chart's categories. NaN leaves a gap."""

    name: str
    values: Floats
    interval: tuple[Floats, Floats] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class ChartSpec:
    """Lines over time, columns by group, or bars, for a ranking or for groups with long names."""

    kind: Literal["lines", "columns", "bars"]
    title: str
    category_title: str
    value_title: str
    categories: Sequence[str]
    places: Floats
    """Where each category stands on its axis."""
    series: Sequence[Series]
    empty: Sequence[int] = ()
    """The categories that have text, but no uses at all."""
    notes: Sequence[str] = ()
    sizes: Sequence[int] = ()
    """Where the values are shares: of how many uses, in each category."""

    @property
    def step(self) -> float:
        """The least distance between two categories."""
        return float(np.diff(self.places).min()) if len(self.places) > 1 else 1.0

    @property
    def thickness(self) -> float:
        """Of one bar or column."""
        return 0.8 * self.step / max(len(self.series), 1)

    def places_of(self, series: int) -> Floats:
        """Columns stand side by side. So do points with intervals, which would hide each other."""
        room = 0.5 * bool(self.series[series].interval) if self.kind == "lines" else 1
        return self.places + (series - (len(self.series) - 1) / 2) * self.thickness * room

    def bar_names(self, length: int) -> list[str]:
        sizes = [f" (n={size:,})" for size in self.sizes] or [""] * len(self.categories)
        return [shortened(k, length) + n for k, n in zip(self.categories, sizes, strict=True)]

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """The categories to name, so that the names do not run together.

        If that is all of them, each has its size on a second line.
        """
        if not len(self.places):
            return []
        span = self.places[-1] - self.places[0] + self.step
        apart = ceil(span / most / self.step - 1e-9) * self.step
        found: list[tuple[float, str]] = []
        for place, name in zip(self.places.tolist(), self.categories, strict=True):
            if not found or place - found[-1][0] >= apart - 1e-9:
                found.append((place, name))
        if len(found) == len(self.sizes):
            return [(at, f"{k}\nn={n:,}") for (at, k), n in zip(found, self.sizes, strict=True)]
        return found


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of a ranked list, or its heading."""

    text: str
    count: str
    score: str = ""
    example: str = ""


@dataclass(frozen=True, slots=True)
class PrintedColumns:
    """Ranked lists side by side, each under its heading, as in a word sketch."""

    title: str
    columns: Sequence[tuple[Entry, Sequence[Entry]]]
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        """One under another, for a terminal."""
        lines = [shortened(self.title, 300)]
        for head, entries in self.columns:
            lines += "", f"{shortened(head.text, 60)} ({head.count})"
            for e in entries:
                figures = f"{e.count:>6} {e.score:>5}"
                lines.append(f"  {shortened(e.text, 26):<26}{figures}  {shortened(e.example, 80)}")
        return "\n".join([*lines, "", *(shortened(note, 2000) for note in self.notes)])


@dataclass(frozen=True, slots=True)
class PrintedTable:
    """A table whose cells are already text."""

    title: str
    header: Sequence[str]
    numeric: Sequence[bool]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def __str__(self) -> str:
        """Aligned for a terminal."""
        cells = [[shortened(cell, 70) for cell in row] for row in (self.header, *self.rows)]
        formats = [
            f"{'>' if numeric else '<'}{max(len(row[at]) for row in cells)}"
            for at, numeric in enumerate(self.numeric)
        ]
        lines = ["  ".join(map(format, row, formats)).rstrip() for row in cells]
        return "\n".join([*lines, "", *(shortened(note, 2000) for note in self.notes)])
