"""What a long run has done so far, so that the next can go on from there if it is interrupted.

Everything in it is filed under a hash of all that it depends on, so nothing stale is ever found.
Losing or damaging a journal loses only time.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from workbench.data.folders import suggestions_folder

_KEPT_SECONDS = 30 * 24 * 3600
# With this lock there is no shared memory, which network disks lack, and no second writer.
# With this log a commit does not wait for the disk, and a power cut loses only the last ones.
_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS result (key UNIQUE, body);
CREATE TABLE IF NOT EXISTS output (key PRIMARY KEY);
CREATE TABLE IF NOT EXISTS process (id);
"""


def _delete(path: Path) -> None:
    for suffix in ("", "-wal"):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()


def _in_use(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY


def _prune(folder: Path) -> None:
    for path in folder.glob("*.db"):
        with suppress(OSError):  # Another run may be ending.
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                _delete(path)


class Journal:
    def __init__(self, run: bytes, fingerprint: bytes, tell: Callable[[str], object]) -> None:
        """`run` names the journal. `fingerprint` is of all that its results depend on."""
        self._path = suggestions_folder() / "runs" / f"{run.hex()}.db"
        self._fingerprint, self._tell = fingerprint, tell
        self._db: sqlite3.Connection | None = None
        self._resumed = False
        try:
            self._open()
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)
        self.earlier_process: int | None = self._value("SELECT CAST(id AS INT) FROM process")
        """The id of the one that was interrupted."""
        self._earlier = self._value("SELECT max(rowid) FROM result") or 0
        self._value("REPLACE INTO process (rowid, id) VALUES (1, ?)", os.getpid())

    def _open(self) -> None:
        for folder in (self._path.parent.parent, self._path.parent):
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        _prune(self._path.parent)
        try:
            self._connect()
        except sqlite3.DatabaseError as error:
            if _in_use(error):
                raise
            self.close(delete=True)
            self._connect()

    def _connect(self) -> None:
        self._db = sqlite3.connect(self._path, timeout=0, isolation_level=None)
        self._db.executescript(_SCHEMA)

    def _give_up(self, error: Exception) -> None:
        """Carry on without it. Unless another run has it, it goes, as the disk may be full."""
        self.close(delete=not _in_use(error))
        self._tell(f"This run cannot be resumed, as its journal cannot be kept ({error}).")

    def _value(self, statement: str, *values: object) -> Any:
        try:
            rows = self._db.execute(statement, values).fetchall() if self._db else []
        except sqlite3.Error as error:
            self._give_up(error)
            return None
        return rows[0][0] if rows else None

    def _found(self, query: str, key: bytes, *values: object) -> Any:
        found = self._value(query, self._fingerprint + key, *values)
        if found and not self._resumed:
            self._resumed = True
            self._tell("Resuming an earlier run.")
        return found

    def result(self, key: bytes) -> bytes | None:
        """What an earlier run kept."""
        query = "SELECT CAST(body AS BLOB) FROM result WHERE key = ? AND rowid <= ?"
        return self._found(query, key, self._earlier) if self._earlier else None

    def keep(self, key: bytes, result: bytes) -> None:
        self._value("REPLACE INTO result VALUES (?, ?)", self._fingerprint + key, result)

    def has_output(self, key: bytes) -> bool:
        return bool(self._found("SELECT 1 FROM output WHERE key = ?", key))

    def keep_output(self, key: bytes) -> None:
        """A whole file is written, so the results that went into it can go."""
        self._value("REPLACE INTO output VALUES (?)", self._fingerprint + key)
        self._value("DELETE FROM result")
        self._earlier = 0

    @property
    def holds_work(self) -> bool:
        return bool(self._value("SELECT 1 FROM result UNION ALL SELECT 1 FROM output LIMIT 1"))

    def close(self, delete: bool) -> None:
        if self._db:
            self._db.close()
            self._db = None
            if delete:
                _delete(self._path)
