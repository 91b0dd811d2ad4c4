"""A count's table, whose columns change with what is counted."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from workbench.formats.charts.chart import shortened
from workbench.gui.widgets.layout import column, empty
from workbench.gui.widgets.table import Column, TableView
from workbench.search.counting.results import Grid

_MEASURED = 40
"""Rows by which a column's width is chosen."""
_WIDEST, _GLOSS = 16, 9
"""Ems."""


class GridView(QWidget):
    """Shows a `Grid`. A click on a number, or Enter on a row, asks for its lines."""

    picked = Signal(object)
    """With the `Lines`."""

    def __init__(self) -> None:
        super().__init__()
        self._layout, self.grid = column(), Grid("", [], 0, ())
        self.setLayout(self._layout)
        self.table = self._new_table()

    def show_grid(self, grid: Grid | None, placeholder: str = "") -> None:
        """With the same columns as before, it keeps its order and its place."""
        before, self.grid = self.grid, grid or Grid("", [], 0, ())
        if [c.title for c in before.columns] != [c.title for c in self.grid.columns]:
            self.table.show_rows(())
            self.table = self._new_table()
        place = self.table.verticalScrollBar().value()
        self.table.placeholder = placeholder
        self.table.show_rows(range(self.grid.length))
        self._fit_columns()
        if before.title == self.grid.title:
            self.table.verticalScrollBar().setValue(place)

    def _pick(self, at: int, row: int) -> None:
        if lines := self.grid.columns[at].lines:
            self.picked.emit(lines(row))

    def _column(self, at: int) -> Column:
        def text(row: int) -> str:
            return self.grid.columns[at].text(row)

        def order(row: int) -> object:
            key = self.grid.columns[at].order
            return key(row) if key else row

        def colour(row: int) -> str:
            """Zeros fade, so that the rest stand out."""
            return "text" if text(row).strip("0.") else "quiet"

        own = self.grid.columns[at]
        is_gloss = not (own.lines or own.order)
        return Column(
            shortened(own.title, 24),
            text,
            6,
            numeric=bool(own.lines),
            colour="quiet" if is_gloss else colour,
            order=order if own.order else None,
            action=partial(self._pick, at) if own.lines else None,
            keys=(Qt.Key.Key_Return, Qt.Key.Key_Enter),
            tooltip=None if own.lines else text,
            whole=not is_gloss,
        )

    def _new_table(self) -> TableView:
        empty(self._layout)
        table = TableView("Counts", list(map(self._column, range(len(self.grid.columns)))))
        table.setHorizontalScrollMode(TableView.ScrollMode.ScrollPerPixel)
        self._layout.addWidget(table)
        self.setFocusProxy(table)
        return table

    def _fit_columns(self) -> None:
        """A gloss takes the room that is left."""
        table, metrics = self.table, self.fontMetrics()
        em, rows = metrics.horizontalAdvance("M"), table.rows[:_MEASURED]
        widths = [
            min(max(map(metrics.horizontalAdvance, [c.title, *map(c.text, rows)])), _WIDEST * em)
            + em
            + 4
            for c in table.columns
        ]
        for at, own in enumerate(table.columns):
            if own.colour == "quiet":
                fits = sum(widths) - widths[at] + _GLOSS * em < self.width() - em
                mode = QHeaderView.ResizeMode
                table.horizontalHeader().setSectionResizeMode(
                    at, mode.Stretch if fits else mode.Interactive
                )
                widths[at] = _GLOSS * em
            table.setColumnWidth(at, widths[at])
