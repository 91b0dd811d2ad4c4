"""Errands that the event loop looks after."""

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.editing.suggesting.errands import Errand, Errands

_POLL_MS = 30


class Runner(QObject):
    """Their process ends with the parent widget."""

    polled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.errands = errands = Errands()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.destroyed.connect(lambda: errands.stop())

    def ask(self, topic: str, errand: Errand) -> None:
        self.errands.ask(topic, errand)
        if not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        self.errands.poll()
        if not self.errands.busy:
            self._timer.stop()
        self.polled.emit()
