"""Long work that is done a few milliseconds at a time, between the user's keys."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.model.errors import WorkbenchError

_SLICE_SECONDS = 0.012


class TimeSlicer(QObject):
    """Cooperative time slicing: runs an iterator on the event loop, 12 ms at a time."""

    stepped = Signal()
    finished = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: tuple[Iterator[Any], Callable[[Any], object]] | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._run_slice)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, steps: Iterator[Any], take: Callable[[Any], object]) -> None:
        """Pass each of `steps` to `take`, in place of any earlier work."""
        self._work = steps, take
        self._timer.start()

    def stop(self) -> None:
        self._work = None

    def _run_slice(self) -> None:
        until = time.perf_counter() + _SLICE_SECONDS
        try:
            while self._work and time.perf_counter() < until:
                steps, take = self._work
                take(next(steps))
        except StopIteration:
            self.stop()
            self.finished.emit()
        except WorkbenchError as error:
            self.stop()
            self.failed.emit(str(error))
        if self._work:
            self.stepped.emit()
            self._timer.start()
