"""The row under the menus: the buttons that every page has, then those of the page on show."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QStackedWidget, QToolBar, QToolButton, QWidget

from workbench.gui.page_stack import PageStack
from workbench.gui.widgets.layout import row

_Stretch = Enum("_Stretch", "STRETCH")
STRETCH = _Stretch.STRETCH
"""A space that pushes what follows to the right."""
Part = str | tuple[str, str] | QWidget | _Stretch | None
"""An action's name, that and its button's text, a widget, `STRETCH`, or None for a separator."""


class Toolbar(QToolBar):
    """Buttons for named actions. Where room is short, those with an icon give up their text."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__(movable=False)
        self.setAccessibleName("Toolbar")
        self.setIconSize(QSize(1, 1) * (self.fontMetrics().height() + 2))
        self._named = actions
        self._labelled: list[QToolButton] = []

    def add(self, *parts: Part) -> None:
        for part in parts:
            if part is None:
                self.addSeparator()
            elif part is STRETCH:
                space = QWidget()
                space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                self.addWidget(space)
            elif isinstance(part, QWidget):
                self.addWidget(part)
            else:
                self._add_button(*(part, "") if isinstance(part, str) else part)
        self.fit()

    def _add_button(self, name: str, text: str) -> None:
        action = self._named[name]
        self.addAction(action)
        button = self.widgetForAction(action)
        button.setAccessibleName(name)
        if text and isinstance(button, QToolButton):
            action.setIconText(text)
            self._labelled.append(button)

    def fit(self) -> None:
        style = Qt.ToolButtonStyle
        for button in self._labelled:
            button.setToolButtonStyle(style.ToolButtonTextBesideIcon)
        for button in sorted(self._labelled, key=lambda button: len(button.text())):
            if self.sizeHint().width() > self.width():
                button.setToolButtonStyle(style.ToolButtonIconOnly)

    def resizeEvent(self, event: QEvent) -> None:
        self.fit()


class Toolbars(QFrame):
    """One toolbar for all pages, one for each page, and the tabs of the section's pages."""

    def __init__(self, pages: PageStack, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("toolbars")
        self.common = Toolbar(actions)
        self.common.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._pages, self._stack = pages, QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._bars: dict[str, Toolbar] = defaultdict(lambda: Toolbar(actions))
        layout = row(self.common, self._stack, pages.page_tabs, spacing=0)
        layout.setContentsMargins(0, 0, 6, 1)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        pages.switched.connect(self._follow)
        self.hide()

    def of(self, page: str) -> Toolbar:
        bar = self._bars[page]
        if self._stack.indexOf(bar) < 0:
            self._stack.addWidget(bar)
        return bar

    def fill(self, page: str, *parts: Part) -> None:
        """Give the page of that title its buttons."""
        self.of(page).add(*parts)

    def _follow(self) -> None:
        self.setVisible(bool(self._pages.title))
        self._stack.setCurrentWidget(self.of(self._pages.title))
