"""The session's shown sentence as the panels see it: mirrored, and with Qt's signals."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.editing.edits import Decide, Edit
from workbench.editing.state import SentenceState
from workbench.gui.desk import Desk
from workbench.model.trees import Layers
from workbench.session.navigation import Navigator
from workbench.session.shown_sentence import ShownEvent

_RESTING_MS = 5000
"""After this long at a sentence it is remembered, in case the window is never closed."""
_GRACE_MS = 60
"""How long a decision waits to be drawn together with its result, not once before and again."""
_P = ParamSpec("_P")


class _Signals(QObject):
    moved = Signal()
    changed = Signal()
    selected = Signal()


class Cursor(Navigator):
    """A mirror of `ShownSentence` for the panels, with the user's moves and `decide`."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.session.shown, desk.tell)
        self.desk = desk
        signals = _Signals(desk)
        self.moved = signals.moved
        """To another sentence or document. `changed` follows."""
        self.changed = signals.changed
        """`state` is new. `selected` follows."""
        self.selected = signals.selected
        self._overdue = QTimer(signals, singleShot=True, interval=_GRACE_MS)
        self._overdue.timeout.connect(lambda: self._follow("changed"))
        resting = QTimer(signals, singleShot=True, interval=_RESTING_MS)
        resting.timeout.connect(self.remember)
        self.moved.connect(resting.start)
        desk.opened.connect(self.resume)
        desk.closing.connect(self.remember)
        desk.added.connect(self.go_to_document)
        desk.undone.connect(self.follow_undo)
        desk.rescoped.connect(self.enter_scope)
        self._mirror()
        self.shown.listeners.append(self._follow)
        signals.destroyed.connect(lambda: self.shown.listeners.remove(self._follow))

    def _mirror(self) -> None:
        shown, state = self.shown, self.shown.state
        self.document, self.index, self.state = shown.document, shown.index, state
        self.linkage, self.token, self.link = shown.linkage, shown.token, shown.link
        self.dependent = shown.token * shown.in_tree
        """The word whose arc in the tree is selected, or 0."""
        self.layers: Layers = shown.project.layers if shown.project else "both"
        self.target = target = state.target_at(shown.token) if state else None
        self.tokens = target.tokens if target else (shown.token,) if shown.token else ()
        """The selected word's tokens: several, if it is a collocation."""
        self.on_show = (state.id, state.analysis.linkage) if state and state.analysis else None
        """The sentence, and the index of the linkage that is drawn."""

    def _follow(self, event: ShownEvent) -> None:
        if event == "moved" or self.linkage != self.shown.linkage:
            self.desk.wake()  # The front worker has been asked.
        self._mirror()
        if event == "awaiting":
            self._overdue.start()
            return
        if event == "moved":
            self.moved.emit()
        if event != "selected":
            self._overdue.stop()
            self.changed.emit()
        self.selected.emit()

    def decide(
        self,
        choice: Callable[Concatenate[SentenceState, _P], Edit],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> bool:
        """Make one of `choices` about the sentence. False if it was refused or not saved."""
        with self.desk.reporting():
            if self.state:
                edit = choice(self.state, *args, **kwargs)
                if not isinstance(edit, Decide) or edit.made or edit.dropped:
                    self.desk.project.apply(edit)
                return True
        return False
