"""Excel workbooks: a column of text in, and a row for each word or local context out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import clear_frames
from typing import TYPE_CHECKING, BinaryIO

from workbench.formats.archives import repacked
from workbench.formats.prose.plain_text import from_parts
from workbench.formats.tables.rows import Row, context_rows, word_rows
from workbench.formats.tables.text_column import text_heading, text_rows
from workbench.formats.tables.word_table import export_header, read_export
from workbench.model.corpus import AnalysedDocument, Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

if TYPE_CHECKING:
    from xlsxwriter.workbook import Workbook
    from xlsxwriter.worksheet import Worksheet

_SHEET_ROWS = 1_048_575
"""Excel's limit, less the header. Further rows go on another sheet."""


def _shown(cell: object) -> str:
    """Excel keeps a whole number as a float."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _sheets(file: BinaryIO) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with CalamineWorkbook.from_filelike(file) as book:
        for sheet in book.sheets_metadata:
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                rows = book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(False)
                yield sheet.name, [list(map(_shown, row)) for row in rows if any(row)]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def sheets_of(data: bytes, name: str) -> list[tuple[str, list[list[str]]]]:
    """The title and rows of each sheet that has any."""
    from python_calamine import CalamineError

    try:
        return [(title, rows) for title, rows in _sheets(repacked(data, name)) if rows]
    except CalamineError as error:
        raise WorkbenchError(f"Cannot read {name} ({error}). Save it again as .xlsx.") from error


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    """A document for each sheet with a text heading, or where none has one, for each sheet."""
    filled = sheets_of(data, name)
    if filled and (header := export_header(filled[0][1])) is not None:
        ours = (rows for _, rows in filled if export_header(rows) is not None)
        yield from read_export([row for rows in ours for row in rows], header, name)
        return
    sheets = [sheet for sheet in filled if text_heading(sheet[1])] or filled or [("", [])]
    unread = [title for title, _ in filled if title not in dict(sheets)]
    notes = (f"Left out of {name}: {', '.join(unread)} (no text heading).",) if unread else ()
    for title, rows in sheets:
        label = name if len(sheets) == 1 else f"{name} {title}"
        imported = from_parts(label, text_rows(rows, label), sentences)
        yield imported.with_notes(*notes)
        notes = ()


@contextmanager
def _workbook(out: BinaryIO) -> Iterator["Workbook"]:
    import xlsxwriter

    # It keeps rows in temporary files, and leaves them behind if it fails.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            with xlsxwriter.Workbook(out, {"constant_memory": True, "tmpdir": folder}) as book:
                yield book
        except xlsxwriter.exceptions.FileCreateError as error:
            cause = error.args[0]  # An OSError, which callers report.
            clear_frames(cause.__traceback__)  # Closes its archive while `out` is still open.
            raise cause from None


def write_rows(rows: Iterator[Row], out: BinaryIO, notes: Iterable[str] = ()) -> None:
    """The first row is the header. `notes` go on a sheet of their own."""
    header = next(rows)
    with _workbook(out) as book:
        bold = book.add_format({"bold": True})

        def new_sheet() -> "Worksheet":
            sheet = book.add_worksheet()
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(header) - 1, 14)
            sheet.write_row(0, 0, header, bold)
            return sheet

        sheet = new_sheet()
        for count, row in enumerate(rows):
            if count and not count % _SHEET_ROWS:
                sheet = new_sheet()
            for column, cell in enumerate(row):
                if cell not in (None, ""):
                    put = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    put(count % _SHEET_ROWS + 1, column, cell)
        for at, note in enumerate(notes):
            sheet = sheet if at else book.add_worksheet("Notes")
            sheet.write_string(at, 0, note)


def write(documents: Iterable[AnalysedDocument], out: BinaryIO, confirmed_only: bool) -> None:
    write_rows(word_rows(chain.from_iterable(documents), confirmed_only), out)


def write_contexts(
    documents: Iterable[AnalysedDocument], out: BinaryIO, confirmed_only: bool
) -> None:
    write_rows(context_rows(chain.from_iterable(documents), confirmed_only), out)
