"""A sense's number as it is typed. One digit waits a moment where a second could follow."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QKeyEvent

_SECOND_DIGIT_MS = 700


def digit_of(event: QKeyEvent) -> int | None:
    text = event.text()
    return int(text) if text.isascii() and text.isdigit() else None


class DigitBuffer(QObject):
    """Type-ahead for a sense's number, which waits briefly for a second digit."""

    begun = Signal(int)
    """This is the number, unless a second digit comes."""
    finished = Signal(int)
    refused = Signal(str)

    def __init__(self, parent: QObject, senses: Callable[[], int]) -> None:
        super().__init__(parent)
        self._senses = senses
        self._first: int | None = None
        self._pause = QTimer(self, singleShot=True, interval=_SECOND_DIGIT_MS)
        self._pause.timeout.connect(self.finish)

    def type(self, digit: int) -> None:
        first = self.take()
        number, senses = 10 * (first or 0) + digit, self._senses()
        if first and number > senses:  # That was a whole number, and this is the next word's.
            self.finished.emit(first)
            self.type(digit)
        elif number > senses:
            self.refused.emit(f"There is no sense {number} here.")
        elif number and (first is not None or 10 * number > senses):
            self.finished.emit(number)
        else:
            self._first = number
            if number:
                self._pause.start()
                self.begun.emit(number)

    def take(self) -> int | None:
        """The digit that was waiting, which now waits no more."""
        first, self._first = self._first, None
        self._pause.stop()
        return first

    def finish(self) -> bool:
        """Take a waiting digit as the whole number. False if there is none."""
        if number := self.take():
            self.finished.emit(number)
        return bool(number)
