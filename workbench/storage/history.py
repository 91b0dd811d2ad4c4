"""What has happened to each document, so that another version of it can be merged three-way."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from workbench.model.text import Metadata, Sentence
from workbench.storage.database import Database, Row, explained, to_json

_COLUMNS = {
    "authored": "time", "correction": "id, body", "import": "annotator, body",
    "described": "name, time",
}  # fmt: skip

HistoryRows = Mapping[str, Sequence[Row]]
"""A document's rows in each of these tables, without its id."""


def short_hash(value: object) -> str:
    return hashlib.blake2b(msgspec.json.encode(value), digest_size=8).hexdigest()


def wording(sentence: Sentence) -> str:
    """A hash of its text and token boundaries alone, which every copy of it shares."""
    at = sentence.start
    return short_hash((sentence.text, [(t.start - at, t.end - at) for t in sentence.tokens]))


@dataclass(frozen=True, slots=True)
class Correction:
    """A run of sentences that replaced another, by their wordings."""

    index: int
    """Where it started in its document."""
    removed: tuple[str, ...]
    added: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ImportRecord:
    """What a file held of a document when it was last imported."""

    content: str
    """A hash of its sentences, with all their columns and attributes."""
    tags: frozenset[str]
    """A hash of each."""
    times: frozenset[str]
    """Those that its tags carry in the project, which stay the same when the text is corrected."""
    metadata: Metadata = ()
    described: frozenset[str] = frozenset()
    """A hash of each sentence's index and metadata, if any has some."""


class HistoryTables:
    """The log of each document's imports, corrections and decisions: a three-way merge's base."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def rows(self, document: int) -> HistoryRows:
        return {table: self._rows(table, document) for table in _COLUMNS}

    def _rows(self, table: str, document: int) -> list[Row]:
        order = "time" if table == "authored" else "rowid"
        query = f"SELECT {_COLUMNS[table]} FROM {table} WHERE document = ? ORDER BY {order}"
        return self._db.rows(query, document)

    def put_rows(self, document: int, rows: HistoryRows) -> None:
        """Make these all of a document's rows in the tables named."""
        for table, found in rows.items():
            self._db.rows(f"DELETE FROM {table} WHERE document = ?", document)
            marks = ", ?" * len(_COLUMNS[table].split(","))
            values = ((document, *row) for row in found)
            self._db.for_each(f"INSERT INTO {table} VALUES (?{marks})", values)

    def authored(self, document: int) -> set[str]:
        """The times of all decisions ever made in this file. One that is gone was taken back."""
        return {time for (time,) in self._rows("authored", document)}

    def log_decisions(self, made: Iterable[tuple[int, str]]) -> None:
        """Each is given by its sentence and time."""
        statement = "INSERT OR IGNORE INTO authored SELECT document, ?2 FROM sentence WHERE id = ?1"
        self._db.for_each(statement, made)

    def described(self, document: int) -> dict[str, str]:
        """When each of its metadata fields was last set or cleared, unless by its own file."""
        return dict(self._rows("described", document))

    def log_described(self, document: int, names: Iterable[str], time: str) -> None:
        values = ((document, name, time) for name in names)
        self._db.for_each("INSERT OR REPLACE INTO described VALUES (?, ?, ?)", values)

    def corrections(self, document: int) -> dict[str, Correction]:
        """Those made here or merged in, oldest first, by ids that are the same in every copy."""
        with explained(self._db.path):
            found = self._rows("correction", document)
            return {id_: msgspec.json.decode(body, type=Correction) for id_, body in found}

    def log_correction(
        self, document: int, old: Sequence[Sentence], new: Sequence[Sentence]
    ) -> None:
        """Call it once `new` is stored. It keeps at least one sentence of either side."""
        removed, added = list(map(wording, old)), list(map(wording, new))
        if removed == added or not (old and new):
            return
        query = "SELECT count(*) FROM sentence WHERE document = ? AND start < ?"
        index = self._db.row(query, document, new[0].start)[0]
        for end in (-1, 0):
            while min(len(removed), len(added)) > 1 and removed[end] == added[end]:
                del removed[end], added[end]
                index += end == 0
        body = to_json(Correction(index, tuple(removed), tuple(added)))
        self._db.rows("INSERT INTO correction VALUES (?, hex(randomblob(12)), ?)", document, body)

    def imports(self, document: int) -> dict[str, ImportRecord]:
        """By the name that the file's own tags were given, latest last."""
        with explained(self._db.path):
            found = self._rows("import", document)
            return {name: msgspec.json.decode(body, type=ImportRecord) for name, body in found}
