"""The one store of results: encoded analyses in an SQLite file, by the hash of their inputs.

A project's suggestions, a run's journal and the parses for training are each such a file. Nothing
stale is ever found in one, and losing or damaging one loses only time.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from workbench.execution.encoding import DAMAGE, Analyses, decode

_Result = TypeVar("_Result")

_KEPT_PER_OWNER = 3
_INDEX = "-index"
# A result takes a few kB, so larger pages would be left part empty.
_SCHEMA = """
PRAGMA page_size = 1024;
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS result (id INTEGER PRIMARY KEY AUTOINCREMENT, key UNIQUE, body BLOB);
"""


def delete_store(path: Path) -> None:
    for suffix in ("", "-wal", "-shm", _INDEX):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()


def _prune(path: Path, kept_days: int) -> None:
    """Delete the stores beside this one that are long unused, and all but its owner's latest."""
    owner = path.stem.partition("-")[0]
    used = {other: other.stat().st_mtime for other in path.parent.glob("*.db")}
    own = sorted((other for other in used if other.name.startswith(owner)), key=used.__getitem__)
    idle = [other for other in used if used[other] < time.time() - kept_days * 24 * 3600]
    for other in own[:-_KEPT_PER_OWNER] + idle:
        delete_store(other)


def _is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY


class ResultStore:
    """A key-value cache of analyses. If its file fails, it goes on empty and in memory."""

    kept_days = 90
    lock_seconds = 5.0
    pragmas = "PRAGMA synchronous = OFF;"
    tables = ""
    """What a subclass keeps beside the results."""

    def __init__(self, path: Path) -> None:
        """The file is named `OWNER-FINGERPRINT.db`, and an owner keeps its latest three."""
        self._path = path
        self.index_path = Path(f"{path}{_INDEX}")
        """Where a corpus index of the results may be kept. It is deleted with them."""
        self._db = self._connect(":memory:")
        try:
            self._open()
        except (OSError, sqlite3.Error) as error:
            self._fail(error)
        self.lost = False
        """Whether it has proved damaged, and been emptied, since this was last set false."""

    def _open(self) -> None:
        for folder in (self._path.parent.parent, self._path.parent):
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._path.touch()
        with suppress(OSError):  # Another process may be pruning too.
            _prune(self._path, self.kept_days)
        self._db.close()
        try:
            self._db = self._connect(self._path)
        except sqlite3.DatabaseError as error:
            if _is_locked(error):
                raise
            delete_store(self._path)
            self._db = self._connect(self._path)

    def _connect(self, path: Path | str) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=self.lock_seconds)
        try:
            connection.executescript(self.pragmas + _SCHEMA + self.tables)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _fail(self, error: Exception) -> None:
        """Unless another process has the file, it goes, as it is damaged or the disk is full."""
        self._db.close()  # First, as Windows demands.
        if not _is_locked(error):
            delete_store(self._path)
        self._db, self.lost = self._connect(":memory:"), True

    def close(self) -> None:
        self._db.close()

    def _read(self, make: Callable[..., _Result], query: str, *values: object) -> list[_Result]:
        try:
            return [make(*row) for row in self._db.execute(query, values).fetchall()]
        except (sqlite3.DatabaseError, UnicodeDecodeError, TypeError, *DAMAGE) as error:
            self._fail(error)
            return []

    def _write(self, transaction: Callable[[], Any]) -> None:
        """If the file fails, the transaction is run again on the store that takes its place."""
        try:
            with self._db:
                transaction()
        except sqlite3.DatabaseError as error:
            self._fail(error)
            with self._db:
                transaction()

    def _insert(self, key: bytes, encoded: bytes) -> int:
        statement = "INSERT INTO result VALUES (NULL, ?, ?) ON CONFLICT DO UPDATE SET body = ?2"
        ((id_,),) = self._db.execute(f"{statement} RETURNING id", (key, encoded)).fetchall()
        return int(id_)

    def get(self, key: bytes) -> Analyses | None:
        return next(iter(self._read(decode, "SELECT body FROM result WHERE key = ?", key)), None)

    def last_id(self) -> int:
        """Results are numbered from 1 as they arrive, from whichever process."""
        return sum(self._read(int, "SELECT coalesce(max(id), 0) FROM result"))

    def keys_between(self, after: int, last: int) -> list[bytes]:
        return self._read(bytes, "SELECT key FROM result WHERE id > ? AND id <= ?", after, last)

    def put(self, key: bytes, encoded: bytes) -> None:
        """`encoded` is what `encoding.encode` gave, here or in a worker."""
        self._write(lambda: self._insert(key, encoded))
