"""The diagram with its notices and its caption, which are under it so that it stays put."""

from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QFrame, QWidget

from workbench.editing import choices
from workbench.gui import appearance, wording
from workbench.gui.commands.arcs import ArcCommands
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.caption import Caption
from workbench.gui.diagram.history import ParseHistory
from workbench.gui.diagram.picture import violations
from workbench.gui.diagram.view import LinkageView
from workbench.gui.widgets.banner import Banner, Choice
from workbench.gui.widgets.layout import column
from workbench.model.decisions import (
    Decision,
    LapsedDecision,
    NoParseDecision,
    StatusDecision,
    of_kind,
)
from workbench.model.linkage import Link

_MOST_IN_CONFLICT = 5
"""As many as fit under the diagram. The Decisions panel has them all."""


class LinkagePanel(QFrame):
    """The diagram with its notices, its caption, and the commands on its arcs."""

    def __init__(self, cursor: Cursor, window: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self._cursor = cursor
        cursor.changed.connect(self._follow)  # Before the view, which lays out in what is left.
        self.view = LinkageView(cursor)
        self.arcs = ArcCommands(cursor, self.view, window)
        self.history = ParseHistory(cursor)
        self.notice = Banner("Notice about this sentence")
        self.caption = Caption(cursor, self.view, self.arcs)
        self._parts = column(self.view, self.notice, self.caption)
        self._parts.setStretch(0, 1)
        self.setLayout(self._parts)
        self.setFocusProxy(self.view)

    @property
    def link(self) -> Link | None:
        """The one under the pointer, else the selected one."""
        return arc.link if (arc := self.view.arc) else None

    def _follow(self) -> None:
        self._give_notice()
        self._parts.activate()

    def _give_notice(self) -> None:
        state, parse = self._cursor.state, appearance.parse_of(self._cursor.state)
        if state is None:
            self.notice.show_message("This document has no text." if self._cursor.document else "")
        elif state.failure:
            self.notice.show_message(state.failure, ("Try Again", self._cursor.desk.retry))
        elif parse and (conflict := [d for d in state.decisions if d.subject in parse.conflict]):
            drops = [
                self._drop(appearance.decision_name(state, d), d)
                for d in conflict[-_MOST_IN_CONFLICT:]
            ]
            self.notice.show_message("No linkage obeys all these decisions. Drop one:", *drops)
        elif self._cursor.layers != "links" and (broken := violations(state)):
            more = f" And {len(broken) - 1} more." * (len(broken) > 1)
            message = f"Not valid UD ({broken[0].rule}): {broken[0].message}{more}"
            show = partial(self._cursor.select_dependency, next(iter(broken[0].tokens), 1))
            self.notice.show_message(message, ("Show", show))
        elif lapsed := of_kind(state.decisions, LapsedDecision):
            listed = "; ".join(shorten(d.description, 90, placeholder="…") for d in lapsed[:4])
            more = f", and {len(lapsed) - 4} more under Decisions" * (len(lapsed) > 4)
            message = f"Since the text changed, these no longer apply: {listed}{more}."
            self.notice.show_message(message, self._drop("Dismiss", *lapsed))
        elif marks := of_kind(state.decisions, StatusDecision):
            message = f"Marked as {marks[0].status}. {wording.one_line(marks[0].note)}"
            self.notice.show_message(message, self._drop("Reopen", *marks))
        elif NoParseDecision() in state.decisions:
            self.notice.show_message(
                "Marked as having no right parse.", self._drop("Take Back", NoParseDecision())
            )
        elif parse and parse.cuts:
            self.notice.show_message(
                f"This sentence is very long, so it was parsed in {len(parse.cuts) + 1} pieces."
            )
        else:
            self.notice.show_message("")

    def _drop(self, text: str, *decisions: Decision) -> Choice:
        return text, lambda: self._cursor.decide(choices.take_back, decisions)
