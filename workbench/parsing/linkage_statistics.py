"""A forest's valid linkages: the best ones, how many there are, and how many have each link.

A small forest is listed whole. A large one is estimated from seeded draws: uniform ones for counts,
and ones by the ranker's softmax for the probability that lies outside the best few linkages.
"""

import math
from functools import cached_property

import numpy as np

from workbench.parsing.dictionary import Dictionary
from workbench.parsing.forests import ForestLevel
from workbench.parsing.kernels.arrays import LinkageBatch
from workbench.parsing.kernels.inside_outside import regrets
from workbench.parsing.kernels.k_best import STUCK, list_best
from workbench.parsing.kernels.sampling import draw
from workbench.parsing.kernels.tallying import sum_links
from workbench.parsing.weighted_forest import WeightedForest

MOST_LISTED = 2000
"""The most derivations of a forest that is counted exactly."""
COUNT_DRAWS, COUNT_TRIES = 256, 2048
_P_DRAWS, _P_TRIES = 100, 400
_HEAD = 8
_THOROUGH, _PATIENCE, _LATER_PATIENCE, _MOST_EXCLUSIONS = 30, 2000, 200, 20


class LinkageStatistics:
    """A forest's k best linkages, counts and link marginals: exact, or by sampling."""

    def __init__(
        self,
        dictionary: Dictionary,
        level: ForestLevel,
        weights: WeightedForest,
        rejected: np.ndarray,
    ) -> None:
        self._dictionary, self._level, self._weights = dictionary, level, weights
        self._rejected = rejected
        self._words = len(weights.heads)
        numbers = weights.numbers()
        derivations = float(numbers[-1])
        self.exact = derivations <= MOST_LISTED
        self.error = 0.0
        """The standard error of `count`."""
        if self.exact:
            whole = int(derivations)
            self._listed = self._list(weights.regret, rejected, whole, whole, whole)[1]
            self.by_count = self._listed, np.ones(len(self._listed.key))
            """Linkages, with how many each stands for."""
            self.count = len(self._listed.key)
        else:
            self._estimate(numbers)

    def _estimate(self, numbers: np.ndarray) -> None:
        derivations, alike = float(numbers[-1]), np.zeros(len(self._weights.items))
        self._drawn, tries = self._draw(numbers, alike, COUNT_DRAWS, COUNT_TRIES)
        self._listed, self._asked = self._search(_HEAD), _HEAD
        self._head = self._listed
        kept = self._drawn.value * self._outside(self._drawn, self._rejected)
        self.by_count = self._drawn, kept * (derivations / tries)
        mean, square = kept.sum() / tries, kept @ kept / tries
        self.count = max(round(mean * derivations), len(self._listed.key))
        self.error = derivations * float(np.sqrt(max(square - mean**2, 1 / tries) / tries))
        if len(self._listed.key) > mean * derivations:
            self.by_count = self._listed, np.ones(self.count)

    def best(self, top: int) -> tuple[np.ndarray, list[float]]:
        """The items of up to `top` linkages, and what each loses against the best derivation."""
        if not self.exact and top > self._asked == len(self._listed.key):
            self._asked = max(top, 2 * self._asked)
            self._listed = self._search(self._asked)
        return self._listed.items[:top], self._listed.value[:top].tolist()

    @cached_property
    def by_p(self) -> tuple[LinkageBatch, np.ndarray]:
        """Linkages, with probabilities that add up to 1."""
        batch = self._listed if self.exact else self._head
        least = batch.value[0]
        mass = np.exp(least - batch.value)
        if not self.exact:
            weights = self._weights
            drawn, tries = self._draw(weights.masses, weights.items, _P_DRAWS, _P_TRIES)
            kept = drawn.value * self._outside(drawn, np.concatenate([batch.key, self._rejected]))
            mass = np.concatenate(
                [mass, kept * np.exp(min(least, 50)) * weights.masses[-1] / tries]
            )
            batch = _joined([batch, drawn])
        return batch, mass / mass.sum()

    def p(self, loss: float) -> float:
        batch, p = self.by_p
        return min(float(p[0]) * math.exp(min(batch.value[0] - loss, 0)), 1.0)

    def link_sums(self, weighted: tuple[LinkageBatch, np.ndarray]) -> np.ndarray:
        return sum_links(self._level.forest, weighted[0].items, weighted[1])

    def _search(self, wanted: int) -> LinkageBatch:
        """Lists linkages best first, and leaves out a link whenever it keeps breaking a rule.

        If that runs dry, the valid linkages that were drawn at random make up the number.
        """
        weights, forest = self._weights, self._level.forest
        scores, best, regret = weights.items, weights.best, weights.regret
        batches, seen = [], self._rejected
        for excluded in range(_MOST_EXCLUSIONS):
            patience = _LATER_PATIENCE if excluded else _PATIENCE
            outcome, batch, violations = self._list(regret, seen, wanted, _THOROUGH, patience)
            batches.append(batch._replace(value=batch.value + (weights.best - best)))
            wanted -= len(batch.key)
            if not wanted:
                return _joined(batches)
            seen = np.concatenate([seen, batch.key])
            for link in np.argsort(-violations, kind="stable")[: np.count_nonzero(violations)]:
                without = scores.copy()
                without[len(forest.disjuncts) :][forest.joints[:, 0] == link] = -np.inf
                best, regret = regrets(forest, without)
                if outcome == STUCK and best > -np.inf:
                    scores = without
                    break
            else:
                break
        drawn = self._drawn
        made = np.logical_and.accumulate(drawn.items >= 0, axis=1)
        losses = weights.best - (weights.items[drawn.items * made] * made).sum(axis=1)
        order = np.argsort(losses, kind="stable")
        order = order[np.sort(np.unique(drawn.key[order], return_index=True)[1])]
        order = order[self._outside(drawn, seen)[order]][:wanted]
        return _joined(
            [*batches, LinkageBatch(*(rows[order] for rows in drawn._replace(value=losses)))]
        )

    def _list(
        self, regret: np.ndarray, skipped: np.ndarray, wanted: int, thorough: int, patience: int
    ) -> tuple[int, LinkageBatch, np.ndarray]:
        weights = self._weights
        outcome, batch, violations = list_best(
            self._dictionary.rules, self._level.forest, regret, weights.tags, weights.keys, skipped,
            self._words, wanted, thorough, patience,
        )  # fmt: skip
        return outcome, LinkageBatch(*batch), violations

    def _draw(
        self, running: np.ndarray, scores: np.ndarray, wanted: int, most: int
    ) -> tuple[LinkageBatch, int]:
        dictionary, level, weights = self._dictionary, self._level, self._weights
        batch, tries = draw(
            dictionary.connectors, dictionary.rules, *level.pruned, level.forest, running, scores,
            weights.tags, weights.keys, wanted, most,
        )  # fmt: skip
        return LinkageBatch(*batch), tries

    @staticmethod
    def _outside(batch: LinkageBatch, keys: np.ndarray) -> np.ndarray:
        return (batch.key[:, None] != keys).all(axis=1)


def _joined(batches: list[LinkageBatch]) -> LinkageBatch:
    return (
        LinkageBatch(*map(np.concatenate, zip(*batches, strict=True)))
        if batches[1:]
        else batches[0]
    )
