"""Every key and gesture, to search. It also runs the command that is found."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from workbench.gui.dialogs.pick import SearchField
from workbench.gui.keys import key_name, shortcuts, with_keys
from workbench.gui.menus import Action, Menu
from workbench.gui.widgets.fields import label
from workbench.gui.widgets.layout import card, column
from workbench.gui.widgets.table import Column, TableView

_BESIDE_THE_MENUS = (
    ("Diagram", "Reject an arc, or take a rejection back", "click"),
    ("Diagram", "Accept an arc", "[Shift+click]"),
    ("Diagram", "Draw a link", "drag above the words"),
    ("Diagram", "Set a head in the tree", "drag below the words"),
    ("Diagram", "Zoom", "[Ctrl+wheel]"),
    ("Senses", "Confirm the highlighted sense, and go on", "[Enter]"),
    ("Senses", "Pick a sense by its number, and go on", "1 to 9, or two digits"),
    ("Senses", "Pick sense 1 at once, where there is also a sense 10", "0, then 1"),
    ("Senses", "Filter the senses by their words", "letters"),
    ("Senses", "Give a word several senses", "[Ctrl+click]"),
    ("Concordance", "Give the selected lines a sense", "its number"),
    ("Concordance", "Select several lines, or all", "[Shift+arrows], [Ctrl+click], [Ctrl+A]"),
    ("Agreement", "Agree with the left or the right annotator", "1, 2"),
    ("Checkers", "Accept the current row", "[Enter]"),
    ("Checkers", "Reject the current row", "[Del]"),
)


class _Row(NamedTuple):
    where: str
    what: str
    keys: str


def _rows(menu: Menu, where: str) -> Iterator[_Row]:
    for entry in menu.entries:
        if isinstance(entry, Action):
            names = dict.fromkeys(map(key_name, shortcuts(entry.keys)))
            yield _Row(where, entry.name, " or ".join(names))
        elif entry:
            yield from _rows(entry, f"{where} ▸ {entry.name}")


class KeysPage(QWidget):
    """The searchable table of shortcuts, which is also a command palette."""

    picked = Signal(QAction)

    def __init__(self, menus: Sequence[Menu], actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._actions = actions
        self._rows = [_Row(where, what, with_keys(keys)) for where, what, keys in _BESIDE_THE_MENUS]
        self._rows += [row for menu in menus for row in _rows(menu, menu.name)]
        columns = [
            Column("Where", lambda row: row.where, 15, colour="quiet", whole=True),
            Column("Action", lambda row: row.what),
            Column("Keys", lambda row: row.keys, 19, colour="accent", whole=True),
        ]
        self.table = TableView("Keys", columns)
        self.table.placeholder = "Nothing matches."
        self.table.opened.connect(self._run)
        self.search = SearchField(self.table)
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(lambda: self._run(self.table.current))
        remark = label(with_keys("[Enter] or a double click runs a menu's command."), quiet=True)
        self.setLayout(column(self.search, card(self.table), remark, margin=8, spacing=6))
        self.setFocusProxy(self.search)
        self._search("")

    def _search(self, typed: str) -> None:
        words = typed.lower().split()
        rows = [row for row in self._rows if all(word in " ".join(row).lower() for word in words)]
        self.table.show_rows(rows)
        commands = (row for row in rows if words and row.what in self._actions)
        self.table.make_current(next(commands, None))

    def _run(self, row: _Row | None) -> None:
        if row and (action := self._actions.get(row.what)) and action.isEnabled():
            self.picked.emit(action)
