"""Keys by the names that this system gives them, and keeping some for the focused widget."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
DELETE = (Qt.Key.Key_Delete,)
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, *ENTER, *DELETE)


def _native(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def key_name(key: str) -> str:
    """`Ctrl+Z` is ⌘Z on macOS. A gesture such as `Shift+click` keeps its word."""
    if gesture := re.fullmatch(r"(.+\+)([a-z]+)", key):
        return _native(f"{gesture[1]}A").removesuffix("A") + gesture[2]
    return _native(key.replace("Enter", "Return")).replace("Return", "Enter")


def with_keys(text: str) -> str:
    """One of our own texts, with the name of each key that it has in [brackets]."""
    return re.sub(r"\[(.+?)]", lambda found: key_name(found[1]), text)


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
