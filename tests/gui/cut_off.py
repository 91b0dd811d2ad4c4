"""Finding what a window shows only in part, where that hides a number or a key word."""

import re

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPushButton, QTabBar, QWidget

from workbench.gui import theme
from workbench.gui.widgets.fields import ElidedLabel
from workbench.gui.widgets.table import TableView

_FIGURE = re.compile(r"\d%|#\d")


def cut_off(top):
    """A line for each fault in the widgets that are in view."""
    QApplication.processEvents()
    widgets = [widget for widget in top.findChildren(QWidget) if widget.isVisible()]
    for table in (widget for widget in widgets if isinstance(widget, TableView)):
        table.viewport().repaint()  # Columns widen once they have been painted.
    QApplication.processEvents()
    return [fault for widget in widgets for fault in _faults(widget)]


def _faults(widget):
    if isinstance(widget, TableView):
        yield from _cells(widget)
    elif isinstance(widget, ElidedLabel):
        if re.search(r"\d", widget.text().removeprefix(widget.shown.removesuffix("…").rstrip())):
            yield f"{widget.text()!r} shows as {widget.shown!r}"
    elif isinstance(widget, QLabel) and widget.wordWrap():
        if widget.heightForWidth(widget.width()) > widget.height():
            yield f"{widget.text()!r} lacks a line"
    elif isinstance(widget, QPushButton):  # Its hint is never under a standard width.
        if widget.fontMetrics().horizontalAdvance(widget.text()) + 8 > widget.width():
            yield f"{widget.text()!r} is too narrow"
    elif isinstance(widget, QLabel | QAbstractButton):
        if widget.text() and widget.sizeHint().width() > widget.width():
            yield f"{widget.text()!r} is too narrow"
    elif isinstance(widget, QTabBar):
        for index in range(widget.count()):
            if widget.tabRect(index).right() > widget.width():
                yield f"The tab {widget.tabText(index)!r} is out of view"


def _shown(table, row, section):
    column = table.columns[section]
    metrics = QFontMetrics(theme.font(bold=not column.action and table.is_marked(row)))
    room = table.columnWidth(section) - table.gaps[section] - 8
    return metrics.elidedText(column.text(row), column.elision, room)


def _cells(table):
    """Running text, in a column that takes what room is left, may be cut, but not its figures."""
    port, header = table.viewport().rect(), table.horizontalHeader()
    for section, column in enumerate(table.columns):
        if table.isColumnHidden(section):
            continue
        room = table.columnWidth(section) - table.gaps[section] - 8
        if header.isVisible() and table.fontMetrics().horizontalAdvance(column.title) > room:
            yield f"{table.accessibleName()}: the title {column.title!r} is cut"
        for place, row in enumerate(table.rows):
            box = table.visualRect(table.model().index(place, section))
            if box.top() > port.bottom():
                break
            text = column.text(row)
            if not (text and port.intersects(box)):
                continue
            shown = _shown(table, row, section)
            lost = len(_FIGURE.findall(text)) > len(_FIGURE.findall(shown))
            outside = column.numeric and box.right() > port.right()
            if outside or (shown != text and (column.width or lost)):
                yield f"{table.accessibleName()}: {text!r} shows as {shown!r}"
