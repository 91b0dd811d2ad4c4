"""Writing the rows of a search or a count, to a file or to standard output, as they come."""

import csv
import json
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import TextIO

from workbench.data.files import written_whole
from workbench.formats.tables.csv import inert, write_rows
from workbench.formats.tables.rows import Row
from workbench.model.errors import WorkbenchError

RESULT_FORMATS = ("text", "csv", "tsv", "xlsx", "jsonl")

TextWriter = Callable[[Sequence[str], Iterable[Row], TextIO], None]


def result_format(name: str | None, path: Path | None) -> str:
    """The format named, else the one that the path's extension implies, else text."""
    choices = ", ".join(RESULT_FORMATS)
    if name is None and path is not None:
        name = path.suffix.lower().replace(".txt", ".text")[1:]
        if name not in RESULT_FORMATS:
            raise WorkbenchError(f"{path.name} implies no format. Give --to one of {choices}.")
    if (name := (name or "text").lower()) not in RESULT_FORMATS:
        raise WorkbenchError(f"There is no format {name} for this. Choose one of {choices}.")
    if name == "xlsx" and path is None:
        raise WorkbenchError("xlsx is not for a terminal. Name a file with -o.")
    return name


def _tsv(header: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    writer.writerows(map(inert, chain([header], rows)))


def _csv(header: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    write_rows(chain([header], rows), out)


def _jsonl(header: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    for row in rows:
        print(json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False), file=out)


def write_results(
    header: Sequence[str],
    rows: Iterable[Row],
    to: str | None,
    path: Path | None,
    as_text: TextWriter = _tsv,
    notes: Sequence[str] = (),
) -> None:
    """A file is written whole or not at all. `as_text` lays the rows out for a person to read.

    A workbook has the `notes` on a sheet of their own.
    """
    to = result_format(to, path)
    with ExitStack() as stack:
        draft = stack.enter_context(written_whole(path)) if path else None
        if draft and to == "xlsx":
            from workbench.formats.tables import xlsx

            xlsx.write_rows(chain([header], rows), stack.enter_context(draft.open("wb")), notes)
            return
        out = stack.enter_context(draft.open("w", encoding="utf-8", newline="")) if draft else None
        writer = {"text": as_text, "tsv": _tsv, "csv": _csv, "jsonl": _jsonl}[to]
        writer(header, rows, out or sys.stdout)
