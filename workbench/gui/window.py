"""The main window, which wires the panels and commands together."""

import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QPaintEvent,
    QResizeEvent,
)

from workbench.gui.action_bars import ActionBars
from workbench.gui.commands.close_guard import unfinished
from workbench.gui.commands.recovery import RecoveryBanner
from workbench.gui.dialogs.questions import ErrorReporter, ask_to_confirm
from workbench.gui.docks import PANELS
from workbench.gui.keys import ENTER
from workbench.gui.page_stack import SENTENCE
from workbench.gui.pages import PAGES
from workbench.gui.shell import Shell
from workbench.gui.status import SetupBanner, StatusBar, SubcorpusBanner
from workbench.gui.taggers.model_switcher import ModelSwitcher
from workbench.gui.theme import TITLE
from workbench.gui.welcome import WelcomePage
from workbench.gui.widgets.fields import label
from workbench.session.session import Session

_PRELOAD_DELAY_MS = 100
_MIN_SIZE = QSize(600, 320)


class MainWindow(Shell):
    """The composition root: the shell, filled from the tables of pages, panels and actions."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, PAGES, PANELS)
        self.setAcceptDrops(True)
        self.setMinimumSize(_MIN_SIZE)  # Or its contents could push it off the screen.
        self.error_reporter = ErrorReporter(self)
        self._asks_on_close = True

        self.action_bars = ActionBars(self)
        self.welcome = WelcomePage(self.action_bars.actions)
        self.add_banner(
            SetupBanner(self.desk, lambda name: self.component(ModelSwitcher).use(name))
        )
        self.pin_banner(SubcorpusBanner(self.desk, self.action_bars.actions["Subcorpus"].trigger))
        self.recovery = self.add_banner(RecoveryBanner(self))
        self.add_banner(self.notes)
        self._reading = label("Reading the text…", quiet=True)
        self._reading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.pages.addWidget(self.welcome)
        self.pages.addWidget(self.docks)
        # The tabs share the menus' row, which a native menu bar would not allow.
        self.menuBar().setNativeMenuBar(False)
        self.status = StatusBar(self.desk, self.action_bars.actions["Sense Model"].trigger)
        self.setStatusBar(self.status)

        self.senses.more.setMenu(self.action_bars.word_menu)
        self.senses.part_of_speech.clicked.connect(self.words.ask_for_pos)
        self.diagram.view.menu_wanted.connect(self.action_bars.pop_up)
        self.desk.failed.connect(self.error_reporter.report)
        self.desk.discarded.connect(self._update_page)
        self.place.moved.connect(self._update_page)
        self.desk.ticked.connect(self._leave_blank_page)
        self.desk.failed.connect(self._leave_blank_page)

        self.preferences.restore_window()
        self.action_bars.refresh()

    def begin(self, paths: Sequence[Path]) -> None:
        self.files.open(paths)
        self._update_page()
        if not paths or self.desk.is_named:
            return
        # This start skips the welcome page, and with it the list of earlier work.
        for work in self.files.unsaved()[:1]:
            choices = [("Resume It", work.resume), ("Not Now", self.notes.hide)]
            self.notes.note(f"You have earlier work on {work.name} ({work.detail}).", *choices)

    def close(self) -> bool:
        """With no question. Qt's own ways to close, such as at logging out, do not come here."""
        self._asks_on_close = False
        return super().close()

    def _update_page(self) -> None:
        document = self.place.document
        self.setWindowTitle(f"{document.name} - {TITLE}" if document else TITLE)
        if document is None and self.desk.session.reading:
            self.pages.show_widget(self._reading)
        elif document is None:
            if self.pages.title:
                self.preferences.store_panels(self.docks)
            self.welcome.offer(self.files.earlier_work())
            self.pages.show_widget(self.welcome)
        elif not self.pages.title:
            self.pages.switch_to(SENTENCE)
            self.preferences.restore_panels(self.docks)

    def _leave_blank_page(self) -> None:
        if self.pages.currentWidget() is self._reading:
            self._update_page()

    def paintEvent(self, event: QPaintEvent) -> None:
        if "pyqtgraph" not in sys.modules:
            # The sense bars need it. It loads while the worker does, now that the window is up.
            QTimer.singleShot(_PRELOAD_DELAY_MS, self, lambda: import_module("pyqtgraph"))
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pages.fit_tabs()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.pages.title != SENTENCE:
            super().keyPressEvent(event)
        elif event.key() in ENTER:  # In a list where it has no other meaning.
            self.diagram.setFocus()
        elif not (self.arcs.type_key(event) or self.senses.type_key(event)):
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
