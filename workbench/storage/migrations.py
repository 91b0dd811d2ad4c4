"""Bringing a project file of an earlier format up to the one that `schema.sql` defines."""

import sqlite3

_TO_VERSION_2 = (
    "ALTER TABLE document ADD COLUMN original BLOB",
    """CREATE TABLE authored (
        document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
        time TEXT NOT NULL,
        PRIMARY KEY (document, time)
    ) WITHOUT ROWID""",
    """CREATE TABLE correction (
        document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
        id TEXT NOT NULL,
        body TEXT NOT NULL,
        UNIQUE (document, id)
    )""",
    """CREATE TABLE import (
        document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
        annotator TEXT NOT NULL,
        body TEXT NOT NULL,
        UNIQUE (document, annotator)
    )""",
    """CREATE TABLE source (
        digest TEXT PRIMARY KEY,
        packed BLOB NOT NULL
    )""",
    # Version 1 does not say where a decision was made, so any may yet be taken back here.
    """INSERT INTO authored
        SELECT DISTINCT document, time FROM decision JOIN sentence ON id = sentence""",
)

_MIGRATIONS = {1: _TO_VERSION_2}
"""For each earlier version, the statements that lead to the next."""

FORMAT_VERSION = max(_MIGRATIONS) + 1


def version_of(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def migrate(connection: sqlite3.Connection) -> None:
    """The database changes whole or not at all."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read under the lock, as another window may have been quicker.
        for version in range(version_of(connection), FORMAT_VERSION):
            for statement in _MIGRATIONS[version]:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {version + 1}")
