"""Concordance lines as a table. Their senses are kept up to date, but their order is not."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from PySide6.QtCore import QItemSelection, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from workbench.gui import appearance, wording
from workbench.gui.desk import Desk
from workbench.gui.widgets.digit_buffer import digit_of
from workbench.gui.widgets.table import Column, TableView
from workbench.search.lines import ConcordanceLine, KwicContexts

_PAGE = 60
"""Lines brought up to date together: more than a screen holds."""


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
        self.lines: list[ConcordanceLine] = []
        self.blind = False
        """Whether suggestions are hidden. Set it before showing lines that are not fresh."""
        self._fresh: set[int] = set()
        self._texts: dict[int, tuple[str, str, str]] = {}
        self._contexts: KwicContexts | None = None
        columns = [
            Column("Document", self._document, 8, colour="quiet", tooltip=self._document),
            Column("Left", lambda row: self.texts(row)[0], numeric=True, tail=True),
            Column("Word", lambda row: self.texts(row)[1], 8, colour="accent"),
            Column("Right", lambda row: self.texts(row)[2]),
            Column("Sense", self._sense, 10, colour=self._colour, tooltip=self._sense),
            Column("Likely", self._confidence, 4.4, numeric=True, colour="quiet"),
        ]
        super().__init__("Concordance lines", columns, kept_keys=(Qt.Key.Key_Up, Qt.Key.Key_Down))
        self.setSelectionMode(TableView.SelectionMode.ExtendedSelection)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        desk.analysed.connect(self._follow_results)

    def show_lines(self, lines: list[ConcordanceLine], fresh: bool = True) -> None:
        self.lines, self._texts = lines, {}
        self._fresh = set(range(len(lines) * (fresh and not self.blind)))
        self._contexts = KwicContexts(self._desk.project) if lines else None
        self.show_rows(range(len(lines)))
        if self._contexts:
            self._contexts.load(lines[:_PAGE])
            words = (self.texts(row)[1] for row in self.rows[:_PAGE])
            widest = max(map(self.fontMetrics().horizontalAdvance, ("Word", *words)))
            self.setColumnWidth(2, min(widest + 12, self.width() // 5))
        self.make_current(0)
        self.moved.emit()

    def texts(self, row: int) -> tuple[str, str, str]:
        if row not in self._texts:
            assert self._contexts
            self._texts[row] = self._contexts.of(self.lines[row])
        return self._texts[row]

    def line(self, row: int) -> ConcordanceLine:
        if row not in self._fresh:
            self.up_to_date(range(max(row - _PAGE // 2, 0), min(row + _PAGE // 2, len(self.lines))))
        return self.lines[row]

    def up_to_date(self, rows: Collection[int]) -> list[ConcordanceLine]:
        if stale := [row for row in rows if row not in self._fresh]:
            lines = self._desk.session.concordance().refreshed(self.lines[row] for row in stale)
            for row, line in zip(stale, lines, strict=True):
                self.lines[row] = _unsuggested(line) if self.blind else line
            self._fresh.update(stale)
        return [self.lines[row] for row in rows]

    def expire(self, rows: Iterable[int] | None = None) -> None:
        self._fresh.difference_update(self._fresh.copy() if rows is None else rows)
        self.viewport().update()

    @property
    def selected(self) -> list[int]:
        ranges = self.selectionModel().selection()
        return sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})  # type: ignore[attr-defined]

    def _follow_results(self, sentences: Collection[int]) -> None:
        """Only lines that were waiting for their analysis. The rest change on the user's edits."""
        top = max(self.rowAt(0), 0)
        shown = range(top, min(top + _PAGE, len(self.lines)))
        waiting = [row for row in shown if self.lines[row].target is None]
        if arrived := [row for row in waiting if self.lines[row].sentence in sentences]:
            self.expire(arrived)

    def _document(self, row: int) -> str:
        return self._desk.project.document(self.lines[row].document).name

    def _sense(self, row: int) -> str:
        target = self.line(row).target
        if target is None:
            return ""
        mark = ("✓✓ " if target.decision.bulk else "✓ ") if target.decision else ""
        return mark + appearance.sense_text(target, self._desk.sense_keys)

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
