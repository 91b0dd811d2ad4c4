"""A simulated user who knows the gold tree, and corrects arcs until the sentence has it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from workbench.model.analysis import Dependency
from workbench.model.decisions import HeadDecision

Arcs = Sequence[tuple[int, str]]
Decode = Callable[[Sequence[HeadDecision]], Sequence[Dependency]]
"""The tree on show under some decisions, with its rivals."""


class Effort(NamedTuple):
    """What it took to correct a sentence. Punctuation is left as it falls."""

    wrong: int
    """Arcs of the first tree with a wrong head or relation."""
    actions: int
    decisions: tuple[HeadDecision, ...]


def wrong_tokens(tree: Sequence[Dependency], gold: Arcs) -> list[int]:
    pairs = enumerate(zip(tree, gold, strict=True), 1)
    return [t for t, (a, right) in pairs if right[1] != "punct" and (a.head, a.relation) != right]


def next_correction(tree: Sequence[Dependency], gold: Arcs, wrong: Sequence[int]) -> int:
    """Annotators work from the root down. Of words equally high, the most doubtful comes first."""

    def depth(token: int) -> int:
        steps = 0
        while token := gold[token - 1][0]:
            steps += 1
        return steps

    return min(wrong, key=lambda token: (depth(token), tree[token - 1].p or 0))


def correct(decode: Decode, gold: Arcs) -> Effort:
    """Each of these is one action: choosing one of an arc's rivals, dragging a word to its head,
    and choosing a relation. So a drag after which the model's relation is wrong costs two."""
    decided: dict[int, HeadDecision] = {}
    tree, actions = decode(()), 0
    first = wrong = wrong_tokens(tree, gold)
    token = 0
    while wrong:
        token = token if token in wrong else next_correction(tree, gold, wrong)
        arc, (head, relation) = tree[token - 1], gold[token - 1]
        offered = any((rival.head, rival.relation) == (head, relation) for rival in arc.rivals)
        decided[token] = HeadDecision(token, head, relation if offered or arc.head == head else "")
        actions += 1
        tree = decode(list(decided.values()))
        wrong = wrong_tokens(tree, gold)
    return Effort(len(first), actions, tuple(decided.values()))
