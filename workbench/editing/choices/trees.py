"""Choices about a sentence's dependency tree."""

from collections.abc import Mapping

from workbench.editing.choices.sentences import sentence_edit
from workbench.editing.edits import Decide
from workbench.editing.state import SentenceState
from workbench.model.analysis import Dependency
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    RejectedHeadDecision,
    TreeDecision,
    head_decisions,
    of_kind,
)
from workbench.model.errors import WorkbenchError
from workbench.model.trees import arcs_of


def _tree(state: SentenceState) -> tuple[Dependency, ...]:
    if state.analysis is None or state.analysis.tree is None:
        raise WorkbenchError("This sentence has no tree yet. Wait for its analysis.")
    return state.analysis.tree


def _decided_heads(state: SentenceState) -> dict[int, HeadDecision]:
    return {decision.token: decision for decision in head_decisions(state.decisions)}


def _head_edit(
    state: SentenceState,
    label: str,
    made: HeadDecision | RejectedHeadDecision,
    kept: Mapping[int, HeadDecision],
) -> Decide:
    """Only the `kept` heads stay. An accepted tree that loses an arc leaves the others decided."""
    before = _decided_heads(state)
    undone: list[Decision] = [d for d in before.values() if d.token not in kept]
    new = []
    if kept != before:
        undone += of_kind(state.decisions, TreeDecision)
        new = [decision for decision in kept.values() if decision not in state.decisions]
    if isinstance(made, HeadDecision):
        new = [decision for decision in new if decision != made]
        undone += [
            d
            for d in of_kind(state.decisions, RejectedHeadDecision)
            if d.token == made.token and d.covers(made.head, made.relation)
        ]
    return sentence_edit(state, label, [*new, made], undone, made.token)


def set_head(state: SentenceState, token: int, head: int, relation: str = "") -> Decide:
    """Give a token its head. With no `relation`, the model chooses that.

    Earlier heads that would make a second root or a cycle give way.
    """
    made = HeadDecision(token, head, relation if head else "root")
    kept = {t: d for t, d in _decided_heads(state).items() if t == token or not d.head == 0 == head}
    chain = dict(kept)
    above = chain.pop(head, None)
    while above and above.head != token:
        above = chain.pop(above.head, None)
    if above:
        del kept[above.token]
    return _head_edit(state, "set head", made, kept | {token: made})


def reject_arc(state: SentenceState, token: int) -> Decide:
    """The token has another head than the one on show."""
    made = RejectedHeadDecision(token, _tree(state)[token - 1].head)
    kept = {t: d for t, d in _decided_heads(state).items() if t != token or d.head != made.head}
    return _head_edit(state, "reject arc", made, kept)


def reject_relation(state: SentenceState, token: int) -> Decide:
    """The relation on show is wrong for this head. A head that the user set stays."""
    arc = _tree(state)[token - 1]
    if not arc.head:
        return reject_arc(state, token)
    kept = _decided_heads(state)
    if (own := kept.get(token)) and own.head == arc.head:
        kept[token] = HeadDecision(token, arc.head, "")
    made = RejectedHeadDecision(token, arc.head, arc.relation)
    return _head_edit(state, "reject relation", made, kept)


def accept_tree(state: SentenceState) -> Decide:
    """Accept the whole tree on show, whatever the linkage."""
    return sentence_edit(state, "accept tree", [TreeDecision(arcs_of(_tree(state)))])


def reopen_tree(state: SentenceState) -> Decide:
    return sentence_edit(state, "take back tree", dropped=[TreeDecision(())])
