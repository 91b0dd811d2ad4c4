"""Bringing a project file of an earlier format up to the one that `schema.sql` defines."""

import sqlite3

# Version 1 kept an imported XPOS and FEATS only in the word's CoNLL-U line, and wrote them out
# while its part of speech stood. They become decisions, signed as the sentence's earliest is.
_IMPORTED_MORPHOLOGY = r"""
    WITH line AS (
        SELECT sentence.id AS sentence, token.key + 1 AS number, '[' || replace(
            replace(json_quote(json_extract(field.value, '$[1]')), '\\', '\u005c'), '\t', '","'
        ) || ']' AS cells
        FROM sentence, json_each(tokens) AS token, json_each(token.value, '$[3]') AS field
        WHERE json_extract(field.value, '$[0]') = 'conllu row'
    ), word AS (
        SELECT sentence, number, json_extract(cells, '$[3]') AS upos,
            json_extract(cells, '$[4]') AS xpos, json_extract(cells, '$[5]') AS feats
        FROM line
    ), earliest AS (
        SELECT sentence, annotator, min(time) AS time FROM decision GROUP BY sentence
    ), cell(kind) AS (VALUES ('xpos'), ('feats'))
    INSERT INTO decision
    SELECT sentence, kind || ' ' || number, kind,
        json_object('token', number, kind, iif(kind = 'xpos', xpos, feats)), NULL,
        coalesce(annotator, 'imported'), coalesce(time, '1970-01-01T00:00:00.000000+00:00'), 1
    FROM word LEFT JOIN earliest USING (sentence), cell
    WHERE (xpos != '_' OR kind = 'feats' AND feats != '_') AND (upos = '_' OR NOT EXISTS (
        SELECT 1 FROM decision AS pos
        WHERE pos.sentence = word.sentence AND subject = 'pos ' || number AND standing
            AND json_extract(body, '$.pos') != upos
    ))"""

_TO_VERSION_2 = (
    "ALTER TABLE document ADD COLUMN original BLOB",
    "ALTER TABLE own_sense ADD COLUMN examples TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE document ADD COLUMN metadata TEXT NOT NULL DEFAULT '[]'",
    "ALTER TABLE sentence ADD COLUMN metadata TEXT NOT NULL DEFAULT '[]'",
    "CREATE INDEX sentence_described ON sentence (document) WHERE metadata != '[]'",
    """CREATE TABLE described (
        document INTEGER NOT NULL REFERENCES document ON DELETE CASCADE,
        name TEXT NOT NULL,
        time TEXT NOT NULL,
        UNIQUE (document, name)
    )""",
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
    _IMPORTED_MORPHOLOGY,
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
