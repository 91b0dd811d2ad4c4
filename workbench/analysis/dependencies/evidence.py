"""The encoder's output, leaning towards some arcs that there is other evidence for."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from workbench.analysis.ud_rules import nearest_relation
from workbench.neural.output import EncoderOutput

Evidence = tuple[tuple[int, int, str], ...]
"""Arcs, each as its dependent, head and relation."""


class MixedOutput(EncoderOutput):
    """A mixture of the encoder's probabilities with certainty about the given arcs."""

    def __init__(self, encoded: EncoderOutput, evidence: Evidence, weight: float) -> None:
        super().__init__(encoded.outputs, encoded.scorers)
        self._encoded, self._evidence, self._weight = encoded, evidence, weight

    def _mixed(self, scores: np.ndarray, choice: int) -> np.ndarray:
        mixed = scores + np.log1p(-self._weight)
        mixed[..., choice] = np.logaddexp(mixed[..., choice], np.log(self._weight))
        return mixed

    @cached_property
    def heads(self) -> np.ndarray:
        heads = self._encoded.heads.copy()
        for token, head, _ in self._evidence:
            heads[token - 1] = self._mixed(heads[token - 1], head)
        return heads

    def relations(self, dependents: ArrayLike, heads: ArrayLike) -> np.ndarray:
        scores, names = self._encoded.relations(dependents, heads), self.relation_names
        for token, head, relation in self._evidence:
            here = (np.asarray(dependents) == token) & (np.asarray(heads) == head)
            if known := nearest_relation(relation, names):
                scores[here] = self._mixed(scores[here], names.index(known))
        return scores

    def part(self, start: int, stop: int) -> EncoderOutput:
        inside = tuple(
            (token - start, head - start if start < head <= stop else 0, relation)
            for token, head, relation in self._evidence
            if start < token <= stop and (start < head <= stop or not head)
        )
        return MixedOutput(self._encoded.part(start, stop), inside, self._weight)
