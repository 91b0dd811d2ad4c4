"""A long run's checkpoints, so that the next run can resume if it is interrupted."""

import os
from collections.abc import Callable

from workbench.data.folders import suggestions_folder
from workbench.execution.encoding import DAMAGE, Analyses, decode
from workbench.execution.store import ResultStore, delete_store


def _unless_damaged(encoded: bytes) -> Analyses | None:
    try:
        return decode(encoded)
    except DAMAGE:
        return None


class Journal(ResultStore):
    """A run's result store, which also records the output files that are finished."""

    kept_days = 30
    lock_seconds = 0.0
    # With this lock there is no shared memory, which network disks lack, and no second writer.
    # A commit does not wait for the disk, and a power cut loses only the last ones.
    pragmas = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = NORMAL;"
    tables = """
    CREATE TABLE IF NOT EXISTS output (key PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS process (id);
    """

    def __init__(self, run: bytes, fingerprint: bytes, tell: Callable[[str], object]) -> None:
        """`run` names the journal. `fingerprint` is of all that its results depend on."""
        self._fingerprint, self._tell = fingerprint, tell
        self._resumed = self._failed = False
        super().__init__(suggestions_folder() / "runs" / f"{run.hex()}.db")
        self.earlier_process = self._number("SELECT CAST(id AS INT) FROM process")
        """The id of the one that was interrupted, or 0."""
        self._last_earlier = self._number("SELECT coalesce(max(id), 0) FROM result")
        self._execute("REPLACE INTO process (rowid, id) VALUES (1, ?)", os.getpid())

    def _fail(self, error: Exception) -> None:
        super()._fail(error)
        self._failed = True
        self._tell(f"This run cannot be resumed, as its journal cannot be kept ({error}).")

    def _number(self, query: str, *values: object) -> int:
        return sum(self._read(int, query, *values))

    def _execute(self, statement: str, *values: object) -> None:
        self._write(lambda: self._db.execute(statement, values))

    def _note_resuming(self) -> None:
        if not self._resumed:
            self._resumed = True
            self._tell("Resuming an earlier run.")

    def get(self, key: bytes) -> Analyses | None:
        """What an earlier run kept."""
        query = "SELECT CAST(body AS BLOB) FROM result WHERE key = ? AND id <= ?"
        found = self._read(_unless_damaged, query, self._fingerprint + key, self._last_earlier)
        if found:
            self._note_resuming()
        return next(iter(found), None)

    def put(self, key: bytes, encoded: bytes) -> None:
        if not self._failed:  # In memory they would only pile up.
            super().put(self._fingerprint + key, encoded)

    def has_output(self, key: bytes) -> bool:
        if found := self._number("SELECT 1 FROM output WHERE key = ?", self._fingerprint + key):
            self._note_resuming()
        return bool(found)

    def keep_output(self, key: bytes) -> None:
        """A whole file is written, so the results that went into it can go."""
        self._execute("REPLACE INTO output VALUES (?)", self._fingerprint + key)
        self._execute("DELETE FROM result")
        self._last_earlier = 0

    @property
    def holds_work(self) -> bool:
        query = "SELECT 1 FROM result UNION ALL SELECT 1 FROM output LIMIT 1"
        return not self._failed and bool(self._number(query))

    def close(self, delete: bool = False) -> None:
        super().close()
        if delete and not self._failed:
            delete_store(self._path)
