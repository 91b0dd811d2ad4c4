"""CSV and TSV: a column of text in, and a row for each word or local context out."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import TextIO

from workbench.formats.files import decode
from workbench.formats.limits import LARGEST_FILE
from workbench.formats.prose.plain_text import from_text
from workbench.formats.tables.rows import Row, context_rows, word_rows
from workbench.formats.tables.text_column import text_column, text_heading
from workbench.model.corpus import AnalysedSentence, Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

_SEPARATORS = "\t;,|"
_NONE = "\0"
_SAMPLE = 200


def _rows(text: str, separator: str, quote: str | None = '"') -> Iterator[list[str]]:
    lines = StringIO(text, newline="")
    return csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )


def _table(text: str, separator: str) -> list[list[str]]:
    """Quotation marks that are not CSV's own belong to the text, as in many a TSV file."""
    try:
        return list(_rows(text, separator))
    except csv.Error:
        return list(_rows(text, separator, quote=None))


def _separator(text: str) -> str:
    """The one that sets a text heading apart, else the one that gives rows the same width."""
    top = "".join(islice(StringIO(text, newline=""), _SAMPLE))

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = [
            row for row in csv.reader(StringIO(top, newline=""), delimiter=separator) if any(row)
        ]
        if heading := text_heading(rows):
            return True, len(rows[heading[0]]) > 1, separator == _NONE
        width, count = Counter(map(len, rows or [[]])).most_common(1)[0]
        # In prose, a comma has a space after it.
        prose = 2 * top.count(f"{separator} ") > top.count(separator)
        return False, width > 1 and count > 0.7 * len(rows) - 2, count - prose * len(rows) / 2

    best = max(_SEPARATORS + _NONE, key=merit)
    return best if any(merit(best)[:2]) else _NONE


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    csv.field_size_limit(LARGEST_FILE)
    text = decode(data, name)
    stated = re.match(r"(?i)sep=(.)[\r\n]+", text)
    text = text[stated.end() :] if stated else text
    rows = _table(text, stated[1] if stated else _separator(text))
    if heading := text_heading(rows):
        width = len(rows[heading[0]])
        for number, row in enumerate(rows[heading[0] :], heading[0] + 1):
            if any(cell.strip() for cell in row[width:]):
                raise WorkbenchError(
                    f"{name}, row {number} has more cells than the header. "
                    "Put quotation marks around text that holds the separator."
                )
    yield from_text(name, text_column(rows, name), sentences)


def write_rows(rows: Iterable[Row], out: TextIO) -> None:
    """With a byte-order mark, for Excel. A `'` keeps it from running a cell as a formula."""
    out.write("\ufeff")
    formula = re.compile(r"\s*[=+\-@]|[\t\r]").match
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and formula(cell) else cell for cell in row]
        for row in rows
    )


def write(sentences: Iterable[AnalysedSentence], out: TextIO, confirmed_only: bool) -> None:
    write_rows(word_rows(sentences, confirmed_only), out)


def write_contexts(
    sentences: Iterable[AnalysedSentence], out: TextIO, confirmed_only: bool
) -> None:
    write_rows(context_rows(sentences, confirmed_only), out)
