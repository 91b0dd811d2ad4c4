"""Small widgets that several panels use. All of them show text as plain text."""

from collections.abc import Callable, Iterable
from textwrap import shorten
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollBar,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from workbench.gui import wording

_BUTTON_LETTERS = 64
_Widget = TypeVar("_Widget", bound=QWidget)
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
DELETE = (Qt.Key.Key_Delete,)
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, *ENTER, *DELETE)

Choice = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""


def named(name: str, widget: _Widget) -> _Widget:
    """`widget`, with the name that a screen reader gives it."""
    widget.setAccessibleName(name)
    return widget


def styled(style: str, widget: _Widget) -> _Widget:
    """`widget`, under one of the names in the theme's style sheet."""
    widget.setObjectName(style)
    return widget


def label(text: str = "", quiet: bool = False, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("quiet", quiet)
    return made


def button(text: str, action: Callable[[], object]) -> QPushButton:
    """A button that a click does not take the keyboard to."""
    made = QPushButton(wording.menu_text(text))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: action())
    keep_keys(made, *ENTER)
    made.setAutoDefault(True)
    return made


def _filled(
    layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], margin: int, spacing: int
) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Parts side by side. None is a space that stretches."""
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: QWidget | QLayout | None, margin: int = 0, spacing: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class _KeyKeeper(QObject):
    def __init__(self, widget: QWidget, keys: tuple[Qt.Key, ...]) -> None:
        super().__init__(widget)
        self._keys = keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            if plain and event.key() in self._keys:
                event.accept()
        return False


def keep_keys(widget: QWidget, *keys: Qt.Key) -> None:
    """While `widget` has the focus, these keys are its own and not the window's shortcuts."""
    widget.installEventFilter(_KeyKeeper(widget, keys))


def steady(bar: QScrollBar) -> None:
    """For a scroll bar that always takes its room, so that nothing reflows: blank it when idle."""
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda least, most: bar.setEnabled(most > least))


class Line(QLabel):
    """One line of text that never widens its panel. What is cut off shows in a tooltip."""

    def __init__(self, quiet: bool = False) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("quiet", quiet)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self.fontMetrics().height())

    def paintEvent(self, event: QEvent) -> None:
        shown = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width()
        )
        self.setToolTip("" if shown == self.text() else wording.tooltip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, shown)


class ProgressBar(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        self.setFixedSize(200, 7)

    def show_share(self, done: int, total: int) -> None:
        """A total of 0 means that it is unknown. Qt's own range ends at 2^31."""
        self.setRange(0, 1000 if total else 0)
        self.setValue(1000 * done // max(total, 1))


class Banner(QFrame):
    """A message across the top of a view, with the ways to act on it. Hidden when it has none."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setAccessibleName(name)
        self.message = label(wrap=True)
        self._bar = ProgressBar(name)
        self._buttons = row(spacing=3)
        layout = row(self.message, self._bar, self._buttons, spacing=10)
        layout.setContentsMargins(10, 5, 8, 5)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, *choices: Choice, progress: tuple[int, int] | None = None) -> None:
        self.message.setText(text)
        self._bar.setVisible(progress is not None)
        if progress:
            self._bar.show_share(*progress)
        empty(self._buttons)
        stacked = sum(len(name) for name, _ in choices) > _BUTTON_LETTERS
        direction = QBoxLayout.Direction
        self._buttons.setDirection(direction.TopToBottom if stacked else direction.LeftToRight)
        for name, action in choices:
            self._buttons.addWidget(button(shorten(name, _BUTTON_LETTERS, placeholder="…"), action))
        self.setVisible(bool(text))
