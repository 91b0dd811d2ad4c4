"""The probabilities of arcs among all the trees that a person's decisions leave."""

from functools import cached_property

import numpy as np

from workbench.analysis.dependencies.constraints import ArcConstraints
from workbench.analysis.dependencies.scorers import ArcScores

CANDIDATES = 6
"""How many heads of each token are scored with their relations."""
_TEMPERATURE = 1.5
"""The encoder is too sure of its first choice, which would hide its second."""
_LEAST, _RULED_OUT = -16.0, -27.0
"""Log-weights near enough to the greatest that the Laplacian can be inverted."""
IMPOSSIBLE = -1e4


def tree_marginals(scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """Each arc's probability over trees with one root, by the matrix-tree theorem (Koo and others,
    2007). The arguments are by dependent from token 1 on. The result is square, from token 0 on.
    """
    scores = np.where(allowed, scores.astype(np.float64), IMPOSSIBLE * 2)
    scores = (scores - scores.max(axis=1, keepdims=True)) / _TEMPERATURE
    weights = np.exp(np.where(allowed, np.maximum(scores, _LEAST), _RULED_OUT))
    roots, arcs = weights[:, 0], weights[:, 1:]
    np.fill_diagonal(arcs, 0)
    laplacian = np.diag(arcs.sum(axis=1)) - arcs
    laplacian[:, 0] = roots
    try:
        inverse = np.linalg.inv(laplacian).T
    except np.linalg.LinAlgError:  # Decisions that leave no tree.
        inverse = np.eye(len(roots))
    marginals = np.zeros((len(roots) + 1, len(roots) + 1), np.float32)
    marginals[1:, 0] = roots * inverse[:, 0]
    inverse[:, 0] = 0
    marginals[1:, 1:] = arcs * (inverse.diagonal()[:, None] - inverse)
    marginals[1:] = marginals[1:].clip(0, 1) + 1e-12
    marginals[1:] /= marginals[1:].sum(axis=1, keepdims=True)
    return marginals


class ArcMarginals:
    """A sentence's arcs before and after the decisions, with each token's likeliest heads."""

    def __init__(self, arcs: ArcScores, constraints: ArcConstraints) -> None:
        self.arcs, self.constraints = arcs, constraints
        self.length = length = len(arcs.heads)
        self.tokens = np.arange(1, length + 1)
        self.allowed = constraints.allowed_heads(length)
        free = ArcConstraints({}, ()).allowed_heads(length) if constraints else self.allowed
        self.before = self.after = tree_marginals(arcs.heads, free)
        if constraints:
            self.after = tree_marginals(arcs.heads + self._relations_left(), self.allowed)
        self.gained = np.maximum(self.after - self.before, 0)
        self.lost = np.maximum(self.before - self.after, 0)
        # A word whose head has moved, or which has taken another's place, may need a far head.
        moved = 0.0
        if constraints:
            moved = self.before @ (self.gained + self.gained.T) + self.gained.T @ self.before
        promise = np.where(self.allowed, (self.after + 0.05 * moved)[1:], -1)
        order, places = np.argsort(-promise, axis=1, kind="stable"), np.arange(CANDIDATES)
        self.heads = order[:, np.minimum(places, length)]
        """Tokens x candidates. A short sentence is padded with a head that is not allowed."""
        self.p = self.after[self.tokens[:, None], self.heads]
        relations = self.relation_scores(self.tokens.repeat(CANDIDATES), self.heads.ravel())
        self.relations = relations.reshape(length, CANDIDATES, -1)
        """Tokens x candidates x relations, as log-probabilities."""

    def _relations_left(self) -> np.ndarray:
        """A head is the less likely for each relation to it that is rejected."""
        left = np.zeros(self.allowed.shape)
        for token, head in {(d.token, d.head) for d in self.constraints.rejected if d.relation}:
            scores = self.arcs.relations(np.array([token]), np.array([head]))[0]
            kept = scores[~self.constraints.ruled_out(token, head, self.arcs.relation_names)]
            left[token - 1, head] = np.logaddexp.reduce(kept, initial=IMPOSSIBLE)
        return left

    def relation_scores(self, tokens: np.ndarray, heads: np.ndarray) -> np.ndarray:
        """Log-probabilities among the relations that the decisions leave each arc."""
        scores, constraints = self.arcs.relations(tokens, heads), self.constraints
        decided = {(a.token, a.head) for a in constraints.fixed.values() if a.relations}
        decided |= {(d.token, d.head) for d in constraints.rejected if d.relation}
        for token, head in decided:
            if (here := (tokens == token) & (heads == head)).any():
                out = constraints.ruled_out(token, head, self.arcs.relation_names)
                left = np.where(out, IMPOSSIBLE, scores[here][0])
                scores[here] = left - np.logaddexp.reduce(left)
        return scores

    @cached_property
    def labelled(self) -> np.ndarray:
        """The probability of each candidate with each relation."""
        return self.p[..., None] * np.exp(self.relations)
