"""Reading and writing the rows of a project file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench.data.files import written_whole
from workbench.model.decisions import Signed
from workbench.model.text import Document, Sentence
from workbench.storage import rows
from workbench.storage.database import explained, open_database


@dataclass(frozen=True, slots=True)
class DocumentEntry:
    """A document without its text. The tuples have an item for each sentence, in order."""

    id: int
    name: str
    source: str
    sentences: tuple[int, ...]
    """The sentences' ids."""
    spans: tuple[tuple[int, int], ...]
    lengths: tuple[int, ...]
    digests: tuple[bytes, ...]


@dataclass(frozen=True, slots=True)
class StoredDocument:
    """All that the file holds of a document. One that is not yet stored has no ids."""

    document: Document
    source: str
    decisions: Sequence[tuple[int, Signed]]
    """Each with the index of its sentence."""
    id: int | None = None
    position: int | None = None
    sentence_ids: Sequence[int] | None = None


class ProjectFile:
    """One open `.wbp` file. Write only inside `transaction`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db = open_database(path)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """What the block writes is on the disk when it ends, or none of it is."""
        with explained(self.path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def copy_to(self, path: Path) -> None:
        with explained(path), written_whole(path) as draft, closing(sqlite3.connect(draft)) as copy:
            self._db.backup(copy)

    def _rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self._db.execute(query, values).fetchall()

    def _row(self, query: str, *values: object) -> Any:
        with explained(self.path):
            if (row := self._db.execute(query, values).fetchone()) is None:
                raise sqlite3.DatabaseError("a part is missing, or another window removed it")
            return row

    def setting(self, name: str) -> str:
        found = self._rows("SELECT value FROM setting WHERE name = ?", name)
        return found[0][0] if found else ""

    def set_setting(self, name: str, value: str) -> None:
        self._rows("INSERT OR REPLACE INTO setting VALUES (?, ?)", name, value)

    def document_ids(self) -> list[int]:
        return [row[0] for row in self._rows("SELECT id FROM document ORDER BY position, id")]

    def entry(self, document: int) -> DocumentEntry:
        name, source = self._row("SELECT name, source FROM document WHERE id = ?", document)
        found = self._rows(
            "SELECT id, start, stop, length, digest FROM sentence WHERE document = ? "
            "ORDER BY start",
            document,
        )
        ids, starts, stops, lengths, digests = zip(*found, strict=True) if found else [()] * 5
        spans = tuple(zip(starts, stops, strict=True))
        return DocumentEntry(document, name, source, ids, spans, lengths, digests)

    def text(self, document: int) -> str:
        return self._row("SELECT text FROM document WHERE id = ?", document)[0]

    def sentence(self, sentence: int) -> Sentence:
        query = "SELECT start, text, tokens, corpus_id, instances FROM sentence WHERE id = ?"
        with explained(self.path):
            return rows.row_sentence(*self._row(query, sentence))

    def add_document(self, stored: StoredDocument) -> int:
        document = stored.document
        ((added,),) = self._rows(
            "INSERT INTO document VALUES "
            "(?, coalesce(?, (SELECT max(position) + 1 FROM document), 0), ?, ?, ?) RETURNING id",
            *(stored.id, stored.position, document.name, stored.source, document.text),
        )
        wanted: Sequence[int | None] = stored.sentence_ids or [None] * len(document.sentences)
        insert = "INSERT INTO sentence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        ids = [
            self._db.execute(insert, (id_, added, *rows.sentence_row(sentence))).lastrowid or 0
            for id_, sentence in zip(wanted, document.sentences, strict=True)
        ]
        self.put_decisions((ids[index], signed) for index, signed in stored.decisions)
        return added

    def remove_document(self, document: int) -> StoredDocument:
        """Delete a document, and give back all that would restore it."""
        entry = self.entry(document)
        sentences = tuple(map(self.sentence, entry.sentences))
        decisions = [(i, s) for i, id_ in enumerate(entry.sentences) for s in self.decisions(id_)]
        ((position, text),) = self._rows(
            "DELETE FROM document WHERE id = ? RETURNING position, text", document
        )
        content = Document(entry.name, text, sentences)
        return StoredDocument(content, entry.source, decisions, document, position, entry.sentences)

    def rename_document(self, document: int, name: str) -> None:
        self._rows("UPDATE document SET name = ? WHERE id = ?", name, document)

    def decisions(self, sentence: int) -> list[Signed]:
        """Every annotator's decisions on a sentence, oldest first."""
        found = self._rows(
            "SELECT kind, body, annotator, time FROM decision WHERE sentence = ? "
            "ORDER BY time, subject",
            sentence,
        )
        with explained(self.path):
            return [Signed(rows.row_decision(k, body), who, time) for k, body, who, time in found]

    def decision_counts(self) -> dict[int, tuple[int, int]]:
        """For each sentence that has decisions: how many, and on how many words' senses."""
        found = self._rows(
            "SELECT sentence, count(*), count(DISTINCT iif(kind = 'sense', subject, NULL)) "
            "FROM decision GROUP BY sentence"
        )
        return {sentence: (total, senses) for sentence, total, senses in found}

    def annotators(self) -> list[str]:
        return [row[0] for row in self._rows("SELECT DISTINCT annotator FROM decision ORDER BY 1")]

    def put_decisions(self, decisions: Iterable[tuple[int, Signed]]) -> None:
        self._db.executemany(
            "INSERT OR REPLACE INTO decision VALUES (?, ?, ?, ?, ?, ?)",
            ((id_, s.annotator, *rows.decision_row(s.decision), s.time) for id_, s in decisions),
        )

    def drop_decisions(self, sentence: int, subject: str) -> list[Signed]:
        """Delete the decisions on a subject, and give them back."""
        found = self._rows(
            "DELETE FROM decision WHERE sentence = ? AND subject = ? "
            "RETURNING kind, body, annotator, time",
            *(sentence, subject),
        )
        return [Signed(rows.row_decision(k, body), who, time) for k, body, who, time in found]
