"""Uses of a word as KWIC lines, of which several can be selected."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtWidgets import QTableView

from workbench.gui.corpus.kwic import document_column, kwic_columns
from workbench.gui.shell import Shell
from workbench.gui.widgets.table import Column, TableView
from workbench.search.uses import Use


class UsesTable(TableView):
    """Lines that open their sentences. `extra` columns stand after the context."""

    def __init__(self, window: Shell, *extra: Column) -> None:
        context = kwic_columns(lambda use: (use.left, use.word, use.right))
        super().__init__("Uses", [document_column(lambda use: use.document), *context, *extra])
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.opened.connect(lambda use: window.visit(use.sentence, use.tokens[0]))

    @property
    def selected(self) -> list[Use]:
        rows = (index.row() for index in self.selectionModel().selectedRows())
        return [self.rows[row] for row in sorted(rows)]

    def select_run(self, uses: Sequence[Use]) -> None:
        """Uses that stand one after another. The first comes to the top."""
        self.make_current(uses[0])
        first = self.currentIndex()
        last = first.siblingAtRow(first.row() + len(uses) - 1)
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(QItemSelection(first, last), flag.ClearAndSelect | flag.Rows)
        self.scrollTo(first, QTableView.ScrollHint.PositionAtTop)
