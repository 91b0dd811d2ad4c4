"""The files that name an inventory: sense tables, sense maps and wordnets."""

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from csv import writer
from pathlib import Path

from workbench.data.files import written_whole
from workbench.formats.corpora.sense_map import read_sense_map
from workbench.formats.files import decode, read_bytes
from workbench.formats.tables import csv, xlsx
from workbench.lexicon.grouping import group_label, keep_map
from workbench.lexicon.sense_table import Row, columns_of, header_of, keep_table, sense_rows
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import MODERN, SUPERSENSES, InventorySpec, Source
from workbench.model.tags import canonical_key

PathName = str | os.PathLike[str]

_SEPARATORS = "\t;,|"
_TOP = 20_000
"""The characters in which a header is looked for."""


def _tables(data: bytes, name: str) -> list[list[list[str]]]:
    """A workbook's sheets. Or a text's rows, with the separator that names most columns."""
    if data.startswith(b"PK\x03\x04"):
        return [rows for _, rows in xlsx.sheets_of(data, name)] or [[]]
    text = re.sub(r"(?i)^sep=.[\r\n]+", "\n", decode(data, name).removesuffix("\x1a"))

    def merit(separator: str) -> tuple[int, bool]:
        rows = csv.cells_of(text[:_TOP], separator)
        return max(map(len, map(columns_of, rows)), default=0), separator in text[:_TOP]

    return [csv.cells_of(text, max(_SEPARATORS, key=merit))]


def _name(path: Path) -> str:
    return "_".join(re.split(r"[\s+/]+", path.stem))


def read_senses(path: Path) -> list[Row]:
    """A workbook may have its senses on several sheets, and notes on others."""
    tables = _tables(read_bytes(path), path.name)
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
    return keep_table(_name(path), read_senses(path))


def read_addition(file: PathName) -> Source:
    if file == MODERN.name:
        return MODERN
    if _is_wordnet(path := Path(file)):
        raise WorkbenchError(f"{path.name} is no sense table. Give a wordnet as the inventory.")
    return keep_table(_name(path), read_senses(path))


def read_inventory(
    base: PathName | None, additions: PathName | Iterable[PathName]
) -> InventorySpec:
    """What `--inventory` and `--add-senses` name."""
    files = [additions] if isinstance(additions, str | os.PathLike) else additions
    added = tuple(dict.fromkeys(map(read_addition, files)))
    return InventorySpec(None if base is None else read_base(base), added)


def _keys_in(cell: str) -> list[str]:
    """A sense key may have a comma in its lemma, but none straight after its end."""
    parts = re.split(r"\s*;\s*|(?<=[:\d])\s*,\s*|(?<=[:\d])\s+(?=\S+%)", cell.strip())
    return [canonical_key("_".join(part.split())) for part in parts if part]


def _pairs(rows: Sequence[Sequence[str]], name: str) -> list[tuple[str, str]]:
    """Each row's senses and group. With no header, the senses are the cells that hold keys."""
    rows = [row for row in rows if any(map(str.strip, row)) and not row[0].startswith("#")]
    if (top := header_of(rows, ("id", "group"))) is not None:
        columns = columns_of(rows[top])
        keys, group = columns["id"][0], columns["group"][0]
        body = (row for row in rows[top + 1 :] if row != rows[top])
        return [(row[keys], row[group]) for row in body if len(row) > max(keys, group)]
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    keyed = Counter(at for row in filled for at, cell in enumerate(row[:2]) if "%" in cell)
    if not keyed:
        raise WorkbenchError(f"{name} is no sense map. Give it the columns id and group.")
    pairs = []
    for row in (row for row in filled if any("%" in cell for cell in row)):
        if len(row) < 2:
            raise WorkbenchError(
                f"{name} gives {row[0]} no group. Write two columns: id and group."
            )
        pairs.append(
            (";".join(row[1:]), row[0]) if keyed[1] > keyed[0] else (";".join(row[:-1]), row[-1])
        )
    return pairs


def is_senseval_map(data: bytes, name: str) -> bool:
    """Whether a line reads `sense 3 parent`."""
    if data.startswith(b"PK\x03\x04"):
        return False
    return bool(re.search(r"(?m)^\S+[ \t]+\d+[ \t]+\S+[ \t\r]*$", decode(data, name))) and all(
        header_of(rows, ("id", "group")) is None for rows in _tables(data, name)
    )


def read_groups(data: bytes, name: str) -> dict[str, str]:
    """Each sense's group. One that is in two stays in the first."""
    groups: dict[str, str] = {}
    if is_senseval_map(data, name):
        parents = read_sense_map(data, name)
        for sense in parents:
            lineage = [sense]
            while lineage[-1] in parents and parents[lineage[-1]][0] not in lineage:
                lineage.append(parents[lineage[-1]][0])
            groups |= dict.fromkeys(lineage, lineage[-1])
        return groups
    tables = _tables(data, name)
    headed = [rows for rows in tables if header_of(rows, ("id", "group")) is not None]
    for rows in headed or tables[:1]:
        senses = sense_rows(rows, name) if header_of(rows) is not None else []
        if len({sense[0] for sense in senses}) < len(senses):  # Its words share their ids.
            groups |= {f"{s[1]} {s[2]} {s[0]}": group_label(s[5]) for s in senses if s[5]}
            continue
        for keys, group in _pairs(rows, name):
            for key in _keys_in(keys) if group_label(group) else ():
                groups.setdefault(key, group_label(group))
    if not groups:
        raise WorkbenchError(f"{name} puts no sense in a group. Fill in its column `group`.")
    spelt: dict[str, str] = {}
    return {key: spelt.setdefault(group.casefold(), group) for key, group in groups.items()}


def read_map(file: PathName | None) -> Source | None:
    """What `--sense-map` names."""
    if file is None or file == SUPERSENSES.name:
        return SUPERSENSES if file else None
    return keep_map(_name(path := Path(file)), read_groups(read_bytes(path), path.name))
