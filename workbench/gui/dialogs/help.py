"""Help: the keys, and a guide to the link types. Both can be searched."""

import re
from collections.abc import Iterator
from html import escape
from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QLabel, QMessageBox, QTabWidget, QWidget

from workbench.analysis.link_types import describe, link_types
from workbench.gui.actions import MENUS, Action, Menu
from workbench.gui.dialogs.pick import SearchField, matching
from workbench.gui.dialogs.questions import TITLE, message_box
from workbench.gui.table import Column, Table
from workbench.gui.widgets import column, named
from workbench.model.linkage import Link

_BESIDE_THE_MENUS = (
    ("Senses", "Pick a sense by its number, and go on", "1 to 9, or two digits"),
    ("Senses", "Pick sense 1 at once, where there is also a sense 10", "0, then 1"),
    ("Senses", "Filter the senses by their words", "letters"),
    ("Senses", "Give a word several senses", "Ctrl+click"),
    ("Diagram", "Reject an arc, or take a rejection back", "click"),
    ("Diagram", "Accept an arc", "Shift+click"),
    ("Diagram", "Draw a link", "drag above the words"),
    ("Diagram", "Set a head in the tree", "drag below the words"),
    ("Diagram", "Zoom", "Ctrl+wheel"),
    ("Concordance", "Give the selected lines a sense", "its number"),
    ("Concordance", "Select several lines, or all", "Shift+arrows, Ctrl+click, Ctrl+A"),
    ("Agreement", "Agree with the left or the right annotator", "1, 2"),
    ("Checkers", "Accept the current row", "Enter"),
    ("Checkers", "Reject the current row", "Del"),
)


def _keys(menu: Menu, place: str) -> Iterator[tuple[str, str, str]]:
    for entry in menu.entries:
        if isinstance(entry, Action):
            native = QKeySequence.SequenceFormat.NativeText
            keys = (QKeySequence(key).toString(native) for key in entry.keys.split())
            shown = dict.fromkeys(key.replace("Return", "Enter") for key in keys)
            yield place, entry.name, " or ".join(shown)
        elif entry:
            yield from _keys(entry, place)


class _KeysPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows = list(_BESIDE_THE_MENUS)
        for menu in MENUS:
            self._rows += _keys(menu, menu.text.replace("&", ""))
        columns = [
            Column("Where", lambda row: row[0], 7, colour="quiet"),
            Column("Action", lambda row: row[1]),
            Column("Keys", lambda row: row[2], 19, colour="accent"),
        ]
        self.table = Table("Keys", columns)
        self.search = SearchField(self.table)
        self.search.textChanged.connect(self._search)
        self.setLayout(column(self.search, self.table, margin=8, spacing=6))
        self._search("")

    def _search(self, typed: str) -> None:
        self.table.show_rows([row for row in self._rows if typed.lower() in " ".join(row).lower()])


class _LinksPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._kinds = {kind.type: kind for kind in link_types()}
        columns = [
            Column("Link", str, 5, colour="accent"),
            Column("Name", lambda name: self._kinds[name].name, 22),
            Column("Example", lambda name: self._kinds[name].example, colour="quiet"),
        ]
        self.table = Table("Link types", columns)
        self.table.chosen.connect(self._explain)
        self.search = SearchField(self.table)
        self.search.textChanged.connect(self._search)
        self.detail = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.detail.setMinimumHeight(5 * self.fontMetrics().height())
        self.setLayout(column(self.search, self.table, self.detail, margin=8, spacing=6))
        self._search("")

    def _search(self, typed: str) -> None:
        meanings = {name: f"{k.name} {k.description}" for name, k in self._kinds.items()}
        # A full label such as Ss*b is found under its type.
        names = matching(typed, meanings) or [describe(typed.strip()).type]
        self.table.show_rows([name for name in names if name in self._kinds])
        self.table.make_current(names[0])
        self._explain(self.table.current)

    def _explain(self, name: str | None) -> None:
        if name is None:
            self.detail.setText("No link type matches.")
            return
        kind = self._kinds[name]
        example = re.sub(r"\[(.+?)]", r"<b><u>\1</u></b>", escape(kind.example))
        self.detail.setText(
            f"<b>{escape(name)}: {escape(kind.name)}</b><br>{escape(kind.description)}"
            f"<br><i>{example}</i>"
        )


class Help(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Help - {TITLE}")
        self.keys, self.links = _KeysPage(), _LinksPage()
        self._tabs = named("Help pages", QTabWidget())
        self._tabs.addTab(self.keys, "Keys")
        self._tabs.addTab(self.links, "Link types")
        self.setLayout(column(self._tabs, margin=6))
        em = self.fontMetrics().horizontalAdvance("M")
        self.resize(66 * em, 50 * em)

    def show_keys(self) -> None:
        self._bring(self.keys)

    def show_link_types(self, link: Link | None) -> None:
        self.links.search.setText(describe(link.label).type if link else "")
        self._bring(self.links)

    def _bring(self, page: _KeysPage | _LinksPage) -> None:
        self._tabs.setCurrentWidget(page)
        page.search.setFocus()
        page.search.selectAll()
        self.show()
        self.activateWindow()

    def show_about(self) -> None:
        text = (
            f"{TITLE} {version('sense-workbench')}\n\n"
            "From raw English to a parsed, sense-tagged corpus. Texts stay on this machine.\n\n"
            "Senses are those of Princeton's WordNet 3.0. Parses follow the English dictionary of "
            "Link Grammar, by Sleator, Temperley, Lafferty and its later maintainers."
        )
        message_box(self.parentWidget() or self, text, QMessageBox.Icon.NoIcon).open()
