"""Picking one of a list of named things, by typing a few letters or by a click."""

from collections.abc import Mapping

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QWidget

from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.table import Column, TableView

_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchField(QLineEdit):
    """A filter field whose arrow keys move in its table."""

    def __init__(self, table: TableView, hint: str = "Type to search") -> None:
        super().__init__(placeholderText=hint)
        self.setAccessibleName("Search")
        self._table = table

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVING_KEYS:
            QCoreApplication.sendEvent(self._table, event)
        else:
            super().keyPressEvent(event)


def matching(typed: str, meanings: Mapping[str, str]) -> list[str]:
    """The names that match, best first: by the name, by the meaning's start, or anywhere."""
    typed = typed.strip()
    if not typed:
        return list(meanings)
    lower = typed.lower()

    def misses(name: str) -> tuple[bool, ...]:
        text, meaning = name.lower(), meanings[name].lower()
        meant = meaning.partition(".")[0] == lower, meaning.startswith(lower)
        hits = name == typed, text == lower, text.startswith(lower), *meant
        return tuple(not hit for hit in hits)

    found = (name for name, meaning in meanings.items() if lower in f"{name} {meaning}".lower())
    return sorted(found, key=misses)


class PickDialog(Dialog):
    """A picker: a list of choices that is filtered by typing."""

    about_words = True

    def __init__(
        self,
        parent: QWidget,
        title: str,
        meanings: Mapping[str, str],
        current: str | None = None,
        wide: bool = False,
        above: QLayout | None = None,
    ) -> None:
        super().__init__(parent, title)
        self._meanings = meanings
        columns = [
            Column("", str, 16 if wide else 9),
            Column("", lambda name: self._meanings[name], colour="quiet"),
        ]
        self.table = TableView(title, columns)
        self.table.setFrameShape(QFrame.Shape.StyledPanel)
        self.table.horizontalHeader().hide()
        self.table.placeholder = "Nothing matches."
        self.table.clicked.connect(self.accept)
        self.search = SearchField(self.table)
        self.search.textChanged.connect(self._search)
        self.fill(
            *filter(None, [above]), self.search, self.table, ems=(50, 26) if wide else (36, 43)
        )
        self.offer(meanings, current)
        self.search.setFocus()

    @property
    def picked(self) -> str:
        return self.table.current

    def open_with(self, typed: str) -> None:
        """Opening selects the field's text, which the next letter would then replace."""
        self.open()
        self.search.setText(typed)

    def offer(self, meanings: Mapping[str, str], current: str | None = None) -> None:
        self._meanings = meanings
        self._search()
        if current in self.table.rows:
            self.table.make_current(current)

    def _search(self) -> None:
        names = matching(self.search.text(), self._meanings)
        self.table.show_rows(names)
        self.table.make_current(next(iter(names), None))
        self.ok.setEnabled(bool(names))
