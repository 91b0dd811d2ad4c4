"""A plot's axes: round ticks, the frame with its labels, and the marks inside it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil, cos, floor, isfinite, log10, pi, radians, sin

import numpy as np
from numpy.typing import ArrayLike

from workbench.formats.charts.chart import INKS
from workbench.formats.charts.sheet import MARGIN, TEXT, Sheet, width_of, wrapped
from workbench.formats.diagrams.display_list import Point

LINE = TEXT * 1.3
_GRID = "#dfe2e6"
_TICK, _GAP, _SLANT = 3.0, 3.0, 40
_MIDDLE = TEXT * 0.36
"""From a line's baseline to the middle of its figures."""
_MARKERS = (16, 0, 1.9), (4, 45, 2.3), (3, 90, 2.5), (4, 0, 2.4), (3, 270, 2.5), (5, 90, 2.2)
"""Regular polygons, by their corners, the angle of the first, and their radius."""


@dataclass(frozen=True, slots=True)
class Axis:
    """The values at the start and end of an axis, and its ticks with their names."""

    start: float
    end: float
    ticks: Sequence[tuple[float, str]]
    title: str = ""
    grid: bool = False

    def share(self, value: float) -> float:
        return (value - self.start) / (self.end - self.start)


def value_axis(values: ArrayLike, title: str, most: int, from_zero: bool = True) -> Axis:
    """Room for the values, with at most `most` steps of 1, 2 or 5 times a power of ten.

    >>> [name for _, name in value_axis([-0.3, 0.41], "", 5).ticks]
    ['−0.2', '0', '0.2', '0.4']
    """
    known = np.append(values, [0.0] * from_zero)
    known = known[np.isfinite(known)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    high += low == high
    spare = (high - low) * 0.05
    low, high = low - spare * bool(low or not from_zero), high + spare * bool(high or not from_zero)
    power = 10.0 ** floor(log10((high - low) / most))
    step = next(power * k for k in (1, 2, 5, 10) if power * k * most >= high - low)
    places = [n * step for n in range(ceil(low / step), floor(high / step) + 1)]
    ticks = [(place, f"{place:,.10g}".replace("-", "−")) for place in places]
    return Axis(low, high, ticks, title, grid=True)


def _name_width(name: str) -> float:
    return max(map(width_of, name.split("\n")))


def _marker(sheet: Sheet, centre: Point, series: int) -> None:
    """After each round of the inks, the markers move on by one."""
    corners, first, radius = _MARKERS[(series + series // len(INKS)) % len(_MARKERS)]
    angles = (radians(first) + 2 * pi * k / corners for k in range(corners))
    points = ((centre[0] + radius * cos(k), centre[1] - radius * sin(k)) for k in angles)
    sheet.fill(*points, colour=ink(series))


def _curve(sheet: Sheet, points: Sequence[Point], series: int) -> None:
    sheet.line(*points, colour=ink(series), weight=1, dashed=series // len(INKS) % 2 == 1)


def ink(series: int) -> str:
    return INKS[series % len(INKS)]


def draw_legend(sheet: Sheet, names: Sequence[str], kind: str, left: float) -> None:
    """Short names stand side by side, and long ones under each other."""
    right = sheet.width - MARGIN
    widest = max(map(width_of, names)) + 30
    left = max(min(left, right - widest), MARGIN)
    across = max(int((right - left) // widest), 1)
    for at, name in enumerate(names):
        sheet.y += LINE * (at % across == 0)
        x, y = left + at % across * widest, sheet.y - _MIDDLE
        if kind == "lines":
            _curve(sheet, [(x, y), (x + 16, y)], at)
        if kind in ("lines", "points"):
            _marker(sheet, (x + 8, y), at)
        else:
            sheet.box((x, y - 3), (x + 16, y + 3), ink(at))
        for number, line in enumerate(wrapped(name, right - x - 20)):
            sheet.y += LINE * bool(number)
            sheet.put(line, x + 20, sheet.y)
    sheet.y += 7


class Frame:
    """Two axes on a sheet, as wide as their labels leave room for. It has one panel or several."""

    def __init__(self, sheet: Sheet, x: Axis, y: Axis) -> None:
        self.sheet, self.x, self.y = sheet, x, y
        self.top = self.bottom = 0.0
        names = max((_name_width(name) for _, name in y.ticks), default=0)
        self.left = MARGIN + (LINE + _GAP) * bool(y.title) + names + _GAP + _TICK
        self.right = sheet.width - MARGIN - 2
        widths = [(x.share(place), _name_width(name)) for place, name in x.ticks]
        apart = np.diff([share for share, _ in widths]).min(initial=1) * (self.right - self.left)
        self._slanted = max((width for _, width in widths), default=0) + _GAP > apart
        for share, width in widths:  # No name may pass the sheet's edge.
            if self._slanted:
                reach = width * cos(radians(_SLANT)) + MARGIN + LINE / 2
                self.left = max(self.left, (reach - share * self.right) / max(1 - share, 0.01))
            elif share:
                room = sheet.width - MARGIN - width / 2 - self.left
                self.right = min(self.right, self.left + room / share)

    def at(self, x: float, y: float) -> Point:
        across = self.left + self.x.share(x) * (self.right - self.left)
        return across, self.bottom - self.y.share(y) * (self.bottom - self.top)

    def panel(self, height: float, bands: Iterable[tuple[Point, Point, str]] = ()) -> None:
        """Start one under the last. Bands, by their corners and colour, lie under its grid."""
        sheet = self.sheet
        self.top, self.bottom = sheet.y, sheet.y + height
        sheet.y = self.bottom + _TICK
        for corner, opposite, colour in bands:
            sheet.box(self.at(*corner), self.at(*opposite), colour)
        for place, _ in self.x.ticks:
            x, _ = self.at(place, 0)
            if self.x.grid:
                sheet.line((x, self.top), (x, self.bottom), colour=_GRID, weight=0.5)
            sheet.line((x, self.bottom), (x, self.bottom + _TICK))
        for place, name in self.y.ticks:
            _, y = self.at(0, place)
            if self.y.grid:
                sheet.line((self.left, y), (self.right, y), colour=_GRID, weight=0.5)
            sheet.line((self.left - _TICK, y), (self.left, y))
            sheet.put(name, self.left - _TICK - _GAP, y + _MIDDLE, anchor=1)

    def spines(self) -> None:
        """They go over a panel's marks."""
        self.sheet.line((self.left, self.top), (self.left, self.bottom), (self.right, self.bottom))

    def _runs(self, xs: Iterable[float], ys: Iterable[float]) -> Iterator[list[Point]]:
        points = map(self.at, xs, ys)
        return (list(run) for known, run in groupby(points, lambda p: isfinite(sum(p))) if known)

    def plot(self, xs: Iterable[float], ys: Iterable[float], series: int, joined: bool) -> None:
        """NaN leaves a gap."""
        for run in self._runs(xs, ys):
            if joined and len(run) > 1:
                _curve(self.sheet, run, series)
            for point in run:
                _marker(self.sheet, point, series)

    def interval(self, low: Point, high: Point, colour: str, upright: bool) -> None:
        ends = self.at(*low), self.at(*high)
        self.sheet.line(*ends, colour=colour, weight=0.7)
        dx, dy = (1.5, 0) if upright else (0, 1.5)
        for x, y in ends:
            self.sheet.line((x - dx, y - dy), (x + dx, y + dy), colour=colour, weight=0.7)

    def label(self, top: float) -> None:
        """The names under the last panel, and the titles of axes that run from `top` to there."""
        sheet, depth = self.sheet, 0.0
        for place, name in self.x.ticks:
            x, y = self.at(place, 0)[0], sheet.y + TEXT + 1
            if self._slanted:
                name = name.replace("\n", ", ")
                sheet.put(name, x + 2, y - 2, anchor=1, angle=_SLANT)
                depth = max(depth, width_of(name) * sin(radians(_SLANT)) + LINE)
            else:
                for number, line in enumerate(name.split("\n")):
                    sheet.put(line, x, y + number * LINE, anchor=0.5)
                    depth = max(depth, (number + 1) * LINE)
        sheet.y += depth + 2
        half = min(width_of(self.x.title), sheet.width - 2 * MARGIN) / 2
        middle = min((self.left + self.right) / 2, sheet.width - MARGIN - half)
        for line in wrapped(self.x.title, sheet.width - 2 * MARGIN):
            sheet.y += LINE
            sheet.put(line, middle, sheet.y - 1, anchor=0.5)
        sheet.put(self.y.title, MARGIN + TEXT, (top + self.bottom) / 2, anchor=0.5, angle=90)
        sheet.y += 2
