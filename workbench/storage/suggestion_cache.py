"""Analyses by the hash of their inputs, so that reopening a project does not analyse it again.

They live in the user's cache, a file for each project. Losing or damaging one loses no work.
"""

import hashlib
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from workbench.data.folders import cache_folder
from workbench.model.analysis import Analysis
from workbench.model.decisions import Decision
from workbench.model.tagging import Summary, summarise

_KEPT_SECONDS = 90 * 24 * 3600
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS suggestion (inputs BLOB PRIMARY KEY, summary BLOB, analysis BLOB);
CREATE TABLE IF NOT EXISTS made_by (software BLOB);
"""
_ANALYSIS = msgspec.msgpack.Decoder(Analysis)
_SUMMARY = msgspec.msgpack.Decoder(Summary)

Packed = tuple[bytes, bytes]
"""A summary and its analysis, as they travel from a worker and lie in the cache."""


def pack(analysis: Analysis, decisions: Iterable[Decision]) -> Packed:
    return msgspec.msgpack.encode(summarise(analysis, decisions)), msgspec.msgpack.encode(analysis)


def unpack(packed: Packed) -> Analysis:
    return _ANALYSIS.decode(packed[1])


def _path(project_id: str) -> Path:
    # The id comes from the project file, so it must not be trusted as a file name.
    name = hashlib.blake2b(project_id.encode(), digest_size=16).hexdigest()
    return cache_folder() / "suggestions" / f"{name}.db"


def forget_suggestions(project_id: str) -> None:
    _delete(_path(project_id))


def _delete(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()


class SuggestionCache:
    def __init__(self, project_id: str, software: bytes) -> None:
        """`software` names the code and the model. What others computed is thrown away."""
        self._path = _path(project_id)
        try:
            self._db = self._open(software)
        except (sqlite3.DatabaseError, OSError):
            self._start_afresh()

    def _open(self, software: bytes) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._path.touch()
        for other in self._path.parent.glob("*.db"):
            if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                _delete(other)
        db = sqlite3.connect(self._path)
        db.executescript(_SCHEMA)
        if db.execute("SELECT software FROM made_by").fetchone() != (software,):
            with db:
                db.execute("DELETE FROM suggestion")
                db.execute("DELETE FROM made_by")
                db.execute("INSERT INTO made_by VALUES (?)", (software,))
        return db

    def _start_afresh(self) -> None:
        """Carry on in memory. The next opening makes a new file."""
        _delete(self._path)
        self._db = sqlite3.connect(":memory:")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def _read(self, column: str, inputs: bytes, decoder: msgspec.msgpack.Decoder[Any]) -> Any:
        try:
            query = f"SELECT {column} FROM suggestion WHERE inputs = ?"
            row = self._db.execute(query, (inputs,)).fetchone()
            return row and decoder.decode(row[0])
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError, TypeError):
            self._start_afresh()
            return None

    def analysis(self, inputs: bytes) -> Analysis | None:
        return self._read("analysis", inputs, _ANALYSIS)

    def summary(self, inputs: bytes) -> Summary | None:
        return self._read("summary", inputs, _SUMMARY)

    def store(self, results: Iterable[tuple[bytes, Packed]]) -> None:
        insert = "INSERT OR REPLACE INTO suggestion VALUES (?, ?, ?)"
        found = [(inputs, *packed) for inputs, packed in results]
        try:
            with self._db:
                self._db.executemany(insert, found)
        except sqlite3.DatabaseError:
            self._start_afresh()
            self._db.executemany(insert, found)
