"""The stack of pages in the middle of the window, and turning between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from workbench.gui.keys import key_name
from workbench.gui.widgets.fields import named

SENTENCE, OVERVIEW, CONCORDANCE, COUNTS = "Sentence", "Overview", "Concordance", "Counts"
WHATS_NEW, SENSE_MANAGER = "What Is New", "Sense Manager"
_Window = TypeVar("_Window")


@dataclass(frozen=True, slots=True)
class Page(Generic[_Window]):
    """A row of the table of pages: a tab's title, its shortcut and its widget's factory."""

    title: str
    key: str
    make: Callable[[_Window], QWidget]
    """Called when the user first turns to it."""


class _PageTabs(QTabBar):
    """Tabs that scroll where their room ends. A menu bar sizes its corner by the hint alone."""

    def sizeHint(self) -> QSize:
        return super().sizeHint().boundedTo(self.maximumSize())


class PageStack(QStackedWidget):
    """The pages with their tab bar. `build` gives a factory's one widget, on first use."""

    switched = Signal()

    def __init__(
        self,
        window: QMainWindow,
        pages: Sequence[Page[_Window]],
        build: Callable[[Callable[[_Window], QWidget]], QWidget],
    ) -> None:
        super().__init__()
        self._window = window
        self._widgets = {page.title: partial(build, page.make) for page in pages}
        self.title = ""
        """Empty while no document is open."""
        self.tabs = named("Pages", _PageTabs(expanding=False, usesScrollButtons=True))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for page in pages:
            self.tabs.setTabToolTip(self.tabs.addTab(page.title), key_name(page.key))
        self.tabs.currentChanged.connect(lambda index: self.switch_to(pages[index].title))

    def page(self, title: str) -> QWidget:
        return self._widgets[title]()

    def switch_to(self, title: str) -> None:
        if title != self.title:
            self.show_widget(self.page(title), title)
            self.tabs.setCurrentIndex(list(self._widgets).index(title))

    def fit_tabs(self) -> None:
        """They scroll where they would crowd the menus. With less room, View turns the pages."""
        bar = self._window.menuBar()
        menus = sum(
            bar.fontMetrics().horizontalAdvance(f"{a.iconText()}      ") for a in bar.actions()
        )
        room = self._window.width() - menus
        self.tabs.setMaximumWidth(max(room, 0))
        self.tabs.setVisible(bool(self.title) and 2 * room >= QTabBar.sizeHint(self.tabs).width())
        bar.setCornerWidget(self.tabs)  # Or the bar keeps the place that they had.

    def show_widget(self, widget: QWidget, title: str = "") -> None:
        self.title = title
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)
        self.fit_tabs()
        widget.setFocus()
        self.switched.emit()
