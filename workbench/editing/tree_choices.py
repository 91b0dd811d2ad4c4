"""What a user can choose about a sentence's dependency tree, each as one edit.

A choice also takes back the decisions that it contradicts, in the same undo step.
"""

from dataclasses import dataclass

from workbench.editing.choices import decided_heads, head_edit, sentence_edit, set_head
from workbench.editing.contents import layers_in
from workbench.editing.edits import Change, Decide, Edit
from workbench.editing.state import SentenceState
from workbench.model.analysis import Dependency
from workbench.model.decisions import (
    HeadDecision,
    RejectedHeadDecision,
    TreeDecision,
)
from workbench.model.errors import WorkbenchError
from workbench.model.trees import Layers, arcs_of
from workbench.storage.project_file import ProjectFile


def _tree(state: SentenceState) -> tuple[Dependency, ...]:
    if state.analysis is None or state.analysis.tree is None:
        raise WorkbenchError("This sentence has no tree yet. Wait for its analysis.")
    return state.analysis.tree


def accept_arc(state: SentenceState, token: int) -> Decide:
    """Confirm the head and relation on show."""
    arc = _tree(state)[token - 1]
    return set_head(state, token, arc.head, arc.relation)


def reject_arc(state: SentenceState, token: int) -> Decide:
    """The token has another head than the one on show."""
    made = RejectedHeadDecision(token, _tree(state)[token - 1].head)
    kept = {t: d for t, d in decided_heads(state).items() if t != token or d.head != made.head}
    return head_edit(state, "reject arc", made, kept)


def reject_relation(state: SentenceState, token: int) -> Decide:
    """The relation on show is wrong for this head. A head that the user set stays."""
    arc = _tree(state)[token - 1]
    if not arc.head:
        return reject_arc(state, token)
    kept = decided_heads(state)
    if (own := kept.get(token)) and own.head == arc.head:
        kept[token] = HeadDecision(token, arc.head, "")
    made = RejectedHeadDecision(token, arc.head, arc.relation)
    return head_edit(state, "reject relation", made, kept)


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
