"""A simulated user who knows the gold tree, and corrects arcs until the sentence has it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from workbench.model.analysis import Dependency
from workbench.model.decisions import HeadDecision
from workbench.training.arcs.errors import Arcs, next_correction, wrong_tokens

Decode = Callable[[Sequence[HeadDecision]], Sequence[Dependency]]
"""The tree on show under some decisions, with its rivals."""


class Effort(NamedTuple):
    """What it took to correct a sentence. Punctuation is left as it falls."""

    wrong: int
    """Arcs of the first tree with a wrong head or relation."""
    actions: int
    decisions: tuple[HeadDecision, ...]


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
