"""The project's documents, and the current document's sentences."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy

from workbench.editing.edits import Change
from workbench.editing.suggestions.backlog import Backlog
from workbench.gui import wording
from workbench.gui.cursor import Cursor
from workbench.gui.desk import Desk
from workbench.gui.widgets.table import Column, TableView

_OPENING = 240
"""As many of a sentence's characters as a row could show."""


def opening(desk: Desk, sentence: int) -> str:
    return wording.one_line(desk.project.sentence(sentence).text[:_OPENING])


def document_columns(desk: Desk) -> list[Column]:
    def share(title: str, of: Callable[[Backlog, int], float], meaning: str) -> Column:
        def text(document: int) -> str:
            return f"{int(100 * of(desk.session.backlog, document))}%"

        return Column(title, text, 3, True, "quiet", tooltip=lambda row: f"{text(row)} {meaning}")

    return [
        Column("Document", lambda document: desk.project.document(document).name, ends=True),
        share("Senses", Backlog.confirmed_share, "of its senses are confirmed"),
        share("Done", Backlog.done_share, "of its sentences are done, not counting skipped ones"),
    ]


class DocumentsPanel(TableView):
    """The table of the project's documents, with their progress."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._desk = cursor, cursor.desk
        super().__init__("Documents", document_columns(self._desk))
        # A taller window is for more sentences.
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.chosen.connect(self._choose)
        self._desk.opened.connect(self._list)
        self._desk.edited.connect(self._follow_edit)
        self._desk.ticked.connect(self.viewport().update)
        cursor.moved.connect(self._follow)
        self._list()

    def _choose(self, document: int) -> None:
        if self._cursor.document is None or self._cursor.document.id != document:
            self._cursor.go_to_document(document)

    def _follow_edit(self, change: Change) -> None:
        if change.documents:
            self._list()

    def _list(self) -> None:
        self.show_rows([document.id for document in self._desk.documents_in_scope])
        self._follow()

    def _follow(self) -> None:
        trees_alone = self._cursor.layers == "trees"  # There is room for one of the shares.
        self.setColumnHidden(1, trees_alone)
        self.setColumnHidden(2, not trees_alone)
        self.make_current(self._cursor.document and self._cursor.document.id)


class SentencesPanel(TableView):
    """The table of the current document's sentences."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._desk = cursor, cursor.desk
        self._openings: dict[int, str] = {}
        doubt = Column(
            "Doubt",
            self._doubt,
            4.6,
            numeric=True,
            order=lambda id_: (
                -summary.doubt if (summary := cursor.desk.session.backlog.known_summary(id_)) else 1
            ),
            tooltip=self._progress,
        )
        number = Column("#", self._number, 2.6, numeric=True, colour="quiet")
        super().__init__("Sentences", [number, Column("Sentence", self._opening), doubt])
        self.chosen.connect(cursor.go)
        self._desk.ticked.connect(lambda: self.update_column(2))
        cursor.moved.connect(self._follow)
        self._desk.rescoped.connect(self._follow)
        self._listed: object = None
        self._scope: object = None
        self._follow()

    def _number(self, sentence: int) -> str:
        return str(self._desk.project.place(sentence)[1] + 1)

    def _opening(self, sentence: int) -> str:
        if sentence not in self._openings:
            self._openings[sentence] = opening(self._desk, sentence)
        return self._openings[sentence]

    def _doubt(self, sentence: int) -> str:
        summary = self._desk.session.backlog.summary(sentence)
        if summary is None:
            return "…"
        if summary.status in ("done", "skipped"):
            return summary.status.removesuffix("ped")
        tick = "✓ " * (0 < summary.confirmed == summary.targets)
        return f"{tick}{summary.doubt:.1f}"

    def _progress(self, sentence: int) -> str:
        summary = self._desk.session.backlog.summary(sentence)
        if summary is None:
            return "Not analysed yet"
        return (
            f"State: {summary.status}\n"
            f"Senses and links expected to be wrong: {summary.doubt:.1f}\n"
            f"Senses confirmed: {summary.confirmed} of {summary.targets}\n"
            f"Linkages: {wording.linkages(summary)}"
        )

    def _follow(self) -> None:
        document, state = self._cursor.document, self._cursor.state
        sentences = document.sentences if document else ()
        scope = self._desk.scope if document else None
        if sentences is not self._listed or scope != self._scope:
            self._listed, self._scope = sentences, scope
            self._openings.clear()
            self.show_rows(scope.sentences_of(document) if scope and document else ())
            digits = len(str(len(sentences)))
            self.setColumnWidth(0, self.fontMetrics().horizontalAdvance("0" * digits) + 14)
        self.make_current(state and state.id)
