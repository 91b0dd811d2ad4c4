"""A project's SQLite connection, which says in plain words why opening or writing failed."""

import os
import sqlite3
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import msgspec

from workbench.data.files import written_whole
from workbench.model.errors import WorkbenchError
from workbench.storage.migrations import FORMAT_VERSION, migrate, version_of

APPLICATION_ID = int.from_bytes(b"WBPF", "big")

Row = tuple[Any, ...]

# In a rollback journal's transaction, the commit is the journal's deletion, which only EXTRA
# syncs. macOS empties the drive's cache only under fullfsync. See sqlite.org/pragma.html.
_PRAGMAS = """
PRAGMA trusted_schema = OFF;
PRAGMA foreign_keys = ON;
PRAGMA synchronous = EXTRA;
PRAGMA fullfsync = ON;
"""
_DAMAGED = "is damaged ({error}). Open a backup copy of it"
_CAUSES = {
    sqlite3.SQLITE_NOTADB: "is damaged, or is not a Sense Workbench project. Open a backup copy",
    sqlite3.SQLITE_FULL: "could not be saved, as the disk is full. Free some space and try again",
    sqlite3.SQLITE_READONLY: "is read-only. Use Save As to carry on",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened or written. Check its and its folder's permissions",
    sqlite3.SQLITE_IOERR: "could not be read or written ({error}). Check the disk",
    sqlite3.SQLITE_BUSY: "is being written by another program. Try again in a moment",
    sqlite3.SQLITE_CONSTRAINT: "was changed by another window. Open it again",
}


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the database's errors into the user's."""
    try:
        yield
    except sqlite3.ProgrammingError:
        raise
    except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
        raise WorkbenchError(f"{path.name} {cause.format(error=error)}.") from error


@contextmanager
def _new_database(path: Path) -> Iterator[sqlite3.Connection]:
    """A draft, which takes the place of `path` if the block ends well."""
    with explained(path), written_whole(path) as draft, closing(sqlite3.connect(draft)) as new:
        yield new
        # A journal that a crash left under this name would be rolled back into the new file.
        Path(f"{path.resolve()}-journal").unlink(missing_ok=True)


def create_database(path: Path) -> None:
    if path.exists():
        raise WorkbenchError(f"{path} exists already. Open it, or choose another name.")
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    with _new_database(path) as new:
        new.executescript(f"BEGIN; {schema} COMMIT;")
        with new:
            new.execute("INSERT INTO setting VALUES ('id', ?)", (uuid.uuid4().hex,))


def _in_memory(connection: sqlite3.Connection) -> sqlite3.Connection:
    """A copy of one state. Writers wait only while its pages are copied."""
    copy = sqlite3.connect(":memory:")
    with connection:
        # Takes the lock with a time limit. `backup` would wait for it for ever.
        connection.execute("BEGIN")
        connection.execute("PRAGMA schema_version")
        connection.backup(copy)
    copy.executescript(_PRAGMAS)
    return copy


def _read_only(copy: sqlite3.Connection) -> sqlite3.Connection:
    """That copy in memory, in today's format."""
    migrate(copy)
    copy.execute("PRAGMA query_only = ON")
    return copy


def snapshot_of(path: Path) -> sqlite3.Connection:
    """The project as it is now, to read. Only the copy is checked and migrated."""
    with explained(path):
        return _read_only(_connect(path, copied=True))


def _open(path: Path) -> sqlite3.Connection:
    # Not `as_uri`, which names the server of a Windows share, and SQLite refuses that.
    return sqlite3.connect(f"file:{quote(bytes(path.resolve()))}?mode=rw", uri=True)


def _connect(path: Path, copied: bool = False) -> sqlite3.Connection:
    """Connect to a sound project of a format that we know.

    The default rollback journal is kept: with a write-ahead log, a copy of the file alone could
    lack its latest decisions.
    """
    if not path.is_file():
        raise WorkbenchError(f"There is no project at {path}. Check the name.")
    with explained(path):
        connection = _open(path)
        try:
            connection.executescript(_PRAGMAS)
            if copied and connection.execute("PRAGMA page_count").fetchone()[0]:
                with closing(connection) as original:
                    connection = _in_memory(original)
            _check(connection, path)
            return connection
        except BaseException:
            connection.close()
            raise


def _check(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> object:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]

    if not pragma("page_count"):
        raise WorkbenchError(f"{path.name} is empty, so it holds no project. Open a backup copy.")
    if pragma("application_id") != APPLICATION_ID:
        raise WorkbenchError(f"{path.name} is another program's database. Choose a project.")
    if not 1 <= version_of(connection) <= FORMAT_VERSION:
        raise WorkbenchError(f"{path.name} is from a newer Sense Workbench. Upgrade to open it.")
    if pragma("quick_check(1)") != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None


class Database:
    """A project's SQLite connection: transactions, snapshots and queries."""

    def __init__(self, path: Path, snapshot: sqlite3.Connection | None = None) -> None:
        """Opens the file, unless given a snapshot of it."""
        self.path = path
        self._real_path = path.resolve()
        self._inode = _inode(self._real_path)
        self._stored = self._connection = snapshot or _connect(path)
        self._data_version = None
        self.give_way: Callable[[], object] | None = None
        """Rolls back what a `second_writer` has under way, so that this one need not wait."""
        self._read_through_copy()

    @property
    def outdated(self) -> bool:
        """Whether the file is of an earlier format, which the first write will migrate."""
        return self._connection is not self._stored

    def _use(self, connection: sqlite3.Connection) -> None:
        if self.outdated:
            self._connection.close()
        self._connection = connection

    def _read_through_copy(self) -> None:
        with explained(self.path):
            (version,) = self._stored.execute("PRAGMA data_version").fetchone()
            if version_of(self._stored) == FORMAT_VERSION:
                self._use(self._stored)
            elif version != self._data_version:
                self._use(_read_only(_in_memory(self._stored)))
            self._data_version = version

    def reload(self) -> None:
        """Bring the copy of an outdated file up to what others have written since."""
        if self.outdated:
            self._read_through_copy()

    @property
    def displaced(self) -> bool:
        """Whether the open file has lost its name: it was moved, deleted or renamed over.

        It can still be read until it is closed. Windows keeps an open file in place.
        """
        return os.name != "nt" and _inode(self._real_path) != self._inode

    def _check_in_place(self) -> None:
        if self.displaced:
            fate = "replaced by another copy" if self._real_path.exists() else "moved or deleted"
            raise WorkbenchError(f"{self.path.name} was {fate}. Use Save As to carry on.")

    def second_writer(self) -> Self:
        """Another connection, for a long transaction. Until its commit this one reads on."""
        with self.transaction():  # Which checks the file, and migrates it.
            pass
        with explained(self.path):
            connection = _open(self._real_path)
            # Spilling pages to the file before the commit would lock the readers out.
            connection.executescript(f"{_PRAGMAS} PRAGMA cache_spill = OFF;")
        return type(self)(self._real_path, connection)

    def close(self) -> None:
        if self.give_way:
            self.give_way()
        self._use(self._stored)
        self._stored.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What the block writes is on the disk when it ends, or none of it is."""
        if self.give_way:
            self.give_way()
        self._check_in_place()
        if self.outdated:
            with explained(self.path):
                migrate(self._stored)
            self._use(self._stored)
        with explained(self.path), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    def snapshot(self) -> sqlite3.Connection:
        with explained(self.path):
            return _read_only(_in_memory(self._connection))

    def copy_to(self, path: Path) -> None:
        with _new_database(path) as copy:
            self._connection.backup(copy)

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> Any:
        with explained(self.path):
            if (row := self._connection.execute(query, values).fetchone()) is None:
                raise sqlite3.DatabaseError("a part is missing, or another window removed it")
            return row

    def for_each(self, statement: str, values: Iterable[Sequence[object]]) -> None:
        with explained(self.path):
            self._connection.executemany(statement, values)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
