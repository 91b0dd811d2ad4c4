"""The application shell: what every page, panel and group of commands may use of the window.

It imports none of them. The tables import both, and `window.py` imports the tables.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QWidget

from workbench.gui.appearance import quote
from workbench.gui.commands.documents import DocumentCommands
from workbench.gui.commands.files import FileCommands
from workbench.gui.commands.words import WordCommands
from workbench.gui.cursor import Cursor
from workbench.gui.desk import Desk
from workbench.gui.diagram.panel import LinkagePanel
from workbench.gui.dialogs.subject import Subject
from workbench.gui.dock_area import DockArea, Panel
from workbench.gui.page_stack import SENTENCE, Page, PageStack
from workbench.gui.panels.phrases import PhrasesPanel
from workbench.gui.panels.text import TextPanel
from workbench.gui.preferences import Preferences
from workbench.gui.senses.panel import SensesPanel
from workbench.gui.status import NotesBanner
from workbench.gui.toolbars import Toolbars
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.layout import column
from workbench.gui.widgets.table import TableView
from workbench.gui.widgets.toasts import Toasts
from workbench.lazy_imports import resolve
from workbench.session.session import Session

_Banner = TypeVar("_Banner", bound=Banner)
_Component = TypeVar("_Component")


class Shell(QMainWindow):
    """The window's shared services, and a registry of components that are made on first use."""

    actions_outdated = Signal()
    """Emitted by a page when something of its own has changed which actions are enabled."""

    def __init__(
        self, session: Session, pages: Sequence[Page["Shell"]], panels: Sequence[Panel["Shell"]]
    ) -> None:
        super().__init__()
        self._components: dict[object, Any] = {}
        self.named_actions: dict[str, QAction] = {}
        """Every menu action, by its name."""
        self.preferences = Preferences(self)
        self.desk = Desk(session, self)
        self.place = Cursor(self.desk)
        self.files = FileCommands(self.desk, self, self.preferences)
        self.documents = DocumentCommands(self.place, self)
        self.words = WordCommands(self.place, self)
        self.diagram = LinkagePanel(self.place, self)
        self.arcs = self.diagram.arcs
        self.links, self.trees = self.arcs.links, self.arcs.trees
        self.senses = SensesPanel(self.place)
        self.phrases = PhrasesPanel(self.place)
        self.notes = NotesBanner(self.desk)
        self.docks = DockArea(self, self.diagram, panels, self.component)
        self.pages = PageStack(self, pages, self.component)
        self.toolbars = Toolbars(self.pages, self.named_actions)
        self._stack = column(self.toolbars, self.pages)
        centre = QWidget()
        centre.setLayout(self._stack)
        self.setCentralWidget(centre)
        self._toasts = Toasts(centre)
        self.preferences.restyled.connect(self.desk.restyled)
        self.place.moved.connect(lambda: self.docks.show_layers(self.place.layers))
        self.docks.requested.connect(lambda: self.pages.switch_to(SENTENCE))

    def component(self, factory: Callable[["Shell"], _Component]) -> _Component:
        """This window's one instance of a page, a panel or a group of commands."""
        if factory not in self._components:
            real = resolve(factory)
            made = self._components[real] if real in self._components else real(self)
            self._components[factory] = self._components[real] = made
        return cast(_Component, self._components[factory])

    @property
    def text(self) -> TextPanel:
        return cast(TextPanel, self.docks.panel("Text"))

    def add_banner(self, banner: _Banner) -> _Banner:
        """For news, which comes and goes by itself. It floats over the page."""
        self._toasts.add(banner)
        return banner

    def pin_banner(self, banner: _Banner) -> _Banner:
        """For a mode, which the user enters and leaves. It has a row above the page."""
        self._stack.insertWidget(self._stack.indexOf(self.pages), banner)
        return banner

    def subject(self) -> Subject:
        """The selected words or arc, or on another page the selected rows of its tables."""
        state, place = self.place.state, self.place
        if self.pages.title == SENTENCE and state:
            ends = [place.link.left, place.link.right] if place.link else place.tokens
            tokens, boxes = [token for token in ends if token], self.diagram.view.words_on_screen()
            selected = [boxes[token] for token in tokens if token in boxes]
            return Subject(quote(state.sentence, tokens), selected, list(boxes.values()))
        tables = [table for table in self.findChildren(TableView) if table.isVisible()]
        selected = [box for table in tables for box in table.selection_on_screen()]
        return Subject("", selected, [table.rows_on_screen() for table in tables])

    def selection(self) -> list[int]:
        """The sentences that are selected in the text, else the visible one."""
        document = self.place.document
        dragged = self.text.dragged_over(len(document.sentences)) if document else {}
        return list(dragged) or ([self.place.state.id] if self.place.state else [])

    def quit(self) -> None:
        super().close()

    def undo(self, back: bool) -> None:
        self.senses.clear_typing()
        self.desk.step_history(back)

    def visit(self, sentence: int, token: int = 0) -> None:
        self.place.go(sentence, token)
        self.pages.switch_to(SENTENCE)

    def return_to_diagram(self) -> None:
        self.pages.switch_to(SENTENCE)
        self.senses.clear_typing()
        self.place.select_link(None)
        self.notes.hide()
        if not self.docks.wide:
            self.docks.present("Senses")
        self.diagram.setFocus()
