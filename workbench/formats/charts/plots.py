"""Line, column, bar and scatter plots, as drawings."""

from collections.abc import Mapping, Sequence
from math import isfinite

import numpy as np

from workbench.formats.charts.axes import LINE, Axis, Frame, draw_legend, ink, value_axis
from workbench.formats.charts.chart import ChartSpec, Floats, shortened
from workbench.formats.charts.sheet import BLACK, MARGIN, Sheet, wrapped
from workbench.formats.diagrams.display_list import Drawing, Point

_EMPTY = "#eceef1"
_HEIGHT, _PANEL = 170.0, 54.0
_NAME = 160


def _point(chart: ChartSpec, place: float, value: float) -> Point:
    return (value, place) if chart.kind == "bars" else (place, value)


def _category_axis(chart: ChartSpec) -> Axis:
    if not chart.categories:
        return Axis(0, 1, ())
    first, last = chart.places[0] - chart.step * 0.6, chart.places[-1] + chart.step * 0.6
    if chart.kind == "bars":
        return Axis(last, first, list(zip(chart.places, chart.bar_names(52), strict=True)))
    ticks = [
        (place, "\n".join(shortened(line, 24) for line in name.split("\n")))
        for place, name in chart.ticks(12 if chart.kind == "lines" else 30)
    ]
    return Axis(first, last, ticks, shortened(chart.category_title, _NAME))


def _draw_series(frame: Frame, chart: ChartSpec, at: int, places: Floats) -> None:
    series, half = chart.series[at], chart.thickness / 2
    if chart.kind == "lines":
        frame.plot(places, series.values, at, joined=True)
    else:
        for place, value in zip(places, series.values, strict=True):
            if isfinite(value):
                corners = _point(chart, place - half, 0), _point(chart, place + half, value)
                frame.sheet.box(frame.at(*corners[0]), frame.at(*corners[1]), ink(at))
    colour = ink(at) if chart.kind == "lines" else BLACK
    for place, low, high in zip(places, *(series.interval or ((), ())), strict=False):
        if isfinite(low + high):
            ends = _point(chart, place, low), _point(chart, place, high)
            frame.interval(*ends, colour, upright=chart.kind != "bars")


def chart_drawing(chart: ChartSpec) -> Drawing:
    """Lines with intervals get a panel each."""
    count, sheet, bars = len(chart.series), Sheet(chart.title), chart.kind == "bars"
    apart = chart.kind == "lines" and count > 1 and any(s.interval for s in chart.series)
    ends = np.concatenate([[], *(k for s in chart.series for k in (s.values, *(s.interval or ())))])
    values = value_axis(ends, chart.value_title, 4 if apart else 6 if bars else 9)
    categories = _category_axis(chart)
    frame = Frame(sheet, values, categories) if bars else Frame(sheet, categories, values)
    names = [shortened(series.name, _NAME) for series in chart.series]
    if any(names) and not apart:
        draw_legend(sheet, names, chart.kind, frame.left)
    height = max(12, 3.6 * count) * max(len(chart.categories), 2) if bars else _HEIGHT
    half, top = chart.step / 2, sheet.y
    bands = [
        (_point(chart, place - half, values.start), _point(chart, place + half, values.end), _EMPTY)
        for place in chart.places[list(chart.empty)]
    ]
    for panel in [[at] for at in range(count)] if apart else [list(range(count))]:
        if apart:
            sheet.y += 3
            for line in wrapped(names[panel[0]], sheet.width - MARGIN - frame.left):
                sheet.y += LINE
                sheet.put(line, frame.left, sheet.y)
            sheet.y += 4
        frame.panel(_PANEL if apart else height, bands)
        for at in panel:
            _draw_series(frame, chart, at, chart.places if apart else chart.places_of(at))
        frame.spines()
    frame.label(top)
    return sheet.finished([*chart.notes, *["Shaded: no uses."] * bool(chart.empty)])


def xy_drawing(
    title: str,
    axis_titles: tuple[str, str],
    series: Mapping[str, tuple[Sequence[float], Sequence[float]]],
    joined: bool,
) -> Drawing:
    """Each series has its own x and y values."""
    sheet = Sheet(title)
    x, y = (
        value_axis([v for pair in series.values() for v in pair[at]], name, 9, from_zero=False)
        for at, name in enumerate(axis_titles)
    )
    frame = Frame(sheet, x, y)
    if len(series) > 1:
        draw_legend(sheet, list(series), "lines" if joined else "points", frame.left)
    frame.panel(_HEIGHT * 1.3)
    for at, (xs, ys) in enumerate(series.values()):
        frame.plot(xs, ys, at, joined)
    frame.spines()
    frame.label(frame.top)
    return sheet.finished(())
