"""Tables and ranked lists, set as pages."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from math import ceil
from textwrap import wrap

from workbench.formats.charts.chart import (
    ROWS_A_PAGE,
    Entry,
    PrintedColumns,
    PrintedTable,
    shortened,
)
from workbench.formats.charts.sheet import (
    BLACK,
    GREY,
    MARGIN,
    TEXT,
    WIDTH,
    Sheet,
    width_of,
    wrapped,
)
from workbench.formats.diagrams.display_list import Drawing, Label, Style

_PAGE = 24 / 2.54 * 72
_ACROSS = 3
_ROW, _PADDING = 12.0, 4.0
_HEADING, _EXAMPLE = 7.0, 5.8


def _table_page(table: PrintedTable) -> Drawing:
    """With three rules, as journals set them."""
    header = [wrap(shortened(name, 40), 18) or [""] for name in table.header]
    rows = [[shortened(cell, 56) for cell in row] for row in table.rows]
    widths = [
        max([*(width_of(k, TEXT, "bold") for k in parts), *(width_of(row[at]) for row in rows)])
        + 3 * _PADDING
        for at, parts in enumerate(header)
    ]
    sheet = Sheet(table.title, max(sum(widths) + 2 * MARGIN, WIDTH * 0.75))
    slack = (sheet.width - 2 * MARGIN - sum(widths)) / len(widths)
    edges = list(accumulate((width + slack for width in widths), initial=MARGIN))
    top, depth = sheet.y, max(map(len, header))

    def put(text: str, column: int, line: float, style: Style = "") -> None:
        right = table.numeric[column]
        x = edges[column + 1] - _PADDING if right else edges[column] + _PADDING
        sheet.put(text, x, top + line * _ROW, anchor=int(right), style=style)

    for column, parts in enumerate(header):
        for line, part in enumerate(parts, depth - len(parts) + 1):
            put(part, column, line, "bold")
    for line, row in enumerate(rows, depth + 1):
        for column, cell in enumerate(row):
            put(cell, column, line + 0.4)
    sheet.y += _ROW * (depth + len(rows) + 0.9)
    for y, weight in ((top, 0.9), (top + (depth + 0.4) * _ROW, 0.5), (sheet.y, 0.9)):
        sheet.line((edges[0], y), (edges[-1], y), weight=weight)
    return sheet.finished(table.notes)


def table_pages(table: PrintedTable, most: int) -> Iterator[Drawing]:
    shown = min(len(table.rows), most * ROWS_A_PAGE)
    cut = [f"Only the first {shown} rows. CSV and XLSX hold them all."] * (shown < len(table.rows))
    for page in range(max(ceil(shown / ROWS_A_PAGE), 1)):
        rows = table.rows[page * ROWS_A_PAGE : (page + 1) * ROWS_A_PAGE]
        yield _table_page(replace(table, rows=rows, notes=[*table.notes, *cut]))


def _set_list(
    head: Entry, entries: Sequence[Entry], width: float
) -> tuple[list[Label], float, float]:
    """Its labels, with where the rule under its heading is, and its height."""
    labels: list[Label] = []
    y = 0.0

    def put(text: str, room: float, size: float, colour: str = BLACK, style: Style = "") -> None:
        nonlocal y
        for line in wrapped(shortened(text, 160), room, size, style) or [""]:
            y += size * 1.35
            labels.append(Label(line, 0, y, size, colour, 0, style=style))

    put(head.text, width - width_of(head.count, _HEADING, "bold") - 6, _HEADING, style="bold")
    labels.append(Label(head.count, width, y, _HEADING, BLACK, 1, style="bold"))
    y = rule = y + 3.6
    for entry in entries:
        put(entry.text, width - 47, TEXT)
        labels.append(Label(entry.count, width - 23, y, TEXT, BLACK, 1))
        labels.append(Label(entry.score, width, y, TEXT, GREY, 1))
        put(entry.example, width, _EXAMPLE, GREY, "italic")
    return labels, rule, y + _ROW


def column_pages(columns: PrintedColumns, paged: bool) -> Iterator[Drawing]:
    """Each list goes under the shortest of three columns, until a page is full."""
    step = (WIDTH - 2 * MARGIN + _ROW) / _ACROSS
    sheet, depths = Sheet(columns.title), [0.0] * _ACROSS

    def finished() -> Drawing:
        sheet.y += max(depths) - _ROW / 2
        return sheet.finished(columns.notes)

    for head, entries in columns.columns:
        labels, rule, height = _set_list(head, entries, step - _ROW)
        if paged and min(depths) and min(depths) + height > _PAGE:
            yield finished()
            sheet, depths = Sheet(columns.title), [0.0] * _ACROSS
        across = depths.index(min(depths))
        left, top = MARGIN + across * step, sheet.y + depths[across]
        for k in labels:
            sheet.put(k.text, left + k.x, top + k.y, k.size, k.colour, k.anchor, k.style)
        sheet.line((left, top + rule), (left + step - _ROW, top + rule))
        depths[across] += height
    yield finished()
