"""Every document with its progress, and every sentence, to sort and to filter."""

from collections.abc import Callable
from typing import Any, get_args

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from workbench.editing.edits import Change
from workbench.gui import wording
from workbench.gui.corpus.kwic import document_column
from workbench.gui.keys import with_keys
from workbench.gui.page_stack import OVERVIEW
from workbench.gui.panels.corpus import document_columns, opening
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import ElidedLabel, button, choice, label, named
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.model.tagging import Status, Summary

_LINKAGES = 3
"""The place of this column."""
_KEYS = (
    "Click a title to sort. [Enter] opens a sentence, "
    "and [Shift+F3 Alt+O] then goes to the next in this list."
)


class OverviewPage(QWidget):
    """The corpus overview. Its list of sentences is a snapshot, made when asked for."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._place, self._desk = window, window.place, window.desk
        self._stale = True
        name, *shares = document_columns(self._desk)
        words = Column("Tokens", self._tokens, 6, numeric=True, colour="quiet")
        self.documents = TableView("All documents", [name, words, *shares])
        self.documents.chosen.connect(self._choose_document)
        self.documents.opened.connect(lambda document: window.return_to_diagram())
        self.sentences = TableView("All sentences", self._columns())
        self.sentences.opened.connect(window.visit)
        self.sentences.placeholder = "No sentence passes the filters."

        self.scope = choice("Documents", {False: "all documents", True: "the selected document"})
        self.status = choice("State", {"": "any state"} | {s: s for s in get_args(Status)})
        self.doubt = named("Least doubt", QDoubleSpinBox(decimals=1, singleStep=0.5))
        self.linkages = named("Fewest linkages", QSpinBox(maximum=10**9))
        for box in (self.scope, self.status):
            box.currentIndexChanged.connect(self.list_sentences)
        for spin in (self.doubt, self.linkages):
            spin.setKeyboardTracking(False)
            spin.valueChanged.connect(self.list_sentences)
        self._linkages_label = label("Linkages at least")
        self.count = ElidedLabel(quiet=True)
        window.toolbars.fill(
            OVERVIEW,
            ("Rename Document", "Rename document…"),
            ("Move Document Up", "Move up"),
            ("Move Document Down", "Move down"),
            ("Remove Document", "Remove document"),
            None,
            ("Subcorpus", "Subcorpus…"),
        )
        top = row(
            row(label("Sentences of"), self.scope, label("in"), self.status),
            row(label("Doubt at least"), self.doubt),
            row(self._linkages_label, self.linkages),
            *(button("Refresh", self.list_sentences), None),
            spacing=18,
        )
        body = side_by_side((card(self.documents), 30), (card(self.sentences), 70))
        fill_page(self, top, body, self.count)
        self.setFocusProxy(self.sentences)

        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)
        self._desk.ticked.connect(self.documents.viewport().update)
        self._desk.ticked.connect(self.sentences.viewport().update)
        self._place.moved.connect(self._follow_cursor)
        self._place.changed.connect(self._follow_layers)

    def _columns(self) -> list[Column]:
        desk = self._desk

        def figure(
            title: str, width: float, text: Callable[[Summary], str], key: Callable[[Summary], Any]
        ) -> Column:
            def order(sentence: int) -> tuple[bool, Any]:
                known = desk.session.backlog.known_summary(sentence)
                return known is None, known and key(known)

            def shown(sentence: int) -> str:
                summary = desk.session.backlog.summary(sentence)
                return text(summary) if summary else "waiting" * (title == "State")

            return Column(title, shown, width, title != "State", order=order, tooltip=shown)

        return [
            document_column(lambda sentence: desk.project.place(sentence)[0].name),
            Column("#", lambda s: f"{desk.project.place(s)[1] + 1:,}", 3, True, "quiet"),
            Column("Sentence", lambda sentence: opening(desk, sentence)),
            figure("Linkages", 7.4, wording.linkages, lambda s: -s.linkages),
            figure("Doubt", 5.4, lambda s: f"{s.doubt:.1f}", lambda s: -s.doubt),
            figure("Senses", 6, lambda s: f"{s.confirmed} of {s.targets}", _most_open),
            figure("State", 9, lambda s: s.status + f": {s.note}" * bool(s.note), _by_status),
        ]

    def _tokens(self, document: int) -> str:
        return f"{sum(self._desk.project.document(document).lengths):,}"

    def showEvent(self, event: QEvent) -> None:
        self._follow_layers()
        if self._stale:
            self._start_afresh()

    def _follow_layers(self) -> None:
        """On trees alone no linkages are counted."""
        hidden = self._place.layers == "trees"
        if hidden:
            self.linkages.setValue(0)
        self.sentences.setColumnHidden(_LINKAGES, hidden)
        for part in (self._linkages_label, self.linkages):
            part.setHidden(hidden)

    def _choose_document(self, document: int) -> None:
        self._place.go_to_document(document)
        if self.scope.currentData():
            self.list_sentences()

    def _follow_edit(self, change: Change) -> None:
        if change.documents:
            self._start_afresh()

    def _follow_cursor(self) -> None:
        document, state = self._place.document, self._place.state
        self.documents.make_current(document and document.id)
        self.sentences.make_current(state and state.id)

    def _start_afresh(self) -> None:
        self._stale = not self.isVisible()
        self.documents.show_rows(
            [] if self._stale else [d.id for d in self._desk.documents_in_scope]
        )
        self.sentences.show_rows([])
        if not self._stale:
            self.list_sentences()

    def list_sentences(self, *changed: object) -> None:
        document = self._place.document
        one = document and self.scope.currentData()
        documents = [document] if document and one else self._desk.documents
        found = self._desk.scope.sentences_of(*documents) if documents else []
        total = len(found)
        status, doubt = self.status.currentData(), self.doubt.value()
        linkages = self.linkages.value()

        def passes(summary: Summary | None) -> bool:
            if summary is None:
                return status == "untouched" and not doubt and not linkages
            enough = round(summary.doubt, 1) >= doubt and summary.linkages >= linkages
            return enough and status in ("", summary.status)

        if status or doubt or linkages:
            found = [s for s in found if passes(self._desk.session.backlog.known_summary(s))]
        self.sentences.show_rows(found)
        self._follow_cursor()
        part = f"{len(found):,} of " * (len(found) < total)
        self.count.setText(f"{part}{wording.counted(total, 'sentence')}. {with_keys(_KEYS)}")

    def visit_next(self) -> None:
        place, rows = self.sentences.currentIndex().row() + 1, self.sentences.rows
        if place < len(rows):
            self._window.visit(rows[place])
        else:
            self._desk.tell("The overview's list has no further sentence.")


def _most_open(summary: Summary) -> int:
    return summary.confirmed - summary.targets


def _by_status(summary: Summary) -> int:
    return get_args(Status).index(summary.status)
