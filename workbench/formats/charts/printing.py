"""Plots and tables as SVG, PDF and PNG, as wide as a page's text, with their notes beneath."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from workbench.data.files import written_whole
from workbench.formats.charts.chart import (
    MOST_PAGES,
    PICTURE_FORMATS,
    ChartSpec,
    PrintedColumns,
    PrintedTable,
)
from workbench.formats.charts.plots import chart_drawing
from workbench.formats.charts.tables import column_pages, table_pages
from workbench.formats.diagrams.display_list import Drawing
from workbench.formats.diagrams.figures import write_bitmap, write_pages
from workbench.formats.diagrams.svg import as_svg
from workbench.model.errors import WorkbenchError

_DPI = 300

Printable = ChartSpec | PrintedTable | PrintedColumns | Drawing


def _pages(subject: Printable, paged: bool) -> Iterator[Drawing]:
    if isinstance(subject, PrintedColumns):
        return column_pages(subject, paged)
    if isinstance(subject, PrintedTable):
        return table_pages(subject, MOST_PAGES if paged else 1)
    return iter([chart_drawing(subject) if isinstance(subject, ChartSpec) else subject])


def write_picture(subject: Printable, path: Path, to: str) -> None:
    """`to` is `svg`, `pdf` or `png`. Only a PDF runs to further pages."""
    if to not in PICTURE_FORMATS:
        raise WorkbenchError(f"{path.name} is no picture. End its name in .svg, .pdf or .png.")
    pages, out = _pages(subject, to == "pdf"), BytesIO()
    if to == "pdf":
        write_pages(([page] for page in pages), out)
    elif to == "png":
        write_bitmap(pages, out, _DPI)
    else:
        out.write(as_svg(pages).encode())
    with written_whole(path) as draft:
        draft.write_bytes(out.getbuffer())
