"""Writing a count: all its columns for a program, or its table or plot for a reader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench.formats.charts.chart import PICTURE_FORMATS, ChartSpec, PrintedColumns, PrintedTable
from workbench.formats.tables.results import RESULT_FORMATS, result_format, write_results
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Columns:
    """Values by the names of their columns, and notes for a format that has room for them."""

    values: Mapping[str, Sequence[Any]]
    notes: Sequence[str]


def count_format(name: str | None, path: Path | None) -> str:
    """The format named, else the one that the path's extension implies, else text."""
    chosen = (name or (path.suffix[1:] if path else "text")).lower()
    if chosen in PICTURE_FORMATS:
        if path is None:
            raise WorkbenchError(f"{chosen} is not for a terminal. Name a file with -o.")
        return chosen
    if chosen not in (*RESULT_FORMATS, "txt"):
        choices = ", ".join([*RESULT_FORMATS, *PICTURE_FORMATS])
        raise WorkbenchError(f"This cannot be written as “{chosen}”. Choose one of {choices}.")
    return result_format(name, path)


def write_count(
    subject: Columns | PrintedTable | PrintedColumns | ChartSpec,
    to: str,
    path: Path | None,
    progress: Progress = silent,
) -> None:
    if isinstance(subject, Columns):
        rows = zip(*subject.values.values(), strict=True)
        write_results(list(subject.values), rows, to, path, notes=subject.notes)
    elif path and to in PICTURE_FORMATS:
        from workbench.formats.charts.printing import write_picture

        write_picture(subject, path, to)
    else:
        write_results((), (), to, path, lambda header, rows, out: print(subject, file=out))
