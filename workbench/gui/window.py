"""The main window, which wires the panels and commands together."""

import sys
from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QWidget

from workbench.gui.commands.documents import DocumentCommands
from workbench.gui.commands.files import FileCommands
from workbench.gui.commands.leaving import unfinished
from workbench.gui.commands.links import LinkCommands
from workbench.gui.commands.recovery import RecoveryBanner
from workbench.gui.commands.words import WordCommands
from workbench.gui.controls import Controls
from workbench.gui.cursor import Cursor
from workbench.gui.desk import Desk
from workbench.gui.diagram.panel import LinkagePanel
from workbench.gui.dialogs.questions import Failures, ask_to_confirm
from workbench.gui.docks import Docks
from workbench.gui.help.hints import Hints
from workbench.gui.keys import ENTER
from workbench.gui.pages import CONCORDANCE, OVERVIEW, SENTENCE, Pages
from workbench.gui.panels.phrases import PhrasesPanel
from workbench.gui.panels.text import TextPanel
from workbench.gui.preferences import Preferences
from workbench.gui.senses.panel import SensesPanel
from workbench.gui.status import NotesBanner, SetupBanner, StatusBar
from workbench.gui.taggers.switching import Switching
from workbench.gui.theme import TITLE
from workbench.gui.welcome import Welcome
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.fields import label
from workbench.gui.widgets.layout import column
from workbench.session.session import Session

if TYPE_CHECKING:
    from workbench.gui.commands.colleagues import ColleagueCommands
    from workbench.gui.commands.corrections import CorrectionCommands
    from workbench.gui.corpus.concordance import ConcordancePage
    from workbench.gui.corpus.overview import OverviewPage
    from workbench.gui.help.dialog import Help
    from workbench.gui.similarity.commands import SimilarityCommands
    from workbench.gui.taggers.commands import TaggerCommands

_Banner = TypeVar("_Banner", bound=Banner)
_SETTLING_MS = 100
_SMALLEST = QSize(600, 320)


class MainWindow(QMainWindow):
    """Its public parts are what the tables of actions and panels can call on."""

    preferences: Preferences
    desk: Desk
    place: Cursor
    files: FileCommands
    documents: DocumentCommands
    links: LinkCommands
    words: WordCommands
    diagram: LinkagePanel
    senses: SensesPanel
    phrases: PhrasesPanel
    docks: Docks
    pages: Pages
    controls: Controls

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setMinimumSize(_SMALLEST)  # Or its contents could push it off the screen.
        self.preferences = Preferences(self)
        self.desk = Desk(session, self)
        self.place = Cursor(self.desk)
        self.files = FileCommands(self.desk, self, self.preferences)
        self.documents = DocumentCommands(self.place, self)
        self.links = LinkCommands(self.place, self)
        self.words = WordCommands(self.place, self)
        self.failures = Failures(self)
        self._asks_on_close = True

        self.diagram = LinkagePanel(self.place, self.links)
        self.senses = SensesPanel(self.place)
        self.phrases = PhrasesPanel(self.place)
        self.docks = Docks(self, self.diagram)
        self.pages = Pages(self)
        self.controls = Controls(self)
        self.welcome = Welcome(self.controls.actions)
        self._stack = column(self.pages)
        self.add_banner(SetupBanner(self.desk, lambda name: self.switching.use(name)))
        self.recovery = self.add_banner(RecoveryBanner(self))
        self.notes = self.add_banner(NotesBanner(self.desk))
        self._reading = label("Reading the text…", quiet=True)
        self._reading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self.docks)
        # The tabs share the menus' row, which a native menu bar would not allow.
        self.menuBar().setNativeMenuBar(False)
        self.menuBar().setCornerWidget(self.pages.tabs)
        centre = QWidget()
        centre.setLayout(self._stack)
        self.setCentralWidget(centre)
        self.status = StatusBar(self.desk, self.controls.actions["Sense Model"].trigger)
        self.setStatusBar(self.status)

        self.senses.more.setMenu(self.controls.word_menu)
        self.senses.part_of_speech.clicked.connect(self.words.ask_for_pos)
        self.diagram.view.menu_wanted.connect(self.controls.pop_up)
        self.desk.failed.connect(self.failures.report)
        self.desk.discarded.connect(self._turn_page)
        self.place.moved.connect(self._turn_page)
        self.desk.ticked.connect(self._leave_blank_page)
        self.desk.failed.connect(self._leave_blank_page)

        self.preferences.restore_window()
        self.controls.refresh()

    @cached_property
    def taggers(self) -> "TaggerCommands":
        from workbench.gui.taggers.commands import TaggerCommands

        return TaggerCommands(self)

    @cached_property
    def similarity(self) -> "SimilarityCommands":
        from workbench.gui.similarity.commands import SimilarityCommands

        return SimilarityCommands(self)

    @cached_property
    def corrections(self) -> "CorrectionCommands":
        from workbench.gui.commands.corrections import CorrectionCommands

        return CorrectionCommands(self.place, self)

    @cached_property
    def colleagues(self) -> "ColleagueCommands":
        from workbench.gui.commands.colleagues import ColleagueCommands

        return ColleagueCommands(self)

    @property
    def concordance(self) -> "ConcordancePage":
        return self.pages.page(CONCORDANCE)

    @property
    def overview(self) -> "OverviewPage":
        return self.pages.page(OVERVIEW)

    @cached_property
    def help(self) -> "Help":
        from workbench.gui.help.dialog import Help

        return Help(self, self.controls.actions)

    @cached_property
    def hints(self) -> Hints:
        return self.add_banner(Hints(self))

    @cached_property
    def switching(self) -> Switching:
        return Switching(self)

    @property
    def text(self) -> TextPanel:
        return cast(TextPanel, self.docks.panel("Text"))

    def add_banner(self, banner: _Banner) -> _Banner:
        self._stack.insertWidget(self._stack.indexOf(self.pages), banner)
        return banner

    def open_sample(self) -> None:
        self.files.open_sample(self.hints.begin)

    def begin(self, paths: Sequence[Path]) -> None:
        self.files.open(paths)
        self._turn_page()
        if not paths or self.desk.is_named:
            return
        # This start skips the welcome page, and with it the list of earlier work.
        for work in self.files.unsaved()[:1]:
            choices = [("Resume It", work.resume), ("Not Now", self.notes.hide)]
            self.notes.note(f"You have earlier work on {work.name} ({work.detail}).", *choices)

    def selection(self) -> list[int]:
        """The sentences that are selected in the text, else the visible one."""
        document = self.place.document
        dragged = self.text.dragged_over(len(document.sentences)) if document else {}
        return list(dragged) or ([self.place.state.id] if self.place.state else [])

    def quit(self) -> None:
        super().close()

    def close(self) -> bool:
        """With no question. Qt's own ways to close, such as at logging out, do not come here."""
        self._asks_on_close = False
        return super().close()

    def undo(self, back: bool) -> None:
        self.senses.clear_typing()
        self.desk.step_history(back)

    def visit(self, sentence: int, token: int = 0) -> None:
        self.place.go(sentence, token)
        self.pages.turn_to(SENTENCE)

    def return_to_diagram(self) -> None:
        self.pages.turn_to(SENTENCE)
        self.senses.clear_typing()
        self.place.select_link(None)
        self.notes.hide()
        if not self.docks.wide:
            self.docks.bring("Senses")
        self.diagram.setFocus()

    def _turn_page(self) -> None:
        document = self.place.document
        self.setWindowTitle(f"{document.name} - {TITLE}" if document else TITLE)
        self.controls.toolbar.setVisible(document is not None)
        if document is None and self.desk.session.reading:
            self.pages.put_up(self._reading)
        elif document is None:
            self.preferences.store_panels()
            self.welcome.offer(self.files.earlier_work())
            self.pages.put_up(self.welcome)
        elif not self.pages.title:
            self.pages.turn_to(SENTENCE)
            self.preferences.restore_panels()

    def _leave_blank_page(self) -> None:
        if self.pages.currentWidget() is self._reading:
            self._turn_page()

    def paintEvent(self, event: QPaintEvent) -> None:
        if "pyqtgraph" not in sys.modules:
            # The sense bars need it. It loads while the worker does, now that the window is up.
            QTimer.singleShot(_SETTLING_MS, self, lambda: import_module("pyqtgraph"))
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.controls.fit(self.width())
        self.pages.fit_tabs()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.pages.title != SENTENCE:
            super().keyPressEvent(event)
        elif event.key() in ENTER:  # In a list where it has no other meaning.
            self.diagram.setFocus()
        elif not self.senses.type_key(event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.files.open([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._asks_on_close and (work := unfinished(self, self.desk, quitting=True)):
            event.ignore()
            ask_to_confirm(self, f"{work} is not finished. Quit without it?", "Quit", self.close)
            return
        self.desk.close()
        self.preferences.store_window()
