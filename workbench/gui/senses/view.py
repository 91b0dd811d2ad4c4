"""A word's senses as rows of wrapped text, each with a bar for its probability."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from workbench.gui import theme, wording
from workbench.gui.senses.rows import SenseRow
from workbench.gui.widgets.layout import steady
from workbench.gui.widgets.table import Index

_PAD = 5
_BAR = 56
_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap


class _Model(QAbstractListModel):
    rows: Sequence[SenseRow] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            marks = ["confirmed"] * row.confirmed + ["likeliest"] * row.likeliest
            return ", ".join([row.text, *marks, wording.percent(row.p or 0)])
        if role == Qt.ItemDataRole.ToolTipRole:
            return wording.tooltip(f"{row.key}\n{row.synonyms}\n{row.example}".strip())
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "SenseList") -> None:
        super().__init__(view)
        self._view = view
        self._plain, self._bold = theme.font(), theme.font(bold=True)
        self._italic = theme.font(0.95, italic=True)
        self._metrics = QFontMetrics(self._plain)
        self._line = self._metrics.height()
        self._indent = round(self._line * 1.3) + 2 * _PAD

    def _gloss_height(self, row: SenseRow) -> int:
        room = QRect(0, 0, self._view.viewport().width() - self._indent - _PAD, 0)
        return self._metrics.boundingRect(room, _WRAPPED, row.gloss).height()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._view.rows[index.row()]
        lines = 2 if row.example else 1
        return QSize(1, self._gloss_height(row) + lines * self._line + 2 * _PAD)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, c, box = self._view.rows[index.row()], theme.colours(), option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tone = c.accepted if row.confirmed else c.accent
        current = bool(option.state & QStyle.StateFlag.State_Selected)
        if current or row.confirmed:
            painter.fillRect(box, c.tint(tone))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(box, QColor(c.window))
        if current:
            painter.fillRect(box.left(), box.top(), 3, box.height(), QColor(tone))
        painter.fillRect(box.left(), box.bottom(), box.width(), 1, c.tint(c.border, 0.6))

        top, left = box.top() + _PAD, box.left() + self._indent
        right = box.right() - _PAD
        cap = QRect(box.left() + _PAD + 1, top, self._indent - 2 * _PAD, self._line)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(tone) if current or row.confirmed else c.tint(c.arc, 0.25))
        painter.drawRoundedRect(cap, 4, 4)
        painter.setFont(self._bold)
        painter.setPen(QColor(c.base if current or row.confirmed else c.text))
        painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, str(row.number))

        end = right
        if row.p is not None:
            figure = "★ " * row.likeliest + wording.percent(row.p)
            end -= _BAR + _PAD + self._metrics.horizontalAdvance(figure)
            self._write(painter, end, right, top, figure, self._plain, c.text)
            self._bar(painter, QRect(right - _BAR, top + self._line // 2 - 4, _BAR, 9), row.p, tone)
        name = row.name + " ✓" * row.confirmed  # Its number is at its end.
        name = QFontMetrics(self._bold).elidedText(
            name, Qt.TextElideMode.ElideMiddle, end - _PAD - left
        )
        after = self._write(painter, left, end - _PAD, top, name, self._bold, c.text)
        self._write(painter, after + 7, end - _PAD, top, row.synonyms, self._plain, c.accent)
        gloss = QRect(left, top + self._line, right - left + 1, self._gloss_height(row))
        painter.setPen(QColor(c.text))
        painter.drawText(gloss, _WRAPPED, row.gloss)
        self._write(painter, left, right, gloss.bottom(), row.example, self._italic, c.quiet)
        painter.restore()

    def _write(
        self, painter: QPainter, left: int, right: int, top: int, text: str, font: QFont, ink: str
    ) -> int:
        """Draw as much of a line as fits, and give where it ends."""
        painter.setFont(font)
        painter.setPen(QColor(ink))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, right - left)
        painter.drawText(left, top + self._metrics.ascent(), text)
        return left + painter.fontMetrics().horizontalAdvance(text)

    @cached_property
    def _bars(self) -> Any:
        from pyqtgraph import BarGraphItem  # Slow to import, so not before the window is up.

        return BarGraphItem(x0=0, y0=0, height=1, width=[1, 0], pen=QColor(0, 0, 0, 0))

    def _bar(self, painter: QPainter, box: QRect, p: float, colour: str) -> None:
        """Plot `p` on a track that runs from 0 to 1."""
        c = theme.colours()
        self._bars.setOpts(width=[1, p], brushes=[c.tint(c.arc, 0.25), QColor(colour)])
        painter.save()
        painter.translate(box.topLeft())
        painter.scale(box.width(), box.height())
        self._bars.paint(painter)
        painter.restore()


class SenseList(QListView):
    """The list view of a word's senses, with a probability bar for each."""

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseTracking(True)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName("Senses")
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)  # Or Qt keeps the rows' heights when only the width changes.
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        steady(self.verticalScrollBar())
        self.setAutoScroll(False)

    @property
    def rows(self) -> Sequence[SenseRow]:
        return self._model.rows

    @property
    def current(self) -> SenseRow | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def show_rows(self, rows: Sequence[SenseRow], keep_place: bool) -> None:
        scrolled = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(scrolled if keep_place else 0)

    def highlight(self, place: int, reveal: bool = True) -> None:
        self.setCurrentIndex(self._model.index(place))
        if reveal and not self.viewport().rect().contains(self.visualRect(self.currentIndex())):
            self.scrollTo(self.currentIndex(), QListView.ScrollHint.PositionAtCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The window's keys serve this list.

    def mouseDoubleClickEvent(self, event: QEvent) -> None:
        """Ignored: the first click has gone on to the next word."""
