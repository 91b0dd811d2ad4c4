"""The menus and the toolbar, built from the table of actions and kept in step with the cursor."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel, QMenu, QMenuBar

from workbench.gui import theme, wording
from workbench.gui.actions import ARC_CHOICES, MENUS, TREE_CHOICES, WORD_CHOICES
from workbench.gui.appearance import parse_of
from workbench.gui.icons import icon
from workbench.gui.keys import key_name, shortcuts
from workbench.gui.menus import Action, Menu
from workbench.gui.page_stack import SENTENCE
from workbench.gui.shell import Shell
from workbench.gui.toolbars import STRETCH
from workbench.gui.widgets.fields import label
from workbench.model.trees import Layers

_ICON_COLOURS = {"accept": "accepted", "all": "accepted", "reject": "rejected"}


class ActionBars:
    """The menu bar, toolbar and context menus, with their actions' state kept current."""

    def __init__(self, window: Shell) -> None:
        self._window = window
        self.actions = window.named_actions
        self._table: list[tuple[Action, QAction]] = []
        self._fill(window.menuBar(), MENUS)
        self.word_menu, self._arc_menu = self._menu(WORD_CHOICES), self._menu(ARC_CHOICES)
        self._tree_menu = self._menu(TREE_CHOICES)
        self.sentence = _counter("Sentence 0000 of 0000")
        self.linkage = _counter("Linkage 00 of ~000,000")
        self._layer_parts: list[tuple[QAction, Layers]] = []
        self._layers: Layers = "both"
        self._fill_toolbars()
        window.place.selected.connect(self.refresh)
        window.desk.edited.connect(lambda change: self.refresh())
        window.actions_outdated.connect(self.refresh)
        window.pages.switched.connect(self.refresh)
        window.desk.restyled.connect(self._paint_icons)
        self._paint_icons()

    def pop_up(self, point: QPoint) -> None:
        place = self._window.place
        menu = self._arc_menu if place.link else self._tree_menu if place.dependent else None
        (menu or self.word_menu).popup(point)

    def _menu(self, names: Iterable[str | None]) -> QMenu:
        made = QMenu(self._window)
        for name in names:
            made.addAction(self.actions[name] if name else made.addSeparator())
        return made

    def _fill(
        self, menu: QMenu | QMenuBar, entries: Iterable[Action | Menu | None], page: str = ""
    ) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(menu.addMenu(entry.text), entry.entries, entry.page or page)
            else:
                menu.addAction(self._make(entry, page))

    def _make(self, entry: Action, page: str) -> QAction:
        action = QAction(entry.text, self._window, checkable=entry.checked is not None)
        keys = shortcuts(entry.keys)
        action.setShortcuts([QKeySequence(key) for key in keys])
        # Enter confirms, and held down it would confirm what nobody has read.
        action.setAutoRepeat("Enter" not in entry.keys)
        action.setShortcutVisibleInContextMenu(True)
        action.setIconVisibleInMenu(entry.checked is None)
        action.setToolTip(f"{entry.name} ({key_name(keys[0])})")
        action.triggered.connect(partial(self._run, entry))
        self._window.addAction(action)
        self.actions[entry.name] = action
        action.setData(page)
        self._table.append((entry, action))
        return action

    def _run(self, entry: Action, *checked: bool) -> None:
        with self._window.desk.reporting():
            entry.run(self._window)
        self.refresh()

    def _fill_toolbars(self) -> None:
        toolbars = self._window.toolbars
        toolbars.common.add("Open", "Export", None, "Undo", "Redo", None)
        toolbars.fill(
            SENTENCE,
            "Previous Sentence", self.sentence, "Next Sentence", None,
            ("Work on Links", "Links"), ("Work on Trees", "Trees"), ("Wide Diagram", "Wide"),
            "Picture", None,
            "Previous Linkage", self.linkage, "Next Linkage",
            ("Accept Linkage", "Accept linkage"), "Invalidate Linkage", None,
            ("Accept Tree", "Accept tree"), STRETCH,
            ("Confirm Rest of Sentence", "Confirm the rest"),
        )  # fmt: skip
        made = toolbars.of(SENTENCE).actions()
        first, last = (made.index(self.actions[n]) for n in ("Previous Linkage", "Accept Tree"))
        self._layer_parts = [(action, "links") for action in made[first:last]]
        self._layer_parts.append((made[last], "trees"))

    def _paint_icons(self) -> None:
        for entry, action in self._table:
            if entry.icon:
                colour = getattr(theme.colours(), _ICON_COLOURS.get(entry.icon, "text"))
                action.setIcon(icon(entry.icon, colour))

    def refresh(self) -> None:
        window = self._window
        for entry, action in self._table:
            action.setEnabled(
                action.data() in ("", window.pages.title) and bool(entry.enabled(window))
            )
            if entry.checked:
                action.setChecked(bool(entry.checked(window)))
        desk, place = window.desk, window.place
        if place.layers != self._layers:
            self._layers = place.layers
            for action, layer in self._layer_parts:
                action.setVisible(place.layers in (layer, "both"))
            window.toolbars.of(SENTENCE).fit()
        undo, redo = (
            (desk.project.undo_label, desk.project.redo_label) if desk.is_open else ("", "")
        )
        self.actions["Undo"].setText(f"&Undo {undo or ''}".strip())
        self.actions["Redo"].setText(f"&Redo {redo or ''}".strip())

        sentences = len(place.document.sentences) if place.document else 0
        self.sentence.setText(f"Sentence {place.index + 1} of {sentences}" if sentences else "")
        parse = parse_of(place.state)
        total = wording.count(parse.count, parse.exact) if parse else ""
        self.linkage.setText(f"Linkage {place.linkage + 1} of {total}" if parse else "")


def _counter(widest: str) -> QLabel:
    """Wide enough from the start that the buttons beside it never move."""
    made = label()
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    made.setMinimumWidth(made.fontMetrics().horizontalAdvance(widest))
    return made
