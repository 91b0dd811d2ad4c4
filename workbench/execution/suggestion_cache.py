"""Analyses by the hash of their inputs, so that reopening a project does not analyse it again.

They live in the cache, a file for each project and tagger. Losing or damaging one loses no work.
"""

import hashlib
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from workbench.data.folders import suggestions_folder
from workbench.model.analysis import Analysis, Target
from workbench.model.decisions import Decision
from workbench.model.tagging import Summary, summarise

_KEPT_SECONDS = 90 * 24 * 3600
_KEPT_PER_PROJECT = 3
_PAGE = 500
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS sentence (id INTEGER PRIMARY KEY, inputs UNIQUE, summary, words);
CREATE TABLE IF NOT EXISTS analysis (sentence INTEGER PRIMARY KEY, body);
CREATE TABLE IF NOT EXISTS target (sentence INTEGER, token INTEGER, lemma TEXT, body);
CREATE INDEX IF NOT EXISTS target_sentence ON target (sentence, token);
CREATE INDEX IF NOT EXISTS target_lemma ON target (lemma, sentence);
"""
_TARGETS = "FROM target JOIN sentence ON id = sentence"
_ANALYSIS = msgspec.json.Decoder(Analysis)  # MessagePack could not hold a count past 2**64.
_SUMMARY = msgspec.msgpack.Decoder(Summary)
_TARGET = msgspec.msgpack.Decoder(Target)

_Found = TypeVar("_Found")


class Packed(NamedTuple):
    """An analysis as it travels from a worker and lies in the cache.

    The targets are apart, so that a lemma's uses can be read without their sentences.
    """

    summary: bytes
    words: str
    """A line for each token: its lemma in lower case and its tag, each after a tab."""
    analysis: bytes
    targets: list[tuple[int, str, bytes]]


def pack(analysis: Analysis, decisions: Sequence[Decision]) -> Packed:
    encode = msgspec.msgpack.encode
    words = zip(analysis.lemmas, analysis.tags, strict=True)
    return Packed(
        encode(summarise(analysis, decisions)),
        "".join(f"\t{'_'.join(lemma.lower().split())}\t{tag}\n" for lemma, tag in words),
        msgspec.json.encode(replace(analysis, targets=())),
        [(target.tokens[0], target.lemma, encode(target)) for target in analysis.targets or ()],
    )


def _unpack(analysis: bytes, targets: Iterable[bytes]) -> Analysis:
    return replace(_ANALYSIS.decode(analysis), targets=tuple(map(_TARGET.decode, targets)))


def unpack(packed: Packed) -> Analysis:
    return _unpack(packed.analysis, (body for _, _, body in packed.targets))


def _stem(project_id: str) -> str:
    # The id comes from the project file, so it must not be trusted as a file name.
    return hashlib.blake2b(project_id.encode(), digest_size=16).hexdigest()


def forget_suggestions(project_id: str) -> None:
    for path in suggestions_folder().glob(f"{_stem(project_id)}-*.db"):
        _delete(path)


def _prune(stem: str) -> None:
    """Delete caches that are long unused, and all but a project's latest few."""
    used = {path: path.stat().st_mtime for path in suggestions_folder().glob("*.db")}
    own = sorted((path for path in used if path.name.startswith(stem)), key=used.__getitem__)
    idle = [path for path in used if used[path] < time.time() - _KEPT_SECONDS]
    for path in own[:-_KEPT_PER_PROJECT] + idle:
        _delete(path)


def _delete(path: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            Path(f"{path}{suffix}").unlink()


def _connect(path: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(path)
    try:
        connection.executescript(_SCHEMA)
    except sqlite3.DatabaseError:
        connection.close()
        raise
    return connection


def _in_place_of(path: Path) -> sqlite3.Connection:
    """A cache in memory, for a file that is closed, as Windows demands. It is made anew later."""
    _delete(path)
    return _connect(":memory:")


class SuggestionCache:
    def __init__(self, project_id: str, fingerprint: bytes) -> None:
        """Each `fingerprint`, of the code, the data and the model, has a file of its own."""
        self._path = suggestions_folder() / f"{_stem(project_id)}-{fingerprint.hex()}.db"
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._path.touch()
            with suppress(OSError):  # Another process may be pruning too.
                _prune(_stem(project_id))
            self._db = _connect(self._path)
        except (sqlite3.DatabaseError, OSError):
            self._db = _in_place_of(self._path)
        self.lost = False
        """Whether it has proved damaged, and been emptied, since this was last set false."""

    def _start_afresh(self) -> None:
        self._db.close()
        self._db, self.lost = _in_place_of(self._path), True

    def close(self) -> None:
        self._db.close()

    def _read(self, make: Callable[..., _Found], query: str, *values: object) -> list[_Found]:
        try:
            return [make(*row) for row in self._db.execute(query, values).fetchall()]
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError, TypeError):
            self._start_afresh()
            return []

    def analysis(self, inputs: bytes) -> Analysis | None:
        def make(sentence: int, body: bytes) -> Analysis:
            query = "SELECT body FROM target WHERE sentence = ? ORDER BY token"
            return _unpack(body, (row[0] for row in self._db.execute(query, (sentence,))))

        query = "SELECT id, body FROM analysis JOIN sentence ON id = sentence WHERE inputs = ?"
        return next(iter(self._read(make, query, inputs)), None)

    def summary(self, inputs: bytes) -> Summary | None:
        query = "SELECT summary FROM sentence WHERE inputs = ?"
        return next(iter(self._read(_SUMMARY.decode, query, inputs)), None)

    def target(self, inputs: bytes, token: int) -> Target | None:
        """The target that starts at a token."""
        query = f"SELECT body {_TARGETS} WHERE inputs = ? AND token = ?"
        return next(iter(self._read(_TARGET.decode, query, inputs, token)), None)

    def _pages(
        self, make: Callable[..., _Found], query: str, *values: object
    ) -> Iterator[list[_Found]]:
        """A search's results, for a few sentences at a time."""
        for last in self._read(int, "SELECT coalesce(max(id), 0) FROM sentence"):
            for first in range(0, last, _PAGE):
                page = f"{query} AND id > {first} AND id <= {first + _PAGE}"
                yield self._read(make, page, *values)

    def uses(self, lemma: str) -> Iterator[list[tuple[bytes, Target]]]:
        """A lemma's targets with their sentences' inputs. Stale ones are among them."""
        query = f"SELECT inputs, body {_TARGETS} WHERE lemma = ?"
        return self._pages(lambda inputs, body: (inputs, _TARGET.decode(body)), query, lemma)

    def users(self, lemma: str) -> Iterator[list[bytes]]:
        """The inputs alone, of the sentences in which a lemma is a target."""
        return self._pages(bytes, f"SELECT DISTINCT inputs {_TARGETS} WHERE lemma = ?", lemma)

    def words(self, part: str = "") -> Iterator[list[tuple[bytes, str]]]:
        """The inputs and `Packed.words` of the sentences in whose words `part` stands."""
        query = "SELECT inputs, words FROM sentence WHERE instr(words, ?)"
        return self._pages(lambda *row: row, query, part)

    def store(self, results: Iterable[tuple[bytes, Packed]]) -> None:
        results = list(results)
        try:
            self._write(results)
        except sqlite3.DatabaseError:
            self._start_afresh()
            self._write(results)

    def _write(self, results: list[tuple[bytes, Packed]]) -> None:
        with self._db as db:
            for inputs, packed in results:
                ((id_,),) = db.execute(
                    "INSERT INTO sentence VALUES (NULL, ?, ?, ?) "
                    "ON CONFLICT DO UPDATE SET summary = ?2, words = ?3 RETURNING id",
                    (inputs, packed.summary, packed.words),
                ).fetchall()
                db.execute("INSERT OR REPLACE INTO analysis VALUES (?, ?)", (id_, packed.analysis))
                db.execute("DELETE FROM target WHERE sentence = ?", (id_,))
                db.executemany(f"INSERT INTO target VALUES ({id_}, ?, ?, ?)", packed.targets)
