"""A message with buttons: a strip across a view, or a card that floats over it."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from workbench.gui.widgets.fields import ProgressBar, button, label
from workbench.gui.widgets.layout import empty, row

_BUTTON_LETTERS = 64

Choice = tuple[str, Callable[[], object]]
"""A button's text, and what it does."""


class Banner(QFrame):
    """An inline notification with buttons. It is hidden while it has no message."""

    def __init__(self, name: str, warns: bool = True) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._warns = warns
        self._choices: tuple[Choice, ...] = ()
        self.message = label(wrap=True)
        self._bar = ProgressBar(name)
        self._buttons = row(spacing=3)
        self.parts = row(self.message, self._bar, self._buttons, spacing=10)
        self.parts.setContentsMargins(10, 5, 8, 5)
        self.parts.setStretch(0, 1)
        self.setLayout(self.parts)
        self.hide()

    def make_card(self) -> None:
        """Narrow, with the buttons under the message."""
        self.setProperty("floats", True)
        self.parts.setDirection(QBoxLayout.Direction.TopToBottom)
        self.parts.setContentsMargins(12, 10, 10, 8)
        self.parts.setAlignment(self._buttons, Qt.AlignmentFlag.AlignRight)

    def show_message(
        self,
        text: str,
        *choices: Choice,
        progress: tuple[int, int] | None = None,
        warns: bool = False,
    ) -> None:
        if (style := "banner" if warns or self._warns else "note") != self.objectName():
            self.setObjectName(style)
            self.style().polish(self)
        if text and (text != self.message.text() or self.isHidden()) and progress is None:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))
        self.message.setText(text)
        self._bar.setVisible(progress is not None)
        if progress:
            self._bar.show_share(*progress)
        self._offer(choices)
        self.setVisible(bool(text))

    def _offer(self, choices: tuple[Choice, ...]) -> None:
        """Buttons of the same names stay, or a change of the message could swallow a click."""
        names, before = ([name for name, _ in each] for each in (choices, self._choices))
        self._choices = choices
        if names == before:
            return
        empty(self._buttons)
        stacked = sum(map(len, names)) > _BUTTON_LETTERS
        direction = QBoxLayout.Direction
        self._buttons.setDirection(direction.TopToBottom if stacked else direction.LeftToRight)
        for place, name in enumerate(names):
            text = shorten(name, _BUTTON_LETTERS, placeholder="…")
            self._buttons.addWidget(button(text, partial(self._choose, place)))

    def _choose(self, place: int) -> None:
        self._choices[place][1]()
