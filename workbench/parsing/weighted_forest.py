"""A forest with a ranker's scores on it."""

from functools import cached_property

import numpy as np

from workbench.model.tags import UPOS
from workbench.parsing.constraints import LinkConstraints
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.forests import ForestLevel
from workbench.parsing.grammar.notation import COST_UNIT
from workbench.parsing.kernels.inside_outside import (
    inside,
    link_keys,
    marginals,
    regrets,
    score_items,
)
from workbench.parsing.scores import Scores
from workbench.parsing.words import ParserWord

_WORST = -1e4
"""Scores are held above this, as a ranker orders linkages and never rules one out."""


class WeightedForest:
    """A packed forest with a score on each item, and its Viterbi and inside values."""

    def __init__(
        self,
        dictionary: Dictionary,
        words: list[ParserWord],
        constraints: LinkConstraints,
        level: ForestLevel,
        scores: Scores,
    ) -> None:
        self.forest = forest = level.forest
        self.heads = constraints.heads
        self._tokens = np.array(self.heads)
        self.keys = link_keys(forest.links, len(words) + 1)
        link_scores = np.zeros(len(forest.links))
        if scores.links:
            link_scores[self.keys != 0] = np.maximum(scores.links(*self.reported_links()), _WORST)

        # A linked word scores what it gains over being unlinked. The constant makes up the rest.
        tag_scores = np.zeros((len(words) + 2, len(UPOS)))
        self.constant = 0.0
        if scores.tags is not None or scores.unlinked is not None:
            unlinked = np.zeros(len(words))
            if scores.tags is not None:
                tag_scores[1:-1] = np.maximum(scores.tags[self._tokens[1:-1] - 1], _WORST)
                allowed = constraints.tags[1:-1, None] >> np.arange(len(UPOS)) & 1
                unlinked += np.where(allowed, tag_scores[1:-1], _WORST).max(axis=1)
            if scores.unlinked is not None:
                each = np.maximum(scores.unlinked[: words[-1].last], _WORST)
                unlinked += np.add.reduceat(each, [word.first - 1 for word in words])
            tag_scores[1:-1] -= unlinked[:, None]
            self.constant = float(unlinked.sum())

        self.items, self.readings, self.tags = score_items(
            dictionary.tag_rules, level.pruned.disjuncts, forest, constraints.tags, tag_scores,
            link_scores, scores.cost_weight / COST_UNIT, float(scores.length_weight),
        )  # fmt: skip
        self.best, self.regret = regrets(forest, self.items)

    def reported_links(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The left tokens, right tokens and labels of the links that have a key."""
        links = self.forest.links[self.keys != 0]
        ends = self._tokens[links[:, :2]]
        return ends[:, 0], ends[:, 1], links[:, 2]

    def numbers(self) -> np.ndarray:
        return inside(self.forest, self.regret, True)

    @cached_property
    def masses(self) -> np.ndarray:
        return inside(self.forest, self.regret, False)

    def fractions(self) -> tuple[np.ndarray, np.ndarray]:
        """The probability of each disjunct, and of each link, before post-processing."""
        forest = self.forest
        disjuncts, joints = np.split(marginals(forest, self.masses), [len(forest.disjuncts)])
        return disjuncts, np.bincount(forest.joints[:, 0], joints, len(forest.links))
