"""Arc scorers, by rule or by model: for the arcs that a linkage allows, and for all others."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np

from workbench.analysis.dependencies.candidates import CandidateArc
from workbench.analysis.dependencies.relations import WALL, relation_types
from workbench.model.tags import UPOS

WORST = -100.0
"""No arc's score is lower, and none is above 0."""

_KINDS = {kind: index for index, kind in enumerate((*UPOS, WALL))}
_UNFIT = 30.0
_PER_WORD = 0.5


class ArcScores(Protocol):
    """A model's view of a sentence's tree. Row i is token i + 1, and head 0 is the root."""

    @property
    def heads(self) -> np.ndarray:
        """Log-probabilities, by dependent and head."""

    def relations(self, dependents: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """Log-probabilities of each relation, for pairs of token numbers."""

    @property
    def relation_names(self) -> tuple[str, ...]: ...


class RuleArcScorer:
    """Scores arcs with no model: each link's usual reading, or the nearest head that fits."""

    def __init__(self, tags: Sequence[str]) -> None:
        self._kinds = np.array([_KINDS[kind] for kind in (WALL, *tags)])

    def fallback_scores(self) -> np.ndarray:
        """Scores by dependent and head, from token 0 on."""
        places = np.arange(len(self._kinds))
        after = places[:, None] > places
        costs = _guess_table()[0][self._kinds[:, None], self._kinds, after.astype(int)]
        distances = np.abs(places[:, None] - places) * np.where(places, _PER_WORD, 0.01)
        return np.maximum(-costs - distances, WORST)

    def guess_relation(self, head: int, dependent: int) -> str:
        names = _guess_table()[1]
        return names[self._kinds[dependent], self._kinds[head], int(dependent > head)]

    def score(self, candidates: Sequence[CandidateArc]) -> list[tuple[float, str]]:
        """Each candidate's score and relation. Of two attachments, the nearer is preferred."""
        return [
            (max(-c.rank - abs(c.head - c.dependent) / 1000, WORST), c.usual) for c in candidates
        ]

    def choose_head(self, dependent: int, heads: list[int]) -> int:
        return heads[0]


class ModelArcScorer:
    """Scores arcs by the dependency scorer's log-probabilities."""

    def __init__(self, arcs: ArcScores) -> None:
        self._heads = arcs.heads
        self._relations = arcs.relations
        self._names = arcs.relation_names

    def fallback_scores(self) -> np.ndarray:
        return np.maximum(np.vstack([self._heads[:1], self._heads]), WORST)

    def guess_relation(self, head: int, dependent: int) -> str:
        relations = self._relations(np.array([dependent]), np.array([head]))[0]
        return self._names[(relations + _mask(self._names, _inner_relations())).argmax()]

    def score(self, candidates: Sequence[CandidateArc]) -> list[tuple[float, str]]:
        if not candidates:
            return []
        dependents, heads = np.array([(c.dependent, c.head) for c in candidates]).T
        relations = self._relations(dependents, heads)
        relations = relations + np.array(
            [_penalties(self._names, c.relations, c.fits) for c in candidates]
        )
        scores = np.maximum(
            self._heads[dependents - 1, heads] + relations.max(axis=1), WORST
        ).tolist()
        return [
            (score, self._names[best] if score > WORST else candidate.usual)
            for score, best, candidate in zip(
                scores, relations.argmax(axis=1), candidates, strict=True
            )
        ]

    def choose_head(self, dependent: int, heads: list[int]) -> int:
        return heads[self._heads[dependent - 1, heads].argmax()]


ArcScorer = RuleArcScorer | ModelArcScorer


@cache
def _inner_relations() -> tuple[str, ...]:
    return tuple(name for name in relation_types() if name not in ("root", "punct"))


@cache
def _mask(names: tuple[str, ...], allowed: tuple[str, ...]) -> np.ndarray:
    return np.array([0 if name in allowed else -np.inf for name in names], np.float32)


@cache
def _penalties(
    names: tuple[str, ...], allowed: tuple[str, ...], fits: tuple[str, ...]
) -> np.ndarray:
    """The link is evidence too: for the relations that fit, and most for the first of them."""
    lost = [(name not in fits) + (name not in fits[:1]) for name in names]
    return _mask(names, allowed) - np.array(lost, np.float32)


@cache
def _guess_table() -> tuple[np.ndarray, np.ndarray]:
    """The cheapest relation's cost and name, by dependent's tag, head's tag and side."""
    costs = np.full((len(_KINDS), len(_KINDS), 2), _UNFIT)
    names = np.full(costs.shape, "dep", object)
    for relation in relation_types().values():
        for dependent in relation.dependents & _KINDS.keys():
            for head in relation.heads & _KINDS.keys():
                for side, cost in enumerate((relation.guess_before, relation.guess_after)):
                    cell = _KINDS[dependent], _KINDS[head], side
                    if cost is not None and cost < costs[cell]:
                        costs[cell], names[cell] = cost, relation.name
    return costs, names
