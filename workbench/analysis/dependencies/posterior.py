"""Calibrated probabilities of each token's head and relation, given a person's decisions."""

import math
from collections.abc import Sequence

import numpy as np

from workbench.analysis.dependencies.constraints import ArcConstraints
from workbench.analysis.dependencies.marginals import IMPOSSIBLE, ArcMarginals
from workbench.analysis.dependencies.rescoring import Weights, arc_features, rescored
from workbench.model.analysis import RivalArc
from workbench.neural.output import EncoderOutput

RIVALS = 5
_NEGLIGIBLE = 1e-4


def possible_arcs(marginals: ArcMarginals) -> np.ndarray:
    """Which candidates with which relations the decisions leave. Only the root is `root`."""
    heads, names = marginals.heads, marginals.arcs.relation_names
    rooted = (heads == 0)[..., None] == np.array([name == "root" for name in names])
    allowed = marginals.allowed[marginals.tokens[:, None] - 1, heads, None]
    return rooted & allowed & (marginals.relations > IMPOSSIBLE / 2)


class ArcPosterior:
    """Log-probabilities by token, candidate head and relation. Row i is token i + 1."""

    def __init__(
        self,
        encoded: EncoderOutput,
        tags: Sequence[str],
        constraints: ArcConstraints,
        rescorer: Weights | None,
    ) -> None:
        self.marginals = marginals = ArcMarginals(encoded, constraints)
        self.constraints, self.names = constraints, encoded.relation_names
        self.heads = marginals.heads
        features = arc_features(marginals, encoded.upos, tags)
        scores, rest = features.base, features.rest
        if rescorer:
            scores, rest = (s / rescorer["temperature"] for s in rescored(rescorer, features))
        scores = np.where(possible_arcs(marginals), scores, IMPOSSIBLE)
        rest = np.where(marginals.allowed.sum(axis=1) > self.heads.shape[1], rest, IMPOSSIBLE)
        top = np.maximum(scores.max(axis=(1, 2)), rest)
        total = np.exp(scores - top[:, None, None]).sum(axis=(1, 2)) + np.exp(rest - top)
        self.scores = scores - (top + np.log(total))[:, None, None]

    def p(self, token: int, head: int, relation: str) -> float:
        """To three places, and 0 for an arc that is too unlikely to have been scored."""
        heads = self.heads[token - 1].tolist()
        if head not in heads or relation not in self.names:
            return 0.0
        score = self.scores[token - 1, heads.index(head), self.names.index(relation)]
        return round(math.exp(score), 3)

    def rivals(self, token: int, head: int, relation: str) -> tuple[RivalArc, ...]:
        """The likeliest arcs of a token but this one."""
        scores, found = self.scores[token - 1], []
        for at in np.argsort(-scores, axis=None, kind="stable")[: RIVALS + 1].tolist():
            candidate, name = divmod(at, len(self.names))
            arc = int(self.heads[token - 1, candidate]), self.names[name]
            if arc != (head, relation) and (p := float(np.exp(scores.flat[at]))) > _NEGLIGIBLE:
                found.append(RivalArc(*arc, round(p, 3)))
        return tuple(found[:RIVALS])
