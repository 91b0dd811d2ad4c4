"""Plots and tables as SVG, PDF and PNG, as wide as a page's text, with their notes beneath."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import StrMethodFormatter

from workbench.data.files import written_whole
from workbench.formats.charts.chart import (
    INKS,
    MOST_PAGES,
    ROWS_A_PAGE,
    ChartSpec,
    Entry,
    PrintedColumns,
    PrintedTable,
    shortened,
)
from workbench.formats.signatures import OUR_PDF

_WIDTH = 16 / 2.54
"""Inches."""
_PAGE = 24 / 2.54
_ACROSS = 3
_TEXT, _SMALL, _EXAMPLE = 8.0, 6.5, 5.8
_ROW, _NOTE = 12 / 72, 8.5 / 72
_QUIET, _EMPTY = "#4d5560", "#eceef1"
_MARKERS = "os^Dvp"
_STYLE: dict[Any, Any] = {
    "font.size": _TEXT,
    "text.parse_math": False,  # A `$` in a user's text is a dollar.
    "svg.fonttype": "none",
    "svg.hashsalt": "",
    "pdf.fonttype": 42,  # Journals refuse Type 3.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "grid.color": "#dfe2e6",
    "grid.linewidth": 0.5,
}

_Run = tuple[float, float, str, dict[str, Any]]
"""A text, how far right and down it stands, and its style."""


@lru_cache(4096)
def _inches(text: str, bold: bool = False) -> float:
    font = FontProperties(size=_TEXT, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, False)[0] / 72 if text else 0


def _sheet(
    title: str, notes: Sequence[str], width: float, body: float
) -> tuple[Figure, float, float]:
    """A figure with its title and notes, and the bottom and top of its body, from 0 to 1."""
    titles = textwrap.wrap(shortened(title, 300), int(width * 12.5))
    lines = [k for note in notes for k in textwrap.wrap(shortened(note, 900), int(width * 19))]
    head, foot = 0.12 + 0.17 * len(titles), 0.12 + _NOTE * len(lines)
    height = head + body + foot
    figure, left = Figure(figsize=(width, height)), 0.06 / width
    figure.text(left, 1 - 0.06 / height, "\n".join(titles), va="top", size=9, weight="bold")
    for at, line in enumerate(lines, 1):
        figure.text(left, (foot - 0.04 - _NOTE * at) / height, line, size=_SMALL, color=_QUIET)
    return figure, foot / height, 1 - head / height


def _draw_series(axes: Axes, chart: ChartSpec, at: int, places: np.ndarray) -> None:
    series, ink = chart.series[at], INKS[at % len(INKS)]
    name = "\N{WORD JOINER}" * series.name.startswith("_") + series.name  # Else it is not listed.
    if chart.kind == "lines":
        axes.plot(places, series.values, color=ink, marker=_MARKERS[at], ms=3, lw=1, label=name)
    else:
        draw = axes.barh if chart.kind == "bars" else axes.bar
        draw(places, series.values, chart.thickness, color=ink, label=name)
    if series.interval:
        low, high = series.interval
        reach = np.maximum([series.values - low, high - series.values], 0)
        x, y = (series.values, places) if chart.kind == "bars" else (places, series.values)
        errors: dict[str, Any] = {"xerr" if chart.kind == "bars" else "yerr": reach}
        colour = ink if chart.kind == "lines" else "black"
        axes.errorbar(x, y, fmt="none", ecolor=colour, lw=0.7, capsize=1.5, capthick=0.7, **errors)


def _frame(axes: Axes, chart: ChartSpec) -> None:
    """The axis of categories, and a band over each that has no uses."""
    if not chart.categories:
        return
    first, last = chart.places[0] - chart.step * 0.6, chart.places[-1] + chart.step * 0.6
    values = axes.xaxis if chart.kind == "bars" else axes.yaxis
    values.grid()
    values.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    band = axes.axhspan if chart.kind == "bars" else axes.axvspan
    for place in chart.places[list(chart.empty)]:
        band(place - chart.step / 2, place + chart.step / 2, color=_EMPTY, lw=0, zorder=0)
    if chart.kind == "bars":
        axes.set_yticks(chart.places, chart.bar_names(52))
        axes.set_ylim(last, first)
        return
    places, names = zip(*chart.ticks(12 if chart.kind == "lines" else 40), strict=True)
    lines = [[shortened(line, 24) for line in name.split("\n")] for name in names]
    slanted = max(_inches(name[0]) for name in lines) * len(names) > _WIDTH * 0.8
    names = tuple((", " if slanted else "\n").join(name) for name in lines)
    axes.set_xticks(places, names, rotation=40 * slanted, ha="right" if slanted else "center")
    axes.set_xlim(first, last)
    axes.set_ylim(bottom=0)


def _plot(chart: ChartSpec) -> Figure:
    """Lines with intervals get a panel each."""
    count = len(chart.series)
    apart = chart.kind == "lines" and count > 1 and any(s.interval for s in chart.series)
    body = 0.5 + max(0.17, 0.05 * count) * len(chart.categories) if chart.kind == "bars" else 2.8
    body = 0.7 + 0.95 * count if apart else body + 0.17 * count * (count > 1)
    notes = [*chart.notes, *["Shaded: no uses."] * bool(chart.empty)]
    figure, bottom, top = _sheet(chart.title, notes, _WIDTH, body)
    figure.set_layout_engine("constrained", rect=(0, bottom, 1, top - bottom))
    panels = figure.subplots(count if apart else 1, sharex=True, sharey=True, squeeze=False)[:, 0]
    for at, series in enumerate(chart.series):
        _draw_series(panels[at * apart], chart, at, chart.places if apart else chart.places_of(at))
        if apart:
            panels[at].set_title(series.name, loc="left", size=_TEXT, pad=3)
    for axes in panels:
        _frame(axes, chart)
    across = chart.value_title if chart.kind == "bars" else chart.category_title
    panels[-1].set_xlabel(across)
    if chart.kind != "bars":
        panels[(len(panels) - 1) // 2].set_ylabel(chart.value_title)
    if count > 1 and not apart:
        side = 1 if chart.kind == "bars" else 0  # Long names leave bars little of the width.
        corner = ("lower left", "lower right")[side]
        panels[0].legend(loc=corner, bbox_to_anchor=(side, 1), frameon=False, borderpad=0)
    return figure


def _table_page(table: PrintedTable) -> Figure:
    """With three rules, as journals set them."""
    header = [textwrap.wrap(shortened(name, 40), 18) or [""] for name in table.header]
    rows = [[shortened(cell, 56) for cell in row] for row in table.rows]
    widths = [
        max([*(_inches(part, True) for part in parts), *(_inches(row[at]) for row in rows)]) + 0.16
        for at, parts in enumerate(header)
    ]
    width, depth = max(sum(widths) + 0.12, _WIDTH * 0.75), max(map(len, header))
    slack = (width - 0.12 - sum(widths)) / len(widths)
    edges = list(accumulate((w + slack for w in widths), initial=0.06))
    figure, bottom, top = _sheet(table.title, table.notes, width, _ROW * (len(rows) + depth + 0.9))
    row_height = _ROW / figure.get_figheight()

    def put(text: str, column: int, line: float, weight: str = "normal") -> None:
        right = table.numeric[column]
        x = edges[column + 1] - 0.05 if right else edges[column] + 0.05
        y = top - line * row_height
        figure.text(x / width, y, text, ha="right" if right else "left", weight=weight)

    for column, parts in enumerate(header):
        for line, part in enumerate(parts, depth - len(parts) + 1):
            put(part, column, line, "bold")
        for line, row in enumerate(rows, depth + 1):
            put(row[column], column, line + 0.4)
    for y, weight in ((top, 0.9), (top - (depth + 0.4) * row_height, 0.5), (bottom, 0.9)):
        ends = [edges[0] / width, edges[-1] / width]
        figure.add_artist(Line2D(ends, [y, y], color="black", lw=weight))
    return figure


def _table_pages(table: PrintedTable, most: int) -> Iterator[Figure]:
    shown = min(len(table.rows), most * ROWS_A_PAGE)
    cut = [f"Only the first {shown} rows. CSV and XLSX hold them all."] * (shown < len(table.rows))
    for page in range(max(ceil(shown / ROWS_A_PAGE), 1)):
        rows = table.rows[page * ROWS_A_PAGE : (page + 1) * ROWS_A_PAGE]
        yield _table_page(replace(table, rows=rows, notes=[*table.notes, *cut]))


def _wrapped(text: str, inches: float, size: float, bold: bool = False) -> list[str]:
    text = shortened(text, 160)
    across = max(int(len(text) * inches * 0.93 * _TEXT / size / (_inches(text, bold) or 1)), 1)
    return textwrap.wrap(text, across) or [""]


def _set_list(
    head: Entry, entries: Sequence[Entry], width: float
) -> tuple[list[_Run], float, float]:
    """Its texts, with where the rule under its heading is, and its height, all in inches."""
    runs: list[_Run] = []
    y = 0.0

    def put(text: str, room: float, size: float, lead: float, **style: Any) -> None:
        nonlocal y
        for line in _wrapped(text, room, size, "weight" in style):
            y += lead
            runs.append((0, y, line, {"size": size, **style}))

    put(head.text, width - 0.3, _SMALL + 0.5, _ROW * 0.8, weight="bold")
    runs.append((width, y, head.count, {"ha": "right", "weight": "bold", "size": _SMALL + 0.5}))
    y = rule = y + 0.05
    for entry in entries:
        put(entry.text, width - 0.65, _TEXT, _ROW * 0.95)
        runs.append((width - 0.32, y, entry.count, {"ha": "right"}))
        runs.append((width, y, entry.score, {"ha": "right", "color": _QUIET}))
        put(entry.example, width, _EXAMPLE, _ROW * 0.62, style="italic", color=_QUIET)
    return runs, rule, y + _ROW


def _column_pages(sheet: PrintedColumns, paged: bool) -> Iterator[Figure]:
    """Each list goes under the shortest of three columns, until a page is full."""
    step = _WIDTH / _ACROSS
    width = step - 0.16
    pages: list[list[tuple[float, float, list[_Run], float]]] = [[]]
    depths = [[0.0] * _ACROSS]
    for head, entries in sheet.columns:
        runs, rule, height = _set_list(head, entries, width)
        if paged and min(depths[-1]) and min(depths[-1]) + height > _PAGE:
            pages.append([])
            depths.append([0.0] * _ACROSS)
        across = depths[-1].index(min(depths[-1]))
        pages[-1].append((across * step + 0.06, depths[-1][across], runs, rule))
        depths[-1][across] += height
    for page, depth in zip(pages, depths, strict=True):
        figure, _, top = _sheet(sheet.title, sheet.notes, _WIDTH, max(depth))
        inches = figure.dpi_scale_trans
        for left, down, runs, rule in page:
            start = top * figure.get_figheight() - down
            for x, y, text, style in runs:
                figure.text(left + x, start - y, text, transform=inches, **style)
            ends = [left, left + width], [start - rule] * 2
            figure.add_artist(Line2D(*ends, color="black", lw=0.6, transform=inches))
        yield figure


def write_picture(subject: ChartSpec | PrintedTable | PrintedColumns, path: Path, to: str) -> None:
    """`to` is `svg`, `pdf` or `png`. Only a PDF runs to further pages."""
    with (
        matplotlib.rc_context(_STYLE),
        written_whole(path) as draft,
    ):
        if isinstance(subject, ChartSpec):
            pages = iter([_plot(subject)])
        elif isinstance(subject, PrintedColumns):
            pages = _column_pages(subject, to == "pdf")
        else:
            pages = _table_pages(subject, MOST_PAGES if to == "pdf" else 1)
        if to == "pdf":
            with PdfPages(draft, metadata={"Creator": OUR_PDF, "CreationDate": None}) as pdf:
                for page in pages:
                    pdf.savefig(page)
        else:
            metadata = {"Date": None} if to == "svg" else {}
            next(pages).savefig(draft, format=to, dpi=300, metadata=metadata)
