"""The files that name an inventory: sense tables and wordnets."""

import re
import sys
from collections.abc import Iterator, Sequence
from csv import writer
from pathlib import Path

from workbench.data.files import written_whole
from workbench.data.paths import PathName, PathNames, listed
from workbench.formats.files import read_bytes
from workbench.formats.tables import csv, xlsx
from workbench.lexicon.sense_table import Row, columns_of, header_of, keep_table, sense_rows
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import MODERN, InventorySpec, Source

_TOP = 20_000
"""The characters in which a header is looked for."""


def tables_in(data: bytes, name: str) -> list[list[list[str]]]:
    """A workbook's sheets. Or a text's rows, with the separator that names most columns."""
    if xlsx.is_workbook(data):
        return [rows for _, rows in xlsx.sheets_of(data, name)] or [[]]
    text, stated = csv.table_text(data, name)
    text = "\n" * bool(stated) + text  # So that an error gives a row its number in the file.

    def merit(separator: str) -> tuple[int, bool]:
        rows = csv.cells_of(text[:_TOP], separator)
        return max(map(len, map(columns_of, rows)), default=0), separator in text[:_TOP]

    return [csv.cells_of(text, max(csv.SEPARATORS, key=merit))]


def source_name(path: Path) -> str:
    return "_".join(re.split(r"[\s+/]+", path.stem))


def read_senses(path: Path) -> list[Row]:
    """A workbook may have its senses on several sheets, and notes on others."""
    tables = tables_in(read_bytes(path), path.name)
    headed = [rows for rows in tables if header_of(rows) is not None] or tables[:1]
    return [row for rows in headed for row in sense_rows(rows, path.name)]


def write_table(cells: Iterator[Sequence[str | int]], path: Path | None) -> None:
    """In the format that the path's extension implies, or as CSV on the screen."""
    if path is None:
        writer(sys.stdout, lineterminator="\n").writerows(cells)
        return
    if (suffix := path.suffix.lower()) not in (".csv", ".tsv", ".xlsx"):
        raise WorkbenchError(f"{path.name} is no table. End its name in .csv, .tsv or .xlsx.")
    with written_whole(path) as draft:
        if suffix == ".xlsx":
            with draft.open("wb") as book:
                xlsx.write_rows(cells, book)
        else:
            with draft.open("w", encoding="utf-8", newline="") as out:
                csv.write_rows(cells, out, "\t" if suffix == ".tsv" else ",")


def _is_wordnet(path: Path) -> bool:
    return path.suffix.lower() in (".xml", ".gz")


def read_base(file: PathName) -> Source:
    """A wordnet in WN-LMF, or a sense table."""
    if _is_wordnet(path := Path(file)):
        from workbench.lexicon.lmf import keep_wordnet

        return keep_wordnet(read_bytes(path), path.name)
    return keep_table(source_name(path), read_senses(path))


def read_addition(file: PathName) -> Source:
    if file == MODERN.name:
        return MODERN
    if _is_wordnet(path := Path(file)):
        raise WorkbenchError(f"{path.name} is no sense table. Give a wordnet as the inventory.")
    return keep_table(source_name(path), read_senses(path))


def read_inventory(base: PathName | None, additions: PathNames) -> InventorySpec:
    """What `--inventory` and `--add-senses` name."""
    added = tuple(dict.fromkeys(map(read_addition, listed(additions))))
    return InventorySpec(None if base is None else read_base(base), added)
