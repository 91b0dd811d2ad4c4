"""Labels, buttons and fields. All of them show text as plain text."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QPainter
from PySide6.QtWidgets import (
    QComboBox,
    QLabel,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from workbench.gui import wording
from workbench.gui.keys import ENTER, keep_keys, let_export_through
from workbench.model.tags import WORDNET_POS

_Widget = TypeVar("_Widget", bound=QWidget)


def named(name: str, widget: _Widget) -> _Widget:
    """`widget`, with the name that a screen reader gives it."""
    widget.setAccessibleName(name)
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


def button_for(action: QAction, text: str = "") -> QPushButton:
    """A button that does what a menu's entry does, and is enabled when that is."""
    entry = action.text().replace("&", "")
    made = named(entry.removesuffix("…"), button(text or entry, action.trigger))
    made.setToolTip(action.toolTip())
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made


def link(text: str, action: Callable[[], object]) -> QPushButton:
    """A button that looks like a line of text."""
    made = button(text, action)
    made.setObjectName("link")
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


def field(name: str, hint: str) -> QLineEdit:
    made = named(name, QLineEdit(placeholderText=hint))
    let_export_through(made)
    return made


def choice(name: str, options: Mapping[Any, str]) -> QComboBox:
    """A drop-down list whose `currentData` is one of the keys."""
    box = named(name, QComboBox())
    for value, text in options.items():
        box.addItem(text, value)
    return box


def shrinkable(box: QComboBox) -> QComboBox:
    """`box`, whose longest entry then no longer sets its width."""
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


def choose(box: QComboBox, value: Any) -> None:
    box.setCurrentIndex(max(box.findData(value), 0))


def refill(box: QComboBox, options: Mapping[str, str]) -> None:
    """It keeps its choice, if that is still among them."""
    if list(options) != [box.itemData(at) for at in range(box.count())]:
        before = box.currentData()
        box.clear()
        for value, text in options.items():
            box.addItem(text, value)
        choose(box, before)


def pos_choice(word: QLineEdit) -> QComboBox:
    """It narrows the word in a field, and lets go when another is typed there."""
    options = {pos: wording.POS_NAMES[pos] for pos in WORDNET_POS}
    box = choice("Part of speech", {"": "any part of speech"} | options)
    word.textEdited.connect(lambda: box.setCurrentIndex(0))
    return box


def unbroken(text: str) -> str:
    """`text` as one unit, which an `ElidedLabel` wraps or leaves off whole."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


class ElidedLabel(QLabel):
    """A label of fixed height that never widens its panel.

    What does not fit is left off from a space, so no number is shown in part. A tooltip has it all.
    """

    def __init__(self, quiet: bool = False, lines: int = 1) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("quiet", quiet)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing())
        wraps = Qt.TextFlag.TextWordWrap if lines > 1 else Qt.TextFlag.TextSingleLine
        self._flags = wraps | (
            Qt.AlignmentFlag.AlignTop if lines > 1 else Qt.AlignmentFlag.AlignVCenter
        )

    def _overflows(self, text: str) -> bool:
        needed = self.fontMetrics().boundingRect(self.rect(), self._flags, text)
        return needed.width() > self.width() or needed.height() > self.height() + 1

    @property
    def shown(self) -> str:
        text = self.text()
        if not self._overflows(text):
            return text
        ends = [space.start() for space in re.finditer(" +", text)]
        if fitting := bisect_left(ends, True, key=lambda end: self._overflows(f"{text[:end]} …")):
            return f"{text[: ends[fitting - 1]]} …"
        return self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QEvent) -> None:
        shown = self.shown
        self.setToolTip("" if shown == self.text() else wording.tooltip(self.text()))
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self._flags, shown)


class ProgressBar(QProgressBar):
    """A small progress bar with an accessible name."""

    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        self.setFixedSize(200, 7)

    def show_share(self, done: int, total: int) -> None:
        """A total of 0 means that it is unknown. Qt's own range ends at 2^31."""
        self.setRange(0, 1000 if total else 0)
        self.setValue(1000 * done // max(total, 1))
