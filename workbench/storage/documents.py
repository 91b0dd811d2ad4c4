"""The documents and sentences of a project file."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from workbench.model.text import DocumentEntry, Fields, Instance, Metadata, Sentence, Token
from workbench.storage.database import Database, Row, explained, to_json

StoredToken = tuple[str, int, int, Fields]
"""A token's text, its start and end within its sentence, and its fields."""

_FIELDS = msgspec.json.Decoder(Fields)
_TOKENS = msgspec.json.Decoder(list[StoredToken])
_INSTANCES: msgspec.json.Decoder[tuple[Instance, ...] | None] = msgspec.json.Decoder(
    tuple[Instance, ...] | None
)


def sentence_row(sentence: Sentence) -> Row:
    """The columns from `start` on."""
    start, text = sentence.start, sentence.text
    tokens = to_json([(t.text, t.start - start, t.end - start, t.fields) for t in sentence.tokens])
    instances = to_json(sentence.instances)
    digest = hashlib.blake2b(f"{tokens}{instances}{text}".encode(), digest_size=12).digest()
    place = start, sentence.end, len(sentence.tokens)
    kept = to_json(sentence.fields), to_json(sentence.metadata)
    return *place, digest, text, tokens, sentence.id, instances, *kept


def sentence_of(row: Row) -> Sentence:
    """The inverse of `sentence_row`."""
    start, _, _, _, text, tokens, corpus_id, instances, fields, metadata = row
    words = tuple(Token(t, start + a, start + b, f) for t, a, b, f in _TOKENS.decode(tokens))
    named, kept = _INSTANCES.decode(instances), _FIELDS.decode(fields)
    return Sentence(
        text, start, words, corpus_id, named, fields=kept, metadata=_FIELDS.decode(metadata)
    )


def text_digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=12).digest()


class DocumentTable:
    """Reads and writes the project file's tables of documents and sentences."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def ids(self) -> list[int]:
        return [row[0] for row in self._db.rows("SELECT id FROM document ORDER BY position, id")]

    def entry(self, document: int) -> DocumentEntry:
        query = "SELECT name, source, fields, metadata FROM document WHERE id = ?"
        name, source, fields, metadata = self._db.row(query, document)
        found = self._db.rows(
            "SELECT id, start, stop, length, digest FROM sentence WHERE document = ? "
            "ORDER BY start",
            document,
        )
        ids, starts, stops, lengths, digests = zip(*found, strict=True) if found else [()] * 5
        spans = tuple(zip(starts, stops, strict=True))
        query = "SELECT id, metadata FROM sentence WHERE document = ? AND metadata != '[]'"
        own = dict(self._db.rows(query, document))
        with explained(self._db.path):
            kept, about = _FIELDS.decode(fields), _FIELDS.decode(metadata)
            shared = {text: _FIELDS.decode(text) for text in set(own.values())}
        each = tuple(shared.get(own.get(id_), ()) for id_ in ids) if own else ()
        return DocumentEntry(
            document, name, source, kept, ids, spans, lengths, digests, about, each
        )

    def set_metadata(self, table: str, metadata: Mapping[int, Metadata]) -> dict[int, Metadata]:
        """Of documents or sentences, by their ids. Gives what they had."""
        query = f"SELECT metadata FROM {table} WHERE id = ?"
        with explained(self._db.path):
            before = {id_: _FIELDS.decode(self._db.row(query, id_)[0]) for id_ in metadata}
        values = ((to_json(pairs), id_) for id_, pairs in metadata.items())
        self._db.for_each(f"UPDATE {table} SET metadata = ? WHERE id = ?", values)
        return before

    def text(self, document: int) -> str:
        return self._db.row("SELECT text FROM document WHERE id = ?", document)[0]

    def originals(self) -> dict[int, bytes | None]:
        """The digest of each document's text before any correction, where that is known."""
        return dict(self._db.rows("SELECT id, original FROM document"))

    def set_origin(self, document: int, original: bytes | None, fields: str) -> Row:
        """Gives the two as they were."""
        before = self._db.row("SELECT original, fields FROM document WHERE id = ?", document)
        statement = "UPDATE document SET original = ?, fields = ? WHERE id = ?"
        self._db.rows(statement, original, fields, document)
        return before

    def row(self, sentence: int) -> Row:
        return self._db.row("SELECT * FROM sentence WHERE id = ?", sentence)[2:]

    def sentence(self, sentence: int) -> Sentence:
        with explained(self._db.path):
            return sentence_of(self.row(sentence))

    def update(self, sentence: int, row: Row) -> None:
        """Give a sentence all that a row of the same wording holds, but for its place."""
        self._db.rows(
            "UPDATE sentence SET (digest, text, tokens, corpus_id, instances, fields, metadata) = "
            "(?, ?, ?, ?, ?, ?, ?) WHERE id = ?",
            *(*row[3:], sentence),
        )

    def _tokens(self, sentences: Iterable[int]) -> list[tuple[int, int, list[StoredToken]]]:
        found = self._db.rows(
            "SELECT id, start, tokens FROM sentence WHERE id IN (SELECT value FROM json_each(?))",
            to_json(list(sentences)),
        )
        with explained(self._db.path):
            return [(id_, start, _TOKENS.decode(tokens)) for id_, start, tokens in found]

    def tokens(self, sentences: Iterable[int]) -> dict[int, list[StoredToken]]:
        return {id_: tokens for id_, _, tokens in self._tokens(sentences)}

    def token_spans(self, sentences: Iterable[int]) -> dict[int, list[tuple[int, int]]]:
        """Where the tokens of many sentences lie in their documents."""
        return {
            id_: [(start + a, start + b) for _, a, b, _ in tokens]
            for id_, start, tokens in self._tokens(sentences)
        }

    def add_sentences(
        self, document: int, sentences: Sequence[Row], ids: Sequence[int | None]
    ) -> list[int]:
        """Store sentences under the ids given, or under new ones in place of None."""
        query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'sentence'"
        last = self._db.row(query)[0]
        given = [id_ or last + number for number, id_ in enumerate(ids, 1)]
        self._db.for_each(
            "INSERT INTO sentence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            ((id_, document, *row) for id_, row in zip(given, sentences, strict=True)),
        )
        return given

    def remove_sentences(self, sentences: Iterable[int]) -> None:
        self._db.for_each("DELETE FROM sentence WHERE id = ?", zip(sentences))

    def replace_text(self, document: int, start: int, end: int, text: str) -> str:
        """Change a stretch that no stored sentence overlaps. Gives what was there."""
        whole = self.text(document)
        changed = whole[:start] + text + whole[end:]
        self._db.rows("UPDATE document SET text = ? WHERE id = ?", changed, document)
        self._db.rows(
            "UPDATE sentence SET start = start + ?1, stop = stop + ?1 "
            "WHERE document = ?2 AND start >= ?3 AND ?1",
            *(len(changed) - len(whole), document, end),
        )
        return whole[start:end]

    def rename(self, document: int, name: str) -> None:
        self._db.rows("UPDATE document SET name = ? WHERE id = ?", name, document)

    def positions(self) -> dict[int, int]:
        return dict(self._db.rows("SELECT id, position FROM document"))

    def place(self, positions: dict[int, int]) -> None:
        self._db.for_each("UPDATE document SET position = ?2 WHERE id = ?1", positions.items())
