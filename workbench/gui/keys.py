"""Keys by the names that this system gives them, and keeping some for the focused widget."""

import re
import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
DELETE = (Qt.Key.Key_Delete,)
LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, *ENTER, *DELETE)
_EXPORT = Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_E


_MAC = sys.platform == "darwin"


def native_key(key: str, mac: bool = _MAC) -> str:
    """On a Mac, Option with a letter or a digit types a character, so Control stands in for it."""
    return re.sub(r"^Alt(?=\+\w$)", "Meta", key) if mac else key


def needs_fn(key: str) -> bool:
    """Whether a Mac laptop has this key only behind its fn key."""
    return bool(re.search(r"(^|\+)(F\d+|PgUp|PgDown|Del|Home|End)$", key))


def shortcuts(keys: str, mac: bool = _MAC) -> list[str]:
    """An action's keys as this system has them. Menus show the first."""
    found = [native_key(key, mac) for key in keys.split()]
    return sorted(found, key=needs_fn) if mac else found


def _native(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def key_name(key: str) -> str:
    """`Ctrl+Z` is ⌘Z on macOS. A gesture such as `Shift+click` keeps its word."""
    if gesture := re.fullmatch(r"(.+\+)([a-z]+)", key):
        return _native(f"{gesture[1]}A").removesuffix("A") + gesture[2]
    return _native(native_key(key).replace("Enter", "Return")).replace("Return", "Enter")


def with_keys(text: str) -> str:
    """One of our own texts, with the name of each key that it has in [brackets].

    Of several in one pair of brackets, it names the one that a menu would.
    """
    return re.sub(r"\[(.+?)]", lambda found: key_name(shortcuts(found[1])[0]), text)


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


class _KeyYielder(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return (event.modifiers(), event.key()) == _EXPORT
        return False


def let_export_through(field: QWidget) -> None:
    """On Linux a text field would take Ctrl+E for End."""
    field.installEventFilter(_KeyYielder(field))


def keep_keys(widget: QWidget, *keys: Qt.Key) -> None:
    """While `widget` has the focus, these keys are its own and not the window's shortcuts."""
    widget.installEventFilter(_KeyKeeper(widget, keys))
