"""The decisions of a project file."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from workbench.model.decisions import KIND_NAMES, Decision, SenseDecision, Signed
from workbench.storage.database import Database, Row, explained, to_json

_DECODERS = {name: msgspec.json.Decoder(kind) for kind, name in KIND_NAMES.items()}
_SELECT = "SELECT sentence, kind, body, annotator, time, standing FROM decision"

Placed = tuple[int, Signed]
"""A decision with the id of its sentence."""


def decision_row(sentence: int, signed: Signed) -> Row:
    decision = signed.decision
    lemma = decision.lemma if isinstance(decision, SenseDecision) else None
    what = decision.subject, KIND_NAMES[type(decision)], to_json(decision), lemma
    return sentence, *what, signed.annotator, signed.time, signed.standing


def lemmas_of(rows: Iterable[Row]) -> set[str]:
    return {row[4] for row in rows if row[4] is not None}


def _placed(sentence: int, kind: str, body: str, who: str, time: str, standing: Any) -> Placed:
    if kind not in _DECODERS:
        raise msgspec.DecodeError(f"a decision is of the unknown kind {kind!r}")
    return sentence, Signed(_DECODERS[kind].decode(body), who, time, bool(standing))


def placed_of(row: Row) -> Placed:
    """The inverse of `decision_row`."""
    return _placed(row[0], *row[2:4], *row[5:])


class DecisionTable:
    """Reads and writes the project file's table of decisions."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def _where(self, condition: str, *values: object) -> list[Placed]:
        found = self._db.rows(f"{_SELECT} WHERE {condition}", *values)
        with explained(self._db.path):
            return [_placed(*row) for row in found]

    def of(self, sentence: int) -> list[Signed]:
        """Every annotator's decisions on a sentence, oldest first."""
        return [s for _, s in self._where("sentence = ? ORDER BY time, subject", sentence)]

    def on(self, sentence: int, subject: str) -> list[Signed]:
        return [s for _, s in self._where("sentence = ? AND subject = ?", sentence, subject)]

    def by(self, annotator: str) -> list[Placed]:
        return self._where("annotator = ? ORDER BY sentence, time, subject", annotator)

    def lapsed(self) -> list[Placed]:
        return self._where("kind = 'lapsed' AND standing")

    def senses(self) -> list[Placed]:
        """Every annotator's sense decisions, in force or not."""
        return self._where("kind = 'sense' ORDER BY sentence, subject")

    def senses_of(self, lemma: str, limit: int = -1) -> list[Placed]:
        """The sense decisions in force on a lemma, latest first."""
        return self._where("lemma = ? AND standing ORDER BY time DESC LIMIT ?", lemma, limit)

    def tagged(self, lemma: str) -> list[tuple[int, tuple[int, ...]]]:
        """Where those decisions are: sentence ids and tokens."""
        query = "SELECT sentence, subject FROM decision WHERE lemma = ? AND standing"
        return [(s, SenseDecision.tokens_of(subject)) for s, subject in self._db.rows(query, lemma)]

    def in_force(self, subjects: Sequence[tuple[int, str]]) -> dict[tuple[int, str], Decision]:
        """The decisions in force on many subjects of many sentences."""
        found = self._where(
            "standing AND (sentence, subject) IN (SELECT json_extract(value, '$[0]'), "
            "json_extract(value, '$[1]') FROM json_each(?))",
            to_json(subjects),
        )
        return {(sentence, s.decision.subject): s.decision for sentence, s in found}

    def tagged_lemmas(self) -> set[str]:
        query = "SELECT DISTINCT lemma FROM decision WHERE lemma IS NOT NULL AND standing"
        return {row[0] for row in self._db.rows(query)}

    def counts(self) -> dict[int, tuple[int, int]]:
        """For each sentence that has decisions: how many, and how many senses are in force."""
        found = self._db.rows(
            "SELECT sentence, count(*), sum(kind = 'sense' AND standing) "
            "FROM decision GROUP BY sentence"
        )
        return {sentence: (total, senses) for sentence, total, senses in found}

    def annotators(self) -> list[str]:
        query = "SELECT DISTINCT annotator FROM decision ORDER BY 1"
        return [row[0] for row in self._db.rows(query)]

    def put(self, decisions: Iterable[Placed]) -> None:
        self.put_rows(decision_row(*placed) for placed in decisions)

    def put_rows(self, rows: Iterable[Row]) -> None:
        self._db.for_each("INSERT OR REPLACE INTO decision VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    def drop(self, subjects: Iterable[tuple[int, str]]) -> None:
        """Delete every annotator's decision on these subjects of these sentences."""
        self._db.for_each("DELETE FROM decision WHERE sentence = ? AND subject = ?", subjects)
