"""A reading that leans towards tags and arcs which are known by other means."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from workbench.neural.reading import Reading


class Leaning(Reading):
    def __init__(
        self,
        reading: Reading,
        tags: Mapping[int, int],
        arcs: Mapping[int, tuple[int, str]],
        trust: float,
    ) -> None:
        """By token number, tags and arcs that take the share `trust` of the probability."""
        super().__init__(reading._outputs, reading._scorers)
        self._plain, self._known, self._trust = reading, arcs, trust
        self.upos = self._mixed(reading.upos, {token - 1: tag for token, tag in tags.items()})

    def _mixed(self, scores: np.ndarray, favoured: Mapping[int, int]) -> np.ndarray:
        scores = scores.copy()
        for row, column in favoured.items():
            scores[row] += np.log(1 - self._trust)
            scores[row, column] = np.logaddexp(scores[row, column], np.log(self._trust))
        return scores

    @cached_property
    def heads(self) -> np.ndarray:
        favoured = {token - 1: head for token, (head, _) in self._known.items()}
        return self._mixed(self._plain.heads, favoured)

    def relations(self, dependents: ArrayLike, heads: ArrayLike) -> np.ndarray:
        dependents, heads = np.broadcast_arrays(dependents, heads)
        scores = self._plain.relations(dependents, heads)
        favoured = {
            row: self.relation_names.index(relation)
            for token, (head, relation) in self._known.items()
            for row in np.flatnonzero((dependents == token) & (heads == head)).tolist()
        }
        return self._mixed(scores.reshape(-1, scores.shape[-1]), favoured).reshape(scores.shape)
