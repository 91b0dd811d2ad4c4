"""What a person's decisions require of a tree, and what they rule out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from workbench.analysis.dependencies.spanning_tree import maximum_spanning_tree
from workbench.analysis.ud_rules import nearest_relation
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    RejectedHeadDecision,
    head_decisions,
    of_kind,
)


class FixedArc(NamedTuple):
    """An arc that the tree must have."""

    token: int
    head: int
    relations: tuple[str, ...]
    """Those that the model may choose from. With none, it may choose any."""
    source: Literal["linkage", "human", "human-head"]


@dataclass(frozen=True)
class ArcConstraints:
    """Fixed arcs, by their dependents, which one tree can hold. And arcs that are ruled out."""

    fixed: dict[int, FixedArc]
    rejected: tuple[RejectedHeadDecision, ...]

    def __bool__(self) -> bool:
        return bool(self.fixed or self.rejected)

    def allowed_heads(self, length: int) -> np.ndarray:
        """By dependent, from token 1 on, and by head, from 0 on."""
        allowed = ~np.eye(length, length + 1, 1, dtype=bool)
        for d in self.rejected:
            allowed[d.token - 1, d.head] &= not d.covers(d.head, "" if d.head else "root")
        for token, head, _, _ in self.fixed.values():
            allowed[token - 1] = np.arange(length + 1) == head
        return allowed

    def ruled_out(self, token: int, head: int, names: Sequence[str]) -> np.ndarray:
        """Which of the relations an arc cannot have."""
        rejected = {d.relation for d in self.rejected if (d.token, d.head) == (token, head)}
        wanted = self.fixed[token].relations if token in self.fixed else ()
        # A relation that the model lacks, such as csubj:pass, is scored as its main type.
        known = {nearest_relation(name, names) for name in wanted}
        return np.array([n in rejected or (bool(wanted) and n not in known) for n in names])


def is_possible(decision: HeadDecision | RejectedHeadDecision, length: int) -> bool:
    within = 0 < decision.token <= length and 0 <= decision.head <= length
    return within and decision.token != decision.head


def arc_constraints(
    decisions: Sequence[Decision],
    length: int,
    linked: Iterable[FixedArc] = (),
    unlinked: Iterable[RejectedHeadDecision] = (),
) -> ArcConstraints:
    """The decisions on the tree, with the arcs that accepted and rejected links stand for.

    Of arcs that one tree cannot hold, a person's own outrank a link's, and the later the earlier.
    """
    own = [d for d in of_kind(decisions, RejectedHeadDecision) if is_possible(d, length)]
    arcs = []
    for arc in linked:
        against = [d for d in own if d.token == arc.token]
        left = tuple(r for r in arc.relations if not any(d.covers(arc.head, r) for d in against))
        arcs += [arc._replace(relations=left)] if left else []
    for d in (d for d in head_decisions(decisions) if is_possible(d, length)):
        relation = "root" if not d.head else "" if d.relation == "root" else d.relation
        if relation:
            arcs.append(FixedArc(d.token, d.head, (relation,), "human"))
        else:
            arcs.append(FixedArc(d.token, d.head, (), "human-head"))
    fixed: dict[int, FixedArc] = {}
    for arc in reversed(arcs):
        above = arc.head
        while above in fixed:
            above = fixed[above].head
        second_root = not arc.head and any(not other.head for other in fixed.values())
        if arc.token not in fixed and above != arc.token and not second_root:
            fixed[arc.token] = arc
    return ArcConstraints(fixed, (*own, *(d for d in unlinked if d.token not in fixed)))


def tree_conflict(decisions: Sequence[Decision], length: int) -> list[str]:
    """The subjects of decisions on heads that no tree can obey together, if there are such."""
    constraints, heads = arc_constraints(decisions, length), head_decisions(decisions)
    if lost := [d for d in heads if d.token not in constraints.fixed]:
        rivals, above = [d for d in heads if d.head == 0 == lost[0].head], lost[0].head
        while above in constraints.fixed:
            rivals += [d for d in heads if d.token == above]
            above = constraints.fixed[above].head
        return [d.subject for d in (lost[0], *rivals)]
    for d, rejected in product(heads, constraints.rejected):
        if d.token == rejected.token and rejected.covers(d.head, d.relation):
            return [d.subject, rejected.subject]
    allowed = constraints.allowed_heads(length)
    if constraints.rejected:
        best = maximum_spanning_tree(np.vstack([allowed[:1], allowed]))[1:]
        if not allowed[np.arange(length), best].all():
            return [d.subject for d in heads] + [d.subject for d in constraints.rejected]
    return []
