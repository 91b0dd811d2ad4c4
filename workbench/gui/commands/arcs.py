"""The clicks and keys that work alike on the arcs of the linkage and of the tree."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from workbench.editing import choices
from workbench.gui import appearance
from workbench.gui.commands.links import LinkCommands
from workbench.gui.commands.trees import TreeCommands
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.picture import PictureArc, rivals_of
from workbench.gui.diagram.view import LinkageView
from workbench.gui.widgets.digit_buffer import digit_of


class ArcCommands:
    """Passes each gesture on the diagram to the commands of the layer that it is meant for."""

    def __init__(self, cursor: Cursor, view: LinkageView, window: QWidget) -> None:
        self._cursor, self._view = cursor, view
        self.links, self.trees = LinkCommands(cursor, window), TreeCommands(cursor, window)
        view.arc_clicked.connect(self._click)
        view.line_drawn.connect(self._connect)

    def _click(self, arc: PictureArc, modifiers: Qt.KeyboardModifier, on_label: bool) -> None:
        accept = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        alone = bool(modifiers & Qt.KeyboardModifier.ControlModifier)
        if arc.link:
            self._cursor.select_link(None)
            if alone and arc.look != "rejected":
                self.links.delete(arc.link)
            else:
                self.links.judge(arc.link, accept)
        else:
            self.trees.click(arc, accept, any_label=alone or not on_label)

    def _connect(self, source: int, target: int, in_tree: bool) -> None:
        if in_tree:
            head, token = (source, target) if target else (target, source)
            self.trees.set_head(token, head)
            self._cursor.select_dependency(token)
        else:
            self.links.ask_for_link(source, target)

    def type_key(self, event: QKeyEvent) -> bool:
        """With an arc in hand, a digit picks a rival and a letter starts its new label."""
        state, arc, digit = self._cursor.state, self._view.arc, digit_of(event)
        if not (state and arc) or arc.look == "rejected":
            return False
        if digit is not None and arc.dependent:
            if not 1 <= digit <= len(rivals := rivals_of(state, arc)):
                self._cursor.desk.tell(f"This arc has no rival {digit}. For senses, press Esc.")
            elif not (event.isAutoRepeat() or state.pending):
                self.trees.set_head(
                    arc.dependent, rivals[digit - 1].head, rivals[digit - 1].relation
                )
        elif event.key() == Qt.Key.Key_Backspace and self._view.selected_arc:
            self.judge_selected(False)  # It is the Delete key of a Mac.
        elif event.text().isalpha():
            self.relabel(arc, event.text())
        else:
            return False
        return True

    def relabel(self, arc: PictureArc | None, typed: str = "") -> None:
        if arc and arc.link:
            self.links.ask_for_label(arc.link, typed)
        elif arc:
            self.trees.ask_for_head(arc.dependent, typed)

    def judge_selected(self, accept: bool) -> None:
        if self._cursor.dependent:
            self.trees.judge(self._cursor.dependent, accept)
        else:
            self.links.judge_selected(accept)

    def remove_selected(self) -> None:
        """A link goes and the others stay. A word of the tree gets another head."""
        if self._cursor.dependent:
            self._cursor.decide(choices.reject_arc, self._cursor.dependent)
        else:
            self.links.delete(self._cursor.link)

    def step(self, step: int) -> None:
        """Select the next arc of the layer in hand, or the one before."""
        cursor = self._cursor
        if cursor.dependent:
            words = len(appearance.tree_of(cursor.state)) or 1
            cursor.select_dependency((cursor.dependent + step - 1) % words + 1)
        elif cursor.layers == "trees":
            cursor.select_dependency(cursor.token)
        else:
            self.links.step(step)

    def select_question(self) -> None:
        """The tree's doubts come first, each in turn, as its answers settle links too."""
        cursor, doubtful = self._cursor, self.trees.doubtful
        if cursor.dependent in doubtful:
            doubtful = doubtful[doubtful.index(cursor.dependent) + 1 :] or doubtful * (
                self.links.question is None
            )
        if doubtful:
            cursor.select_dependency(doubtful[0])
        else:
            if self.links.question is None:
                cursor.desk.tell("No arc is left in question.")
            cursor.select_link(self.links.question)

    def answer(self, accept: bool) -> None:
        if not (token := self.trees.question):
            self.links.answer(accept)
        elif self._cursor.state and not self._cursor.state.pending:
            if not accept:
                self._cursor.select_dependency(token)
            self.trees.judge(token, accept)
