"""The table of the window's pages, and turning between them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from workbench.gui.keys import key_name
from workbench.gui.widgets.fields import named

if TYPE_CHECKING:
    from workbench.gui.window import MainWindow

SENTENCE, OVERVIEW, CONCORDANCE = "Sentence", "Overview", "Concordance"
PAGE_KEY = "Meta" if sys.platform == "darwin" else "Alt"
"""On a Mac that is Control, as Option with a digit types a character such as #."""


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    key: str
    make: Callable[["MainWindow"], QWidget]
    """Called when the user first turns to it."""


def _corpus_page(module: str) -> Callable[["MainWindow"], QWidget]:
    """The module is imported only then too, so that it costs the start nothing."""
    name = f"{module.title()}Page"
    return lambda window: getattr(import_module(f"workbench.gui.corpus.{module}"), name)(window)


PAGES = (
    Page(SENTENCE, f"{PAGE_KEY}+1", lambda window: window.docks),
    Page(OVERVIEW, f"{PAGE_KEY}+2", _corpus_page("overview")),
    Page(CONCORDANCE, f"{PAGE_KEY}+3", _corpus_page("concordance")),
    Page("Word Profile", f"{PAGE_KEY}+4", _corpus_page("profile")),
    Page("Combinations", f"{PAGE_KEY}+5", _corpus_page("combinations")),
    Page("Agreement", f"{PAGE_KEY}+6", _corpus_page("agreement")),
)


class Pages(QStackedWidget):
    turned = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__()
        self._window = window
        self._made: dict[str, QWidget] = {}
        self.title = ""
        """Empty while no document is open."""
        self.tabs = named("Pages", QTabBar(expanding=False))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for page in PAGES:
            self.tabs.setTabToolTip(self.tabs.addTab(page.title), key_name(page.key))
        self.tabs.currentChanged.connect(lambda index: self.turn_to(PAGES[index].title))

    def page(self, title: str) -> Any:
        if title not in self._made:
            self._made[title] = next(p for p in PAGES if p.title == title).make(self._window)
        return self._made[title]

    def turn_to(self, title: str) -> None:
        if title != self.title:
            self.put_up(self.page(title), title)
            self.tabs.setCurrentIndex([page.title for page in PAGES].index(title))

    def fit_tabs(self) -> None:
        """Where they would crowd out the menus, the View menu turns the pages."""
        bar = self._window.menuBar()
        menus = sum(
            bar.fontMetrics().horizontalAdvance(f"{a.iconText()}    ") for a in bar.actions()
        )
        room = self._window.width() - menus
        self.tabs.setVisible(bool(self.title) and room >= self.tabs.sizeHint().width())

    def put_up(self, widget: QWidget, title: str = "") -> None:
        self.title = title
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)
        self.fit_tabs()
        widget.setFocus()
        self.turned.emit()
