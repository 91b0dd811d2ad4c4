"""What a user can choose about a sentence's dependency tree, each as one edit.

A choice also takes back the decisions that it contradicts, in the same undo step.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from workbench.editing.choices import sentence_edit
from workbench.editing.contents import layers_in
from workbench.editing.edits import Change, Decide, Edit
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
from workbench.model.trees import Layers, arcs_of
from workbench.storage.project_file import ProjectFile


def _tree(state: SentenceState) -> tuple[Dependency, ...]:
    if state.analysis is None or state.analysis.tree is None:
        raise WorkbenchError("This sentence has no tree yet. Wait for its analysis.")
    return state.analysis.tree


def _heads(state: SentenceState) -> dict[int, HeadDecision]:
    return {decision.token: decision for decision in head_decisions(state.decisions)}


def _edit(
    state: SentenceState,
    label: str,
    made: HeadDecision | RejectedHeadDecision,
    kept: Mapping[int, HeadDecision],
) -> Decide:
    """Only the `kept` heads stay. An accepted tree that loses an arc leaves the others decided."""
    before = _heads(state)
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
    kept = {t: d for t, d in _heads(state).items() if t == token or not d.head == 0 == head}
    chain = dict(kept)
    above = chain.pop(head, None)
    while above and above.head != token:
        above = chain.pop(above.head, None)
    if above:
        del kept[above.token]
    return _edit(state, "set head", made, kept | {token: made})


def accept_arc(state: SentenceState, token: int) -> Decide:
    """Confirm the head and relation on show."""
    arc = _tree(state)[token - 1]
    return set_head(state, token, arc.head, arc.relation)


def reject_arc(state: SentenceState, token: int) -> Decide:
    """The token has another head than the one on show."""
    made = RejectedHeadDecision(token, _tree(state)[token - 1].head)
    kept = {t: d for t, d in _heads(state).items() if t != token or d.head != made.head}
    return _edit(state, "reject arc", made, kept)


def reject_relation(state: SentenceState, token: int) -> Decide:
    """The relation on show is wrong for this head. A head that the user set stays."""
    arc = _tree(state)[token - 1]
    if not arc.head:
        return reject_arc(state, token)
    kept = _heads(state)
    if (own := kept.get(token)) and own.head == arc.head:
        kept[token] = HeadDecision(token, arc.head, "")
    made = RejectedHeadDecision(token, arc.head, arc.relation)
    return _edit(state, "reject relation", made, kept)


def accept_tree(state: SentenceState) -> Decide:
    """Accept the whole tree on show, whatever the linkage."""
    return sentence_edit(state, "accept tree", [TreeDecision(arcs_of(_tree(state)))])


def reopen_tree(state: SentenceState) -> Decide:
    return sentence_edit(state, "take back tree", dropped=[TreeDecision(())])


@dataclass(frozen=True, slots=True)
class SetLayers:
    """Make a project work on trees alone, links alone or both."""

    layers: Layers
    label: str = "choose layers"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = layers_in(file)
        file.set_setting("layers", self.layers)
        return SetLayers(before), Change(documents=tuple(file.documents.ids()))
