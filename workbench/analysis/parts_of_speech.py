"""A word's part of speech: the person's, else the model's best that their decisions leave."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workbench.analysis.dependencies.relations import relation_types
from workbench.analysis.ud_rules import ud_rules
from workbench.model.decisions import (
    Decision,
    LinkageDecision,
    LinkDecision,
    PosDecision,
    head_decisions,
    of_kind,
)
from workbench.model.linkage import Linkage
from workbench.model.tags import UPOS

_MISFIT = 4.0
"""What a tag loses that UD does not allow with the word's relation. A sure one stays, as the `of`
of `of course` does."""
_UNUSUAL = 16.0
"""What a tag loses that is not the usual one for the relation, as a NOUN that is a `nummod`.
Chosen on the development set of EWT, with its gold relations."""


def _penalties(relation: str) -> list[float]:
    rules, row = ud_rules(), relation_types().get(relation)
    # A relation that the table gives by form or by function word has no usual tags.
    usual = row.dependents if row and row.dependents <= set(UPOS) else UPOS
    return [_MISFIT * (not rules.tag_fits(relation, t)) + _UNUSUAL * (t not in usual) for t in UPOS]


def model_tags(scores: NDArray[np.float32], decisions: Sequence[Decision]) -> list[str]:
    """Each token's best tag that the person has not rejected, in view of the relation they gave."""
    if decisions:
        scores = scores.copy()
        for arc in (d for d in head_decisions(decisions) if d.relation and d.token <= len(scores)):
            scores[arc.token - 1] -= _penalties(arc.relation)
        rejected = [d for d in of_kind(decisions, PosDecision) if not d.accepted]
        for decision in rejected:
            scores[decision.token - 1, UPOS.index(decision.pos)] = -np.inf
    return [UPOS[tag] for tag in scores.argmax(axis=1).tolist()]


def following_linkage(
    tags: Sequence[str], linkage: Linkage, undecided: Linkage, decisions: Sequence[Decision]
) -> list[str]:
    """`tags`, with the linkage's own wherever the person's choices fix or changed it.

    Elsewhere the model's tag stands even if the grammar disagrees, as it is more often right.
    """
    fixed = {
        token
        for decision in of_kind(decisions, LinkDecision)
        if decision.accepted and any(map(decision.covers, linkage.links))
        for token in (decision.left, decision.right)
    }
    whole = any(decision.accepted for decision in of_kind(decisions, LinkageDecision))
    rows = enumerate(zip(tags, linkage.tags, undecided.tags, strict=True), 1)
    return [
        now if (whole or token in fixed or now != before) and token not in linkage.unlinked else tag
        for token, (tag, now, before) in rows
    ]


def with_own_tags(tags: Sequence[str], decisions: Sequence[Decision]) -> tuple[str, ...]:
    own = {d.token: d.pos for d in of_kind(decisions, PosDecision) if d.accepted}
    return tuple(own.get(token, tag) for token, tag in enumerate(tags, 1))
