"""The stack of pages in the middle of the window, and turning between them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QTabBar, QWidget

from workbench.gui.keys import key_name

SENTENCE, OVERVIEW, CONCORDANCE, COUNTS = "Sentence", "Overview", "Concordance", "Counts"
METADATA, AGREEMENT = "Metadata", "Agreement"
WORD_PROFILE, COMBINATIONS = "Word Profile", "Combinations"
WHATS_NEW, SENSE_MANAGER = "What Is New", "Sense Manager"
_Window = TypeVar("_Window")


@dataclass(frozen=True, slots=True)
class Page(Generic[_Window]):
    """A row of the table of pages: its section, title, shortcut and widget factory."""

    section: str
    title: str
    key: str
    make: Callable[[_Window], QWidget]
    """Called when the user first turns to it."""


class _Tabs(QTabBar):
    """Tabs that scroll where their room ends. A menu bar sizes its corner by the hint alone."""

    def __init__(self, name: str) -> None:
        super().__init__(expanding=False, usesScrollButtons=True)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return super().sizeHint().boundedTo(self.maximumSize())

    def offer(self, tips: Mapping[str, str], current: str) -> None:
        """Have a tab for each key of `tips`, with no signal that the current one changed."""
        with QSignalBlocker(self):
            if list(tips) != [self.tabText(index) for index in range(self.count())]:
                while self.count():
                    self.removeTab(0)
                for title, tip in tips.items():
                    self.setTabToolTip(self.addTab(title), tip)
            self.setCurrentIndex(list(tips).index(current))


class PageStack(QStackedWidget):
    """The pages, with tabs for their sections and for those of a section.

    `build` gives a factory's one widget, on first use.
    """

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
        self._sections = {
            page.section: {p.title: key_name(p.key) for p in pages if p.section == page.section}
            for page in pages
        }
        self._latest = {name: next(iter(titles)) for name, titles in self._sections.items()}
        """Each section opens on the page that it was left on."""
        self.section_tabs, self.page_tabs = _Tabs("Sections"), _Tabs("Pages")
        self.section_tabs.currentChanged.connect(
            lambda index: self.switch_to(self._latest[self.section_tabs.tabText(index)])
        )
        self.page_tabs.currentChanged.connect(
            lambda index: self.switch_to(self.page_tabs.tabText(index))
        )

    def page(self, title: str) -> QWidget:
        return self._widgets[title]()

    def switch_to(self, title: str) -> None:
        if title == self.title:
            return
        widget = self.page(title)
        section = next(name for name, titles in self._sections.items() if title in titles)
        self._latest[section] = title
        tips = {
            name: "\n".join(f"{page} ({key})" for page, key in keys.items())
            for name, keys in self._sections.items()
        }
        self.section_tabs.offer(tips, section)
        self.page_tabs.offer(self._sections[section], title)
        self.page_tabs.setVisible(self.page_tabs.count() > 1)
        self.show_widget(widget, title)

    def fit_tabs(self) -> None:
        """They scroll where they would crowd the menus. With less room, View turns the pages."""
        bar = self._window.menuBar()
        menus = sum(
            bar.fontMetrics().horizontalAdvance(f"{a.iconText()}      ") for a in bar.actions()
        )
        room, tabs = self._window.width() - menus, self.section_tabs
        tabs.setMaximumWidth(max(room, 0))
        tabs.setVisible(bool(self.title) and 2 * room >= QTabBar.sizeHint(tabs).width())
        bar.setCornerWidget(tabs)  # Or the bar keeps the place that they had.

    def show_widget(self, widget: QWidget, title: str = "") -> None:
        self.title = title
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)
        self.fit_tabs()
        widget.setFocus()
        self.switched.emit()
