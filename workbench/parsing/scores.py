"""What a ranker adds to the forest. A linkage's score is the sum of its parts' scores."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

LinkScores = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""Gives one score a link, from the left tokens, the right tokens and the labels.

Token 0 is the left wall. A label is an index into `Parser.labels`, and `Parser.label_classes` maps
it to a ranker's own classes. It is called once a forest, with the forest's distinct links.
"""


class Verifier(Protocol):
    """Judges single links. Unlike a forest's marginals, it can find all of a word's links wrong."""

    def judge(self, left: np.ndarray, right: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """Two rows of probabilities: that each link is right, and that the tree joins its words."""

    def plausible(self, tokens: Sequence[int], least: float) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of indexes into `tokens`, and for each a mask of the labels so probable."""

    def dependents(self, tokens: Collection[int]) -> set[int]:
        """The tokens that the model attaches to these."""


@dataclass(frozen=True, slots=True, eq=False)
class Scores:
    """A ranker's log-linear scores. Probabilities are the softmax of the linkages' sums."""

    tags: np.ndarray | None = None
    """Tokens by UPOS, as log-probabilities. A disjunct scores the best tag that it allows."""
    unlinked: np.ndarray | None = None
    """Each token's score for being left unlinked, on top of its best tag's."""
    links: LinkScores | None = None
    cost_weight: float = 1.0
    """Taken off for each unit of the dictionary's cost."""
    length_weight: float = 1e-6
    """Taken off for each word that a link spans. The default only breaks ties."""
    verifier: Verifier | None = None
    """With one, a linkage with unlinked words or fragments may come before the grammar's best."""


class Marginals(NamedTuple):
    """What training a ranker needs, over a forest's derivations before post-processing."""

    left: np.ndarray
    right: np.ndarray
    label: np.ndarray
    p: np.ndarray
    """The probability of each of the forest's distinct links."""
    cost: float
    """The expected cost in the dictionary."""
    log_total: float
    """The log partition function: the log-sum-exp of the derivations' scores."""
