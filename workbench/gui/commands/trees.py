"""Correcting and accepting a sentence's dependency tree."""

from PySide6.QtWidgets import QWidget

from workbench.editing import choices
from workbench.editing.layers import SetLayers
from workbench.gui import appearance
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.picture import PictureArc, violations
from workbench.gui.dialogs.connect import HeadDialog
from workbench.model.decisions import HeadDecision, RejectedHeadDecision
from workbench.model.trees import Layers, doubtful_tokens


class TreeCommands:
    """The commands that judge, move and relabel tree arcs, and accept whole trees."""

    def __init__(self, cursor: Cursor, window: QWidget) -> None:
        self._cursor, self._window = cursor, window
        self._asks_next = False
        """Whether the next question is to be selected, once the analysis has come."""
        cursor.changed.connect(self._ask_next)
        cursor.moved.connect(self._stop_asking)

    @property
    def doubtful(self) -> list[int]:
        """The words whose arcs are in doubt, the least likely first."""
        cursor = self._cursor
        return doubtful_tokens(appearance.tree_of(cursor.state)) * (cursor.layers != "links")

    @property
    def question(self) -> int:
        """The word to ask about, or 0."""
        return next(iter(self.doubtful), 0)

    def _stop_asking(self) -> None:
        self._asks_next = False

    def _ask_next(self) -> None:
        state = self._cursor.state
        if self._asks_next and state and not state.pending:
            self._asks_next = False
            if self.question:
                self._cursor.select_dependency(self.question)
            else:
                self._cursor.select_word(self._cursor.token)

    def set_head(self, token: int, head: int, relation: str = "") -> None:
        """Settling the selected arc goes on to the next one in doubt."""
        goes_on = token == self._cursor.dependent and token in self.doubtful
        if self._cursor.decide(choices.set_head, token, head, relation):
            self._asks_next = goes_on
            self._ask_next()

    def judge(self, token: int, accept: bool) -> None:
        """Accept or reject a word's arc as it is labelled. Accepting it again takes that back."""
        state = self._cursor.state
        if not (state and (tree := appearance.tree_of(state))):
            return
        head, relation = tree[token - 1].head, tree[token - 1].relation
        own = HeadDecision(token, head, relation)
        if not accept:
            self._cursor.decide(choices.reject_relation, token)
        elif own in state.decisions:
            self._cursor.decide(choices.take_back, [own])
        else:
            self.set_head(token, head, relation)

    def click(self, arc: PictureArc, accept: bool, any_label: bool) -> None:
        """A rejection leaves the word's new arc selected, so that its rivals are one key away."""
        cursor, token = self._cursor, arc.dependent
        if arc.look == "rejected":
            cursor.decide(choices.take_back, [RejectedHeadDecision(token, arc.head, arc.relation)])
        elif accept:
            self.judge(token, True)
        else:
            cursor.select_dependency(token)
            cursor.decide(choices.reject_arc if any_label else choices.reject_relation, token)

    def ask_for_head(self, token: int, typed: str | None = None) -> None:
        """`typed` starts the search for a relation. Without it, the head is asked for first."""
        if self._cursor.state and appearance.tree_of(self._cursor.state):
            dialog = HeadDialog(self._window, self._cursor.state, token)
            dialog.accepted.connect(lambda: self.set_head(token, dialog.head, dialog.relation))
            dialog.open_with(typed or "")
            if typed is None:
                dialog.heads.setFocus()

    def toggle_tree(self) -> None:
        """Accept the tree on show, or take that back. On trees alone, go on if it is valid."""
        cursor, state = self._cursor, self._cursor.state
        if appearance.is_tree_accepted(state):
            cursor.decide(choices.reopen_tree)
        elif state and state.pending:
            cursor.desk.tell("The tree is still being redrawn.")
        elif state and cursor.decide(choices.accept_tree):
            cursor.select_word(cursor.token)
            if cursor.layers == "trees" and not violations(state) and cursor.step_sentence(1):
                self._asks_next = True
                self._ask_next()

    def toggle_layer(self, layer: Layers) -> None:
        """Turning off the only layer turns on the other."""
        other: Layers = "links" if layer == "trees" else "trees"
        self._cursor.desk.apply(SetLayers("both" if self._cursor.layers == other else other))
