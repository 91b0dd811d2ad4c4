"""A project's result store, indexed for the sentence list and the concordance."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from itertools import chain
from typing import NamedTuple, TypeVar

import msgspec

from workbench.data.folders import suggestions_folder
from workbench.execution.encoding import decode, decode_targets, encode
from workbench.execution.store import ResultStore, delete_store
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision
from workbench.model.tagging import Summary, summarise
from workbench.model.trees import Layers

WITHOUT_PARSE = b"."
"""Follows the inputs of an analysis that has senses and a tree, and may lack the links."""

_PAGE = 500
_DECODED_PAGE = 100
"""In sentences, so that a page takes the window a few milliseconds."""
_USES = "FROM posting JOIN result USING (id) WHERE lemma = ?"

_Found = TypeVar("_Found")


class Packed(NamedTuple):
    """A sentence's encoded analysis with its index entries, as a worker makes them."""

    analysis: bytes
    summary: bytes
    words: str
    """A line for each token: its lemma in lower case and its tag, each after a tab."""
    targets: list[tuple[str, int]]
    """The lemma and first token of each."""


def pack(analysis: Analysis, decisions: Sequence[Decision], layers: Layers = "both") -> Packed:
    words = zip(analysis.lemmas, analysis.tags, strict=True)
    return Packed(
        encode([[analysis]]),
        msgspec.msgpack.encode(astuple(summarise(analysis, decisions, layers))),
        "".join(f"\t{'_'.join(lemma.lower().split())}\t{tag}\n" for lemma, tag in words),
        [(target.lemma, target.tokens[0]) for target in analysis.targets or ()],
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
    CREATE TABLE IF NOT EXISTS sentence (id INTEGER PRIMARY KEY, inputs UNIQUE, summary, words);
    CREATE TABLE IF NOT EXISTS posting (lemma TEXT, id INTEGER, token INTEGER,
        PRIMARY KEY (lemma, id, token)) WITHOUT ROWID;
    """

    def __init__(self, project_id: str, fingerprint: bytes) -> None:
        """Each `fingerprint`, of the code, the data and the model, has a file of its own."""
        super().__init__(suggestions_folder() / f"{_owner(project_id)}-{fingerprint.hex()}.db")

    def analysis(self, inputs: bytes) -> Analysis | None:
        return found[0][0] if (found := self.get(inputs)) else None

    def summary(self, inputs: bytes) -> Summary | None:
        query = "SELECT summary FROM sentence WHERE inputs = ?"
        found = self._read(lambda row: Summary(*msgspec.msgpack.decode(row)), query, inputs)
        return next(iter(found), None)

    def target(self, inputs: bytes, token: int) -> Target | None:
        """The target that starts at a token."""
        query = "SELECT body, ? FROM result WHERE key = ?"
        return next(chain(*self._read(decode_targets, query, token, inputs)), None)

    def _pages(
        self, make: Callable[..., _Found], query: str, value: str, size: int = _PAGE
    ) -> Iterator[list[_Found]]:
        """A search's results, for a few sentences at a time."""
        for last in self._read(int, "SELECT coalesce(max(id), 0) FROM sentence"):
            for first in range(0, last, size):
                page = f"{query} AND id > {first} AND id <= {first + size}"
                yield self._read(make, page, value)

    def uses(self, lemma: str) -> Iterator[list[tuple[bytes, Target]]]:
        """A lemma's targets with their sentences' inputs. Stale ones are among them."""

        def found(inputs: bytes, body: bytes, token: int) -> list[tuple[bytes, Target]]:
            return [(inputs, t) for t in decode_targets(body, token) if t.lemma == lemma]

        pages = self._pages(found, f"SELECT key, body, token {_USES}", lemma, _DECODED_PAGE)
        return (list(chain.from_iterable(page)) for page in pages)

    def users(self, lemma: str) -> Iterator[list[bytes]]:
        """The inputs alone, of the sentences in which a lemma is a target."""
        return self._pages(bytes, f"SELECT DISTINCT key {_USES}", lemma)

    def words(self, part: str = "") -> Iterator[list[tuple[bytes, str]]]:
        """The inputs and `Packed.words` of the sentences in whose words `part` stands."""
        query = "SELECT inputs, words FROM sentence WHERE instr(words, ?)"
        return self._pages(lambda *row: row, query, part)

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
                row = id_, inputs, packed.summary, packed.words
                self._db.execute("REPLACE INTO sentence VALUES (?, ?, ?, ?)", row)
                self._db.executemany(f"REPLACE INTO posting VALUES (?, {id_}, ?)", packed.targets)

        self._write(transaction)
