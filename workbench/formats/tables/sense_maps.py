"""Reading a sense map, which puts senses in groups: a table, or Senseval's lines."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from workbench.data.paths import PathName
from workbench.formats.corpora.sense_map import read_sense_map
from workbench.formats.files import decode, read_bytes
from workbench.formats.tables import xlsx
from workbench.formats.tables.sense_tables import source_name, tables_in
from workbench.lexicon.grouping import group_label, keep_map
from workbench.lexicon.sense_table import columns_of, header_of, sense_rows
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import SUPERSENSES, Source
from workbench.model.tags import canonical_key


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
    if xlsx.is_workbook(data):
        return False
    return bool(re.search(r"(?m)^\S+[ \t]+\d+[ \t]+\S+[ \t\r]*$", decode(data, name))) and all(
        header_of(rows, ("id", "group")) is None for rows in tables_in(data, name)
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
    tables = tables_in(data, name)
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
    return keep_map(source_name(path := Path(file)), read_groups(read_bytes(path), path.name))
