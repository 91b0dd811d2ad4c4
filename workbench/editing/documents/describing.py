"""Metadata for many documents at once, from their names and from a table."""

from collections.abc import Sequence
from pathlib import Path

from workbench.formats.name_fields import NamePattern
from workbench.formats.tables.metadata_table import read_metadata_table
from workbench.model.errors import WorkbenchError


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3:,} more" * (len(names) > 3)


def descriptions(
    documents: Sequence[tuple[str, str]], table: Path | None, name_fields: str | None
) -> tuple[list[dict[str, str]], list[str]]:
    """The fields for each document, given by its name and its file, and notes on what was missed.

    Where both give a field, the table's value stands.
    """
    values: list[dict[str, str]] = [{} for _ in documents]
    notes = []
    if name_fields is not None and documents:
        pattern = NamePattern(name_fields)
        found = [pattern.fields_of(name) or pattern.fields_of(file) for name, file in documents]
        values = [fields or {} for fields in found]
        misfits = [name for (name, _), its in zip(documents, values, strict=True) if not its]
        if len(misfits) == len(documents):
            raise WorkbenchError(f"No name fits {name_fields}. The first is {misfits[0]}.")
        notes += [f"These names do not fit {name_fields}: {_some(misfits)}."] * bool(misfits)
    if table is not None:
        rows, unused = read_metadata_table(table, documents)
        spelt = {name.casefold(): name for its in values for name in its}
        for index, row in rows.items():
            values[index] |= {spelt.get(name.casefold(), name): cell for name, cell in row.items()}
        missed = [name for index, (name, _) in enumerate(documents) if index not in rows]
        notes += [f"{table.name} has no row for {_some(missed)}."] * bool(missed)
        notes += [f"These rows of {table.name} name no document: {_some(unused)}."] * bool(unused)
    return values, notes
