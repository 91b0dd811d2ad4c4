"""CSV and TSV: a column of text in, and a row for each word or local context out."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from workbench.formats.files import decode
from workbench.formats.limits import LARGEST_FILE
from workbench.formats.prose.plain_text import from_parts
from workbench.formats.tables.rows import Row, context_rows, word_rows
from workbench.formats.tables.text_column import text_heading, text_rows
from workbench.formats.tables.word_table import export_header, read_export
from workbench.model.corpus import AnalysedDocument, Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

SEPARATORS = "\t;,|"
_NONE = "\0"
_SAMPLE = 200
_FORMULA = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
"""What a spreadsheet would run, and what would be taken for that with its `'` already on."""


def _rows(text: str, separator: str, quote: str | None = '"') -> Iterator[list[str]]:
    lines = StringIO(text, newline="")
    return csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )


def _swallows_rows(row: list[str]) -> bool:
    """Whether a quotation that spans whole lines of a TSV file was taken for one cell."""
    lines = [line for line in re.split(r"[\r\n]", "\t".join(row)) if line.strip()]
    tabs = {line.count("\t") for line in lines}
    return len(lines) > 1 and len(row) > 1 and tabs == {len(row) - 1}


def _table(text: str, separator: str) -> list[list[str]]:
    """Quotation marks that are not CSV's own belong to the text, as in many a TSV file."""
    with suppress(csv.Error):
        rows = list(_rows(text, separator))
        if separator != "\t" or not any(map(_swallows_rows, rows)):
            return rows
    return list(_rows(text, separator, quote=None))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def table_text(data: bytes, name: str) -> tuple[str, str]:
    """Less DOS's end-of-file mark. And the separator, if Excel's first line `sep=;` states one."""
    text = decode(data, name).removesuffix("\x1a")
    stated = re.match(r"(?i)sep=(.)[\r\n]+", text)
    return (text[stated.end() :], stated[1]) if stated else (text, "")


def cells_of(text: str, separator: str) -> list[list[str]]:
    """The rows, less the marks that `write_rows` puts before formulas."""
    csv.field_size_limit(LARGEST_FILE)
    return [list(map(_unguarded, row)) for row in _table(text, separator)]


def _separator(text: str) -> str:
    """The one that sets a text heading apart, else the one that gives rows the same width."""
    top = "".join(islice(StringIO(text, newline=""), _SAMPLE))

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = [
            row for row in csv.reader(StringIO(top, newline=""), delimiter=separator) if any(row)
        ]
        if export_header(rows) is not None:
            return True, True, len(rows)
        if heading := text_heading(rows):
            return True, len(rows[heading[0]]) > 1, separator == _NONE
        width, count = Counter(map(len, rows or [[]])).most_common(1)[0]
        # In prose, a comma has a space after it.
        prose = 2 * top.count(f"{separator} ") > top.count(separator)
        return False, width > 1 and count > 0.7 * len(rows) - 2, count - prose * len(rows) / 2

    best = max(SEPARATORS + _NONE, key=merit)
    return best if any(merit(best)[:2]) else _NONE


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    csv.field_size_limit(LARGEST_FILE)
    text, stated = table_text(data, name)
    rows = _table(text, stated or _separator(text))
    if (header := export_header(rows)) is not None:
        yield from read_export([list(map(_unguarded, row)) for row in rows], header, name)
        return
    if heading := text_heading(rows):
        width = len(rows[heading[0]])
        for number, row in enumerate(rows[heading[0] :], heading[0] + 1):
            if any(cell.strip() for cell in row[width:]):
                raise WorkbenchError(
                    f"{name}, row {number} has more cells than the header. "
                    "Put quotation marks around text that holds the separator."
                )
    yield from_parts(name, text_rows(rows, name), sentences)


def inert(row: Row) -> Row:
    """A `'` keeps a spreadsheet from running a cell as a formula."""
    return [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]


def write_rows(rows: Iterable[Row], out: TextIO, separator: str = ",") -> None:
    """With a byte-order mark, for Excel."""
    out.write("\ufeff")
    csv.writer(out, delimiter=separator).writerows(map(inert, rows))


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    write_rows(word_rows(chain.from_iterable(documents), confirmed_only), out)


def write_contexts(
    documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool
) -> None:
    write_rows(context_rows(chain.from_iterable(documents), confirmed_only), out)
