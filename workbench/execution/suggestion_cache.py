"""A project's result store, with summaries for the sentence list."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import chain
from operator import attrgetter
from typing import NamedTuple, get_args

import msgspec

from workbench.data.folders import suggestions_folder
from workbench.execution.encoding import decode, decode_targets, encode
from workbench.execution.store import ResultStore, delete_store
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision
from workbench.model.tagging import Summary, summarise
from workbench.model.trees import Layers

INPUTS_BYTES = 16
WITHOUT_PARSE = b"."
"""Follows the inputs of an analysis that has senses and a tree, and may lack the links."""

_FIELDS = attrgetter(*(field.name for field in fields(Summary)))
_PAGE = 500
"""In sentences, so that a page takes the window a few milliseconds."""


class Packed(NamedTuple):
    """A sentence's encoded analysis with its index entries, as a worker makes them."""

    analysis: bytes
    summaries: bytes
    """One for each choice of layers."""
    lemmas: set[str]
    """Of its targets."""


def pack(analysis: Analysis, decisions: Sequence[Decision]) -> Packed:
    summaries = {layers: summarise(analysis, decisions, layers) for layers in get_args(Layers)}
    return Packed(
        encode([[analysis]]),
        msgspec.msgpack.encode({k: _FIELDS(summary) for k, summary in summaries.items()}),
        {target.lemma for target in analysis.targets or ()},
    )


def unpack(packed: Packed) -> Analysis:
    return decode(packed.analysis)[0][0]


def _owner(project_id: str) -> str:
    # The id comes from the project file, so it must not be trusted as a file name.
    return hashlib.blake2b(project_id.encode(), digest_size=16).hexdigest()


def forget_suggestions(project_id: str) -> None:
    for path in suggestions_folder().glob(f"{_owner(project_id)}-*.db"):
        delete_store(path)


class SuggestionCache(ResultStore):
    """A result for each sentence, with its summary and an inverted index of its lemmas."""

    tables = """
    CREATE TABLE IF NOT EXISTS sentence (id INTEGER PRIMARY KEY, summary);
    CREATE TABLE IF NOT EXISTS posting (lemma TEXT, id INTEGER, PRIMARY KEY (lemma, id))
        WITHOUT ROWID;
    """

    def __init__(self, project_id: str, fingerprint: bytes) -> None:
        """Each `fingerprint`, of the code, the data and the model, has a file of its own."""
        super().__init__(suggestions_folder() / f"{_owner(project_id)}-{fingerprint.hex()}.db")

    def analysis(self, inputs: bytes) -> Analysis | None:
        return found[0][0] if (found := self.get(inputs)) else None

    def summary(self, inputs: bytes, layers: Layers = "both") -> Summary | None:
        query = "SELECT summary FROM result JOIN sentence USING (id) WHERE key = ?"
        found = self._read(lambda row: Summary(*msgspec.msgpack.decode(row)[layers]), query, inputs)
        return next(iter(found), None)

    def target(self, inputs: bytes, token: int) -> Target | None:
        """The target that starts at a token."""
        query = "SELECT body, ? FROM result WHERE key = ?"
        return next(chain(*self._read(decode_targets, query, token, inputs)), None)

    def any_analysis(self, inputs: bytes) -> Analysis | None:
        """The whole analysis, or else the one without links."""
        return self.analysis(inputs) or self.analysis(inputs + WITHOUT_PARSE)

    def any_target(self, inputs: bytes, token: int) -> Target | None:
        return self.target(inputs, token) or self.target(inputs + WITHOUT_PARSE, token)

    def users(self, lemma: str) -> Iterator[list[bytes]]:
        """The inputs of the sentences in which a lemma is a target, a few at a time."""
        query = (
            "SELECT key FROM posting JOIN result USING (id) WHERE lemma = ? AND id > ? AND id <= ?"
        )
        for first in range(0, self.last_id(), _PAGE):
            keys = self._read(bytes, query, lemma, first, first + _PAGE)
            yield [key[:INPUTS_BYTES] for key in keys]

    def _drop(self, inputs: bytes) -> None:
        query = "DELETE FROM result WHERE key = ? RETURNING id, body"
        for id_, body in self._db.execute(query, (inputs,)).fetchall():
            self._db.execute("DELETE FROM sentence WHERE id = ?", (id_,))
            lemmas = ((target.lemma, id_) for target in decode_targets(body))
            self._db.executemany("DELETE FROM posting WHERE lemma = ? AND id = ?", lemmas)

    def store(self, results: Iterable[tuple[bytes, Packed]]) -> None:
        """A whole analysis takes the place of the one without links."""
        results = list(results)

        def transaction() -> None:
            for inputs, packed in results:
                id_ = self._insert(inputs, packed.analysis)
                self._drop(inputs + WITHOUT_PARSE)
                self._db.execute("REPLACE INTO sentence VALUES (?, ?)", (id_, packed.summaries))
                self._db.executemany(f"REPLACE INTO posting VALUES (?, {id_})", zip(packed.lemmas))

        self._write(transaction)
