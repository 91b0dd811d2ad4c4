"""A table whose rows are any values, formatted only when they come into view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QMetaMethod,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from workbench.gui import theme, wording
from workbench.gui.keys import ENTER, LIST_KEYS, keep_keys

Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole
_DISPLAY, _TOOLTIP, _ALIGNMENT = _ROLE.DisplayRole, _ROLE.ToolTipRole, _ROLE.TextAlignmentRole
_PAD = 4
_GAP = "\N{EN SPACE}"


@dataclass(frozen=True, slots=True)
class Column:
    """A table column: its title, its width, and how it formats a row."""

    title: str
    text: Callable[[Any], str]
    width: float = 0
    """In ems. Columns of width 0 share what is left. The others widen to fit their title."""
    numeric: bool = False
    colour: str | Callable[[Any], str] = "text"
    """A name in `theme.Palette` or a `#` code, for all rows or for each."""
    order: Callable[[Any], Any] | None = None
    """The key that a click on the title sorts by."""
    action: Callable[[Any], object] | None = None
    """What a click on the cell does."""
    keys: tuple[Qt.Key, ...] = ()
    """The keys that do the same for the current row."""
    tooltip: Callable[[Any], str] | None = None
    tail: bool = False
    """Whether a text that does not fit keeps its end."""
    whole: bool = False
    """Whether it widens to fit each text that comes into view, as a numeric column does."""
    ends: bool = False
    """Whether it keeps both ends, as names such as `chapter-12.txt` need."""

    @property
    def elision(self) -> Qt.TextElideMode:
        mode = Qt.TextElideMode
        return mode.ElideLeft if self.tail else mode.ElideMiddle if self.ends else mode.ElideRight

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        flag = Qt.AlignmentFlag
        return flag.AlignVCenter | (flag.AlignRight if self.numeric else flag.AlignLeft)


class _Model(QAbstractTableModel):
    def __init__(self, table: "TableView") -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._table.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if role in (_DISPLAY, _ALIGNMENT) and orientation == Qt.Orientation.Horizontal:
            column = self._table.columns[section]
            gap = _GAP * bool(self._table.gaps[section])
            return gap + column.title if role == _DISPLAY else column.alignment
        return None

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _TOOLTIP, _ROLE.AccessibleTextRole):
            return None
        column, row = self._table.columns[index.column()], self._table.rows[index.row()]
        if role != _TOOLTIP:
            return column.text(row)
        if column.tooltip or not column.width:
            return wording.tooltip((column.tooltip or column.text)(row))
        return None


class _Delegate(QStyledItemDelegate):
    """Qt's own asks the model seven questions for each cell, which takes three times as long."""

    def __init__(self, table: "TableView") -> None:
        super().__init__(table)
        self._table = table
        self._fonts = theme.font(), theme.font(bold=True)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, box = self._table, option.rect
        column, row = table.columns[index.column()], table.rows[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, table.palette().highlight())
            if table.hasFocus() and index.column() == 0:
                painter.fillRect(box.left(), box.top(), 3, box.height(), table.palette().accent())
        if text := column.text(row):
            box = box.adjusted(_PAD + table.gaps[index.column()], 0, -_PAD, 0)
            painter.setFont(self._fonts[not column.action and table.is_marked(row)])
            ink = column.colour if isinstance(column.colour, str) else column.colour(row)
            painter.setPen(getattr(theme.colours(), ink, ink))
            if column.width and (column.numeric or column.whole):
                lack = painter.fontMetrics().horizontalAdvance(text) + 1 - box.width()
                if lack > 0:
                    table.widen(index.column(), option.rect.width() + lack)
            text = painter.fontMetrics().elidedText(text, column.elision, box.width())
            painter.drawText(box, column.alignment | Qt.TextFlag.TextSingleLine, text)


class TableView(QTableView):
    """A virtual table of any values. A click takes no focus, so sense keys keep working."""

    chosen = Signal(object)
    """The user clicked a row, or moved to it with the keys."""
    opened = Signal(object)
    """The user double-clicked a row, or pressed Enter on it."""

    def __init__(
        self, name: str, columns: Sequence[Column], kept_keys: Sequence[Qt.Key] = LIST_KEYS
    ) -> None:
        super().__init__()
        self.columns = columns
        gap = self.fontMetrics().horizontalAdvance(_GAP)
        meeting = (a.numeric and a.width > 4 and not b.numeric for a, b in pairwise(columns))
        self.gaps = [0, *(gap * meets for meets in meeting)]
        """Before each column. Text that follows a figure would seem to belong to it."""
        self.rows: Sequence[Any] = ()
        self.placeholder = ""
        """Shown while there are no rows."""
        self.given: Sequence[Any] = ()
        self._places: dict[Any, int] = {}
        self._model = _Model(self)
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setMouseTracking(True)
        keep_keys(self, *kept_keys)

        em = self.fontMetrics().horizontalAdvance("M")
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setMinimumSectionSize(em)
        for section, column in enumerate(columns):
            title = self.fontMetrics().horizontalAdvance(column.title) + self.gaps[section]
            header.resizeSection(section, max(round(column.width * em), title + 2 * _PAD + 2))
            if not column.width:
                header.setSectionResizeMode(section, QHeaderView.ResizeMode.Stretch)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorClearable(True)
        if any(column.order for column in columns):
            header.sortIndicatorChanged.connect(self._sort)
        self.clicked.connect(self._click)
        self.entered.connect(self._point)

    def is_marked(self, row: Any) -> bool:
        """Whether a row is shown in bold."""
        return False

    def show_rows(self, rows: Sequence[Any]) -> None:
        """Rows are sorted now and when a title is clicked, so that none moves by itself."""
        header = self.horizontalHeader()
        section = header.sortIndicatorSection()
        order = self.columns[section].order if section >= 0 else None
        header.setSortIndicatorShown(order is not None)
        self.given = rows
        if order:
            rows = sorted(rows, key=order, reverse=bool(header.sortIndicatorOrder().value))
        self._model.beginResetModel()
        self.rows = rows
        self._places = {row: place for place, row in enumerate(rows)}
        self._model.endResetModel()
        self.viewport().update()

    @property
    def current(self) -> Any:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def make_current(self, row: Any) -> None:
        """Highlight a row and bring it into view. An unknown one clears the highlight."""
        self.setCurrentIndex(self._model.index(self._places.get(row, -1), 0))
        self.scrollTo(self.currentIndex())

    def selection_on_screen(self) -> list[QRect]:
        """The places of the selected rows that are in view."""
        port = self.viewport()
        region = self.visualRegionForSelection(self.selectionModel().selection()) & port.rect()
        return list(region.translated(port.mapToGlobal(QPoint())))  # type: ignore[call-overload]

    def rows_on_screen(self) -> QRect:
        """The part of the view that rows fill."""
        port, filled = self.viewport(), self.verticalHeader().length()
        return QRect(port.mapToGlobal(QPoint()), QSize(port.width(), min(port.height(), filled)))

    def retitle(self, section: int, title: str) -> None:
        self.columns = [
            replace(column, title=title) if at == section else column
            for at, column in enumerate(self.columns)
        ]
        self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, section, section)

    def widen(self, section: int, width: int) -> None:
        """Once the painting that found the column too narrow is over."""
        QTimer.singleShot(
            0, self, lambda: self.setColumnWidth(section, max(width, self.columnWidth(section)))
        )

    def update_column(self, section: int) -> None:
        left, width = self.columnViewportPosition(section), self.columnWidth(section)
        self.viewport().update(left, 0, width, self.viewport().height())

    def _sort(self) -> None:
        current = self.current
        self.show_rows(self.given)
        self.make_current(current)
        self.scrollToTop()

    def _click(self, index: QModelIndex) -> None:
        (self.columns[index.column()].action or self.chosen.emit)(self.rows[index.row()])

    def _point(self, index: QModelIndex) -> None:
        acts = self.columns[index.column()].action and index.data()
        self.setCursor(Qt.CursorShape.PointingHandCursor if acts else Qt.CursorShape.ArrowCursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Never a second action: the first click may have put another row under the pointer."""
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and not self.columns[index.column()].action:
            self.opened.emit(self.rows[index.row()])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.current
        actions = [c.action for c in self.columns if c.action and event.key() in c.keys]
        if actions and before is not None:
            actions[0](before)
        elif event.key() in ENTER and before is not None:
            # With nobody listening it goes on, to a dialog's button or back to the diagram.
            event.setAccepted(self.isSignalConnected(QMetaMethod.fromSignal(self.opened)))
            self.opened.emit(before)
        elif event.text() and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()  # Qt's search by first letter would read every row.
        else:
            super().keyPressEvent(event)
            if self.current is not before and self.current is not None:
                self.chosen.emit(self.current)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.rows:
            super().paintEvent(event)
            return
        with QPainter(self.viewport()) as painter:
            painter.setPen(QColor(theme.colours().quiet))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            room = self.viewport().rect().adjusted(4 * _PAD, 0, -4 * _PAD, 0)
            painter.drawText(room, flags, self.placeholder)
