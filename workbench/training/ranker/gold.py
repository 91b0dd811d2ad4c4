"""A treebank's tree as a judge of linkages, for finding the oracle in a forest."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from workbench.analysis.dependencies import dependency_tree
from workbench.analysis.dependencies.rules import WordSelector, rules_for
from workbench.analysis.ranking.features import SoftTree
from workbench.model.linkage import Linkage
from workbench.training.treebank import GoldTree

_ArcPattern = tuple[tuple[str, ...], str, str, bool]
"""Relations, how to reach the head and the dependent, and whether the head is on the left."""


def closeness(gold: GoldTree, linkage: Linkage) -> float:
    """The gold arcs that the linkage allows, with half credit for those that it leaves open."""
    tree = dependency_tree(gold.sentence, linkage, gold.tags, (), gold)
    return sum(
        right * (0.5 if arc.source == "guess" else 1)
        for arc, right in zip(tree, gold.right(tree), strict=True)
    )


def oracle_scores(
    gold: GoldTree, left: np.ndarray, right: np.ndarray, labels: Sequence[str]
) -> np.ndarray:
    """About 0 for a link that some rule can read as a gold arc, and -1 for any other.

    It looks at one link at a time, so it only steers the search: `closeness` has the last word.
    """
    tree = SoftTree(gold)
    ends = reach_matrices(tree)

    @cache
    def supported(pattern: _ArcPattern) -> np.ndarray:
        relations, head, dependent, head_is_left = pattern
        arcs = tree.any * np.array([False, *(r in relations for _, r in gold.arcs)])[:, None]
        found = ends[dependent] @ (arcs if relations else ends["itself"]) @ ends[head].T > 0.5
        return found.T if head_is_left else found

    @cache
    def scores(patterns: frozenset[_ArcPattern]) -> np.ndarray:
        if not patterns:
            return np.zeros_like(tree.any)
        return np.where(np.any([supported(pattern) for pattern in patterns], axis=0), 0.1, -1)

    links = zip(labels, left.tolist(), right.tolist(), strict=True)
    return np.array([scores(_arc_patterns(label))[i, j] for label, i, j in links])


def reach_matrices(tree: SoftTree) -> dict[str, np.ndarray]:
    """For each value of `reach_of`, which word each token leads to."""
    return {"itself": np.eye(len(tree.any)), "content": tree.content, "above": tree.above}


def reach_of(end: WordSelector) -> str:
    """Which word of the tree a rule's end is taken for, when no other link is known."""
    return "above" if end.steps else "itself" if end.itself else "content"


@cache
def _arc_patterns(label: str) -> frozenset[_ArcPattern]:
    """What the label's rules can make of its two ends, up to the first rule that always applies."""
    found: set[_ArcPattern] = set()
    for _, rule in rules_for(label):
        for arc in rule.arcs:
            if arc.head.start != arc.dependent.start:
                ends = reach_of(arc.head), reach_of(arc.dependent)
                found.add((arc.relations, *ends, arc.head.start != "R"))
        if rule.stand_in and not rule.arcs:
            first, second = sorted(rule.stand_in, key=lambda end: end.start)
            found.add(((), reach_of(first), reach_of(second), True))
        if not rule.conditions and not (rule.stand_in and rule.arcs):
            break
    return frozenset(found)
