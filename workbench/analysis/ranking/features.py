"""What the dependency scorer's probabilities say about the two ends of a link.

A link often joins function words where the tree joins content words: `saw -MVp- with` is the arc
from `saw` to `telescope`. So each end is first moved, softly, to the content word that it serves.
"""

from functools import cache

import numpy as np

from workbench.analysis.dependencies.scorers import ArcScores
from workbench.model.tags import UPOS

GROUPS = (
    "case", "mark", "aux aux:pass", "cop", "cc cc:preconj", "punct", "flat fixed goeswith", "conj",
    "root", "nsubj nsubj:pass nsubj:outer csubj csubj:pass csubj:outer", "expl", "obj", "iobj",
    "xcomp", "ccomp", "advcl", "acl", "acl:relcl advcl:relcl", "obl obl:agent", "nmod",
    "obl:unmarked nmod:unmarked", "advmod", "amod", "det det:predet nmod:poss", "nummod",
    "compound nmod:desc", "compound:prt", "appos", "parataxis list", "discourse vocative",
)  # fmt: skip
"""Relations that the ranker does not tell apart. The first seven are function words'."""

_CASE, _MARK, _AUX, _COP, _CC, _PUNCT, _FLAT, _CONJ, _ROOT = range(9)
_FUNCTION_GROUPS = 7
_DIRECTED = len(GROUPS) + 2 * _FUNCTION_GROUPS + 6
"""How many features a pair has in each direction."""
_SAME_CONTENT = _DIRECTED - 3
_NEGLIGIBLE = -7.0
_DISTANCES = np.array([2, 3, 4, 6, 9, 15])
WIDTH = 2 * (_DIRECTED + len(UPOS) + len(GROUPS) + 1) + len(_DISTANCES) + 1
"""How many features a pair has in all."""


class SoftTree:
    """Arc marginals by dependent and head, from token 0 on: a tree's soft adjacency matrix."""

    def __init__(self, arcs: ArcScores) -> None:
        size = arcs.heads.shape[1]
        rows, heads = np.nonzero(arcs.heads > _NEGLIGIBLE)
        labelled = np.exp(arcs.heads[rows, heads, None] + arcs.relations(rows + 1, heads))
        self.grouped = np.zeros((len(GROUPS), size, size), np.float32)
        self.grouped[:, rows + 1, heads] = (labelled @ _grouping(arcs.relation_names)).T
        self.any = self.grouped.sum(axis=0)
        self.content = self._content()
        """The probability that a token's links pass to each word."""
        self.above = self.content @ self.any
        """The probability that each word is the head of a token's content word."""

    def _content(self) -> np.ndarray:
        arcs = self.grouped
        joiners = arcs[_CC] + arcs[_PUNCT]
        conjuncts = arcs[_CONJ].sum(axis=1)
        # A conjunction stands for the first conjunct, and any other mark for its own head.
        moved = joiners @ arcs[_CONJ] + joiners * (1 - conjuncts)
        moved += arcs[[_CASE, _MARK, _AUX, _COP, _FLAT]].sum(axis=0)
        moved[0] = arcs[_ROOT, :, 0]
        moved += np.diag(1 - moved.sum(axis=1))
        return moved @ moved


@cache
def _grouping(names: tuple[str, ...]) -> np.ndarray:
    return np.array([[name in group.split() for group in GROUPS] for name in names], np.float32)


class PairFeatures:
    """What the soft tree says of each pair of a sentence's tokens."""

    def __init__(self, arcs: ArcScores, tags: np.ndarray) -> None:
        """`tags` are log-probabilities, from token 1 on."""
        tree = SoftTree(arcs)
        content, above = tree.content, tree.above
        function_words = tree.grouped[:_FUNCTION_GROUPS]
        compounds = content @ tree.grouped[GROUPS.index("compound nmod:desc")]
        to_content = tree.grouped @ content.T
        directed = np.concatenate(
            [
                content @ to_content,
                function_words,
                to_content[:_FUNCTION_GROUPS],
                [tree.any, above @ tree.any @ content.T, above @ above.T, content @ content.T],
                [tree.any @ above.T, above @ compounds.T],
            ]
        )
        self._directed = np.ascontiguousarray(directed.transpose(1, 2, 0))
        tag_odds = np.vstack([np.zeros_like(tags[:1]), np.exp(tags)])
        relations = content @ tree.grouped.sum(axis=2).T
        self._words = np.hstack([tag_odds, relations, content.diagonal()[:, None]])

    def rows(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        return np.concatenate(
            [
                self._directed[left, right],
                self._directed[right, left],
                self._words[left],
                self._words[right],
                (right - left)[:, None] >= _DISTANCES,
                left[:, None] == 0,
            ],
            axis=1,
            dtype=np.float32,
        )


def arc_probabilities(rows: np.ndarray) -> np.ndarray:
    """From pairs' features, the probability that their content words are one, or have an arc."""
    arcs = rows[:, : len(GROUPS)] + rows[:, _DIRECTED : _DIRECTED + len(GROUPS)]
    return np.minimum(arcs.sum(axis=1) + rows[:, _SAME_CONTENT], 1)
