"""Concordance lines as a table. Their senses are kept up to date, but their order is not."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from workbench.gui import appearance, wording
from workbench.gui.corpus.kwic import document_column, kwic_columns
from workbench.gui.desk import Desk
from workbench.gui.widgets.digit_buffer import digit_of
from workbench.gui.widgets.table import Column, TableView
from workbench.search.index.rows import MULTIWORD, NAME
from workbench.search.line_list import LineList
from workbench.search.lines import ConcordanceLine, KwicContexts
from workbench.search.matches import Matches

_PAGE = 60
"""More lines than a screen holds."""
_WORD, _SENSE = 2, 4
"""The places of these columns."""


def _unsuggested(line: ConcordanceLine) -> ConcordanceLine:
    """A tag that was confirmed in bulk is a suggestion too."""
    if not (target := line.target):
        return line
    target = replace(target, senses=(), fine_senses=())
    if target.decision and target.decision.bulk:
        target = replace(target, decision=None, decided_groups=())
    return replace(line, target=target)


class LinesTable(TableView):
    """The table of KWIC lines. Its rows are indices into `lines`."""

    digit_typed = Signal(int)
    leaving = Signal()
    """The selection may be about to change."""
    moved = Signal()

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.lines: LineList | None = None
        self.blind = False
        """Whether suggestions are hidden. Set it before showing lines."""
        self._texts: dict[int, tuple[str, str, str]] = {}
        self._contexts: KwicContexts | None = None
        columns = [
            document_column(self._document),
            *kwic_columns(self.texts, whole=False),
            Column("Sense", self._sense, 11, colour=self._colour, whole=True),
            Column("Likely", self._confidence, 4.4, numeric=True, colour="quiet"),
            Column("Used as", self._kind, 7.6, colour="quiet", whole=True),
        ]
        super().__init__("Concordance lines", columns, kept_keys=(Qt.Key.Key_Up, Qt.Key.Key_Down))
        self.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.verticalScrollBar().valueChanged.connect(self._fit_visible_words)
        desk.analysed.connect(self._follow_results)

    def _read(self, matches: Matches) -> list[ConcordanceLine]:
        lines = self._desk.session.concordance().lines_of(matches)
        return list(map(_unsuggested, lines)) if self.blind else lines

    def show_matches(self, matches: Matches | None) -> None:
        self._model.beginResetModel()
        self.lines = LineList(matches, self._read) if matches else None
        self.rows, self._texts = range(len(matches or ())), {}
        self._contexts = KwicContexts(self._desk.project) if matches else None
        self._model.endResetModel()
        if self._contexts:
            self._contexts.load(self.up_to_date(self.rows[:_PAGE]))
            self.setColumnWidth(_WORD, self.fontMetrics().horizontalAdvance("Word") + 12)
            self.setColumnWidth(_SENSE, 11 * self.fontMetrics().horizontalAdvance("M"))
            self._fit_words(self.rows[:_PAGE])
        self.make_current(0)
        self.viewport().update()
        self.moved.emit()

    def _fit_words(self, rows: Iterable[int]) -> None:
        """A match may be a whole sentence, so the column has a limit."""
        words = (self.texts(row)[1] for row in rows)
        widest = max(map(self.fontMetrics().horizontalAdvance, words), default=0) + 12
        self.setColumnWidth(_WORD, max(self.columnWidth(_WORD), min(widest, self.width() // 4)))

    def _fit_visible_words(self) -> None:
        top = max(self.rowAt(0), 0)
        self._fit_words(self.rows[top : top + _PAGE])

    def hide_senses(self) -> None:
        for section in range(_SENSE, len(self.columns)):
            self.hideColumn(section)

    def add_matches(self, more: Matches) -> None:
        """At the end, so that no row moves."""
        if not self.lines:
            self.show_matches(more)
        elif more:
            self._model.beginInsertRows(
                QModelIndex(), len(self.rows), len(self.rows) + len(more) - 1
            )
            self.lines.extend(more)
            self.rows = range(len(self.lines))
            self._model.endInsertRows()
            self._fit_visible_words()

    def make_current(self, row: Any) -> None:
        """It alone is selected, even while Shift is still held from a command's keys."""
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(
            self._model.index(row, 0), flag.ClearAndSelect | flag.Rows
        )
        self.scrollTo(self.currentIndex())

    def texts(self, row: int) -> tuple[str, str, str]:
        if row not in self._texts:
            assert self._contexts
            self._texts[row] = self._contexts.of(self.line(row))
        return self._texts[row]

    def line(self, row: int) -> ConcordanceLine:
        assert self.lines
        line: ConcordanceLine = self.lines[row]
        return line

    def up_to_date(self, rows: Collection[int]) -> list[ConcordanceLine]:
        return self.lines.at(rows) if self.lines else []

    def expire(self, rows: Iterable[int] | None = None) -> None:
        if self.lines:
            for row in list(self.lines.known) if rows is None else rows:
                del self.lines.known[row]
        self.viewport().update()

    @property
    def selected(self) -> list[int]:
        ranges = self.selectionModel().selection()
        return sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})  # type: ignore[attr-defined]

    def _follow_results(self, sentences: Collection[int]) -> None:
        """Only lines that were waiting for their analysis. The rest change on the user's edits."""
        known = self.lines.known if self.lines else {}
        top = max(self.rowAt(0), 0)
        shown = (row for row in range(top, top + _PAGE) if row in known)
        waiting = [row for row in shown if known[row].target is None]
        if arrived := [row for row in waiting if known[row].sentence in sentences]:
            self.expire(arrived)
            self.moved.emit()

    def _document(self, row: int) -> str:
        return self._desk.project.document(self.line(row).document).name

    def _sense(self, row: int) -> str:
        line = self.line(row)
        if (target := line.target) is None or not (target.decision or line.keys):
            return wording.spaced(target.lemma) if target and line.unit == MULTIWORD else ""
        mark = ("✓✓ " if target.decision.bulk else "✓ ") if target.decision else ""
        return mark + appearance.sense_text(target, self._desk.sense_keys)

    def _kind(self, row: int) -> str:
        line = self.line(row)
        if line.unit in (NAME, MULTIWORD):
            return line.unit
        return wording.POS_NAMES.get(line.target.pos, "") if line.target and line.unit else ""

    def _colour(self, row: int) -> str:
        target = self.line(row).target
        return appearance.CERTAINTY_COLOURS[appearance.certainty_of(target)] if target else "quiet"

    def _confidence(self, row: int) -> str:
        line = self.line(row)
        in_bulk = line.target and line.target.decision and line.target.decision.bulk
        return wording.percent(line.confidence) if line.confidence else "bulk" if in_bulk else ""

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (digit := digit_of(event)) is not None:
            if not event.isAutoRepeat():  # Held down, it would tag lines that nobody has read.
                self.digit_typed.emit(digit)
        else:
            if event.key() != Qt.Key.Key_Shift:  # Some keyboards need it for digits.
                self.leaving.emit()
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.leaving.emit()
        super().mousePressEvent(event)
