"""What is doubtful in a dependency tree, and what to ask about it first."""

from collections.abc import Iterable, Sequence
from typing import Literal

from workbench.model.analysis import Dependency
from workbench.model.decisions import Decision, TreeDecision

Layers = Literal["both", "trees", "links"]
"""The analyses of syntax that a project works on."""

SURE = 0.9
"""An arc that is less likely than this is doubtful."""


def arcs_of(tree: Sequence[Dependency]) -> tuple[tuple[int, str], ...]:
    return tuple((arc.head, arc.relation) for arc in tree)


def is_accepted(tree: Sequence[Dependency] | None, decisions: Iterable[Decision]) -> bool:
    """Whether a person accepted exactly this tree."""
    return tree is not None and TreeDecision(arcs_of(tree)) in decisions


def is_settled(tree: Sequence[Dependency]) -> bool:
    """Whether every arc is a person's, one by one or as a whole."""
    return all(arc.source == "human" for arc in tree)


def doubt_of(arc: Dependency) -> float:
    """The chance that an arc needs correcting. Punctuation follows the words, so it has none."""
    return 0.0 if arc.p is None or arc.relation == "punct" else 1 - arc.p


def is_doubtful(arc: Dependency) -> bool:
    return doubt_of(arc) > 1 - SURE


def doubtful_tokens(tree: Sequence[Dependency]) -> list[int]:
    """The tokens whose arcs are doubtful, least likely first. The first is the tree's question."""
    doubtful = [token for token, arc in enumerate(tree, 1) if is_doubtful(arc)]
    return sorted(doubtful, key=lambda token: -doubt_of(tree[token - 1]))
