"""The index on disk: one archive of arrays beside the result store, replaced whole.

It only spares reading the store again, so one that is missing, old or damaged loses nothing.
"""

import zipfile
import zlib
from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from workbench.data.files import written_whole
from workbench.model.errors import WorkbenchError
from workbench.search.index.tables import SCHEMA, Column, RaggedTable, Tables, offsets

_NOTES = "notes.json"
_DAMAGE = OSError, KeyError, ValueError, EOFError, zipfile.BadZipFile, zlib.error


@dataclass(frozen=True, slots=True)
class Notes:
    """What is saved beside the tables."""

    vocabularies: dict[str, list[str]]
    offers: list[tuple[str, str]]
    """What the project changed of the senses on offer, each with its lemma, or "" for all."""


def _planes(column: Column) -> bytes:
    """Byte shuffling, as in HDF5: the high bytes are mostly zero, and compress well together."""
    return column.view(np.uint8).reshape(-1, column.itemsize).T.tobytes()


def _column(planes: bytes, kind: str) -> Column:
    rows = np.frombuffer(planes, np.uint8).reshape(np.dtype(kind).itemsize, -1)
    return np.ascontiguousarray(rows.T).view(kind).reshape(-1)


def _taught_toggled(tables: Tables) -> Tables:
    """Exclusive or with the model's probabilities: mostly zeros, and its own inverse."""
    table = tables["probability"]
    return {**tables, "probability": table.with_column("taught", table["taught"] ^ table["model"])}


def save(path: Path, tables: Tables, notes: Notes) -> None:
    with (
        suppress(WorkbenchError),  # The disk is full.
        written_whole(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(_NOTES, msgspec.json.encode(notes))
        for name, table in _taught_toggled(tables).items():
            archive.writestr(name, _planes(np.diff(table.starts).astype("I")))
            for key, column in table.columns.items():
                archive.writestr(f"{name}.{key}", _planes(column))


def load(path: Path) -> Generator[None, None, tuple[Tables, Notes] | None]:
    """It pauses after each column."""
    with suppress(*_DAMAGE, msgspec.DecodeError), zipfile.ZipFile(path) as archive:
        tables = {}
        for name, kinds in SCHEMA.items():
            columns = {}
            for key, kind in kinds.items():
                columns[key] = _column(archive.read(f"{name}.{key}"), kind)
                yield
            tables[name] = RaggedTable(offsets(_column(archive.read(name), "I")), columns)
        return _taught_toggled(tables), msgspec.json.decode(archive.read(_NOTES), type=Notes)
    return None
