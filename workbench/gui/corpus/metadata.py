"""The metadata of the documents, or of one document's sentences, as a grid to type in."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QTableView, QWidget

from workbench.editing.documents.describing import descriptions
from workbench.editing.documents.metadata import (
    SetMetadata,
    describe_documents,
    laid_over,
    rename_field,
)
from workbench.editing.edits import Change
from workbench.gui import wording
from workbench.gui.desk import Desk
from workbench.gui.dialogs.paths import ask_for_file
from workbench.gui.dialogs.questions import ask_for_text
from workbench.gui.keys import ENTER, LIST_KEYS, keep_keys
from workbench.gui.page_stack import METADATA
from workbench.gui.panels.corpus import opening
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import ElidedLabel, choice, label
from workbench.gui.widgets.layout import card, fill_page, row
from workbench.gui.widgets.table import Index
from workbench.model.errors import WorkbenchError
from workbench.model.text import Metadata
from workbench.search.fields import DOCUMENT, field_names

_ROLE = Qt.ItemDataRole
_CLEAR = Qt.Key.Key_Delete, Qt.Key.Key_Backspace
_TABLES = "Tables (*.csv *.tsv *.xlsx *.txt);;All files (*)"
_PATTERN = "The pattern of the documents' names, with each field in braces. * skips any text:"
_HINT = "Type in a cell to change it, and all that are selected with it. Undo takes it back."
_NO_FIELDS = "No fields yet. Add one, or take them from a table or from the documents' names."


class _Model(QAbstractTableModel):
    """The first column says what each row is."""

    def __init__(self, grid: "MetadataGrid", desk: Desk) -> None:
        super().__init__(grid)
        self._grid, self._desk = grid, desk

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._grid.ids)

    def columnCount(self, parent: Index | None = None) -> int:
        return 1 + len(self._grid.names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != _ROLE.DisplayRole or orientation != Qt.Orientation.Horizontal:
            return None
        return ["Sentence" if self._grid.of_sentences else "Document", *self._grid.names][section]

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() else flags

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (_ROLE.DisplayRole, _ROLE.EditRole):
            return None
        grid, id_ = self._grid, self._grid.ids[index.row()]
        if index.column():
            return dict(grid.held[id_]).get(grid.names[index.column() - 1], "")
        if grid.of_sentences:
            return opening(self._desk, id_)
        return self._desk.project.document(id_).name

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        if value != self.data(index, _ROLE.EditRole):
            self._grid.fill(value, index)
        return True


class MetadataGrid(QTableView):
    """A row for each document or sentence, and a column for each field."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self.of_sentences = desk, False
        self.held: dict[int, Metadata] = {}
        self.ids: list[int] = []
        self.names: list[str] = []
        self._model = _Model(self, desk)
        self.setModel(self._model)
        self.setAccessibleName("Metadata")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header, em = self.horizontalHeader(), self.fontMetrics().horizontalAdvance("M")
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setDefaultSectionSize(17 * em)
        header.resizeSection(0, 26 * em)
        keep_keys(self, *LIST_KEYS, *ENTER, *_CLEAR, Qt.Key.Key_Left, Qt.Key.Key_Right)

    def show_metadata(self, held: dict[int, Metadata], names: list[str], sentences: bool) -> None:
        """The selection stays while the rows and columns do."""
        shape = list(held), names, sentences
        if shape == (self.ids, self.names, self.of_sentences):
            self.held = held
            self.viewport().update()
            return
        self._model.beginResetModel()
        self.held, (self.ids, self.names, self.of_sentences) = held, shape
        self._model.endResetModel()

    def fill(self, value: str, *also: Index) -> None:
        """Give the selected cells one value."""
        new: dict[int, Metadata] = {}
        for cell in (cell for cell in (*self.selectedIndexes(), *also) if cell.column() > 0):
            id_, name = self.ids[cell.row()], self.names[cell.column() - 1]
            new[id_] = laid_over(new.get(id_, self.held[id_]), {name: value})
        if new := {id_: pairs for id_, pairs in new.items() if pairs != self.held[id_]}:
            documents, sentences = ({}, new) if self.of_sentences else (new, {})
            self._desk.apply(SetMetadata("edit metadata", documents, sentences))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        if event.key() in _CLEAR and not editing:
            self.fill("")
        elif event.key() in ENTER and not editing and self.currentIndex().column() > 0:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class MetadataPage(QWidget):
    """The grid, with the commands that add, rename and remove fields."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._blank: list[str] = []
        """The columns that stay on show, though they may have no value."""
        self.grid, self.status = MetadataGrid(self._desk), ElidedLabel(quiet=True)
        self.level = choice("Fields of", {False: "documents", True: "this document's sentences"})
        self.level.activated.connect(self._start_afresh)
        window.toolbars.fill(
            METADATA,
            ("Add Field", "Add a field…"),
            ("Rename Field", "Rename field…"),
            ("Remove Field", "Remove field"),
            None,
            ("Fields from a Table", "From a table…"),
            ("Fields from the Names", "From the names…"),
            None,
            ("Subcorpus", "Subcorpus…"),
        )
        fill_page(self, row(label("Fields of"), self.level, None), card(self.grid), self.status)
        self.setFocusProxy(self.grid)
        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)
        window.place.moved.connect(self._list)

    def showEvent(self, event: QEvent) -> None:
        self._list()

    def _follow_edit(self, change: Change) -> None:
        if change.documents:
            self._list()

    def _start_afresh(self) -> None:
        self._blank = []
        self._list()

    def _list(self) -> None:
        desk, shown, sentences = self._desk, self._window.place.document, self.level.currentData()
        held: dict[int, Metadata] = {}
        for document in desk.scope.documents if self.isVisible() and desk.is_open else ():
            if not sentences:
                held[document.id] = document.metadata
            elif shown and document.id == shown.id:
                own = dict(zip(document.sentences, document.sentence_metadata, strict=False))
                held = {id_: own.get(id_, ()) for id_ in desk.scope.sentences_of(document)}
        used = dict.fromkeys(
            [*(name for pairs in held.values() for name, _ in pairs), *self._blank]
        )
        names = [name for name in dict.fromkeys([*self.grid.names, *used]) if name in used]
        self.grid.show_metadata(held, names, sentences)
        rows = wording.counted(len(held), "sentence" if sentences else "document")
        where = f" of {shown.name}" if sentences and shown else ""
        self.status.setText(f"{rows}{where}. {_HINT if names else _NO_FIELDS}")

    def _new_name(self, typed: str) -> str:
        name = wording.one_line(typed)
        if name in (DOCUMENT, *self.grid.names):
            raise WorkbenchError(f"There is a field {name} already. Choose another name.")
        return name

    def ask_to_add(self) -> None:
        def add(typed: str) -> None:
            with self._desk.reporting():
                self._blank += filter(None, [self._new_name(typed)])
                self._list()
                self.grid.setCurrentIndex(self.grid.model().index(0, len(self.grid.names)))
                self.grid.setFocus()

        ask_for_text(self, "Add Field", "Its name, such as year or genre:", "", add)

    def _field(self) -> str:
        if (column := self.grid.currentIndex().column()) > 0:
            return self.grid.names[column - 1]
        self._desk.tell("Click a cell of the field first.")
        return ""

    def _rename(self, name: str, new: str) -> None:
        self._blank = [new if each == name else each for each in self._blank if new or each != name]
        if name in field_names(self._desk.project):
            self._desk.apply(rename_field(self._desk.project, name, new))
        self._list()

    def ask_to_rename(self) -> None:
        def rename(typed: str) -> None:
            with self._desk.reporting():
                if typed.strip() not in ("", name):
                    self._rename(name, self._new_name(typed))

        if name := self._field():
            ask_for_text(self, "Rename Field", "New name:", name, rename)

    def remove(self) -> None:
        if name := self._field():
            self._rename(name, "")
            self._desk.noted.emit(f"Removed the field {name} everywhere. Undo brings it back.")

    def ask_for_table(self) -> None:
        ask_for_file(self, "Metadata from a Table", _TABLES, lambda path: self.describe(path, None))

    def ask_for_pattern(self) -> None:
        title, example = "Metadata from the Names", "{year}-{author}"
        first = "".join(f"The first is {each.name}. " for each in self._desk.documents[:1])
        ask_for_text(self, title, first + _PATTERN, example, lambda t: self.describe(None, t))

    def describe(self, table: Path | None, pattern: str | None) -> None:
        project = self._desk.project
        with self._desk.reporting():
            documents = project.documents
            values, notes = descriptions([(d.name, d.source) for d in documents], table, pattern)
            edit = describe_documents(project, zip((d.id for d in documents), values, strict=True))
            self.level.setCurrentIndex(0)
            if edit.documents:
                project.apply(edit)
            self._list()
            changed = wording.counted(len(edit.documents), "document")
            self._desk.noted.emit(" ".join([f"New metadata for {changed}.", *notes]))
