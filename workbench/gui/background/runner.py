"""Tasks that the event loop looks after."""

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.execution.background_tasks import BackgroundTask, TaskQueue

_POLL_MS = 30


class TaskRunner(QObject):
    """Polls a queue of background tasks from the event loop. They end with its parent."""

    polled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks = tasks = TaskQueue()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.destroyed.connect(lambda: tasks.stop())

    def ask(self, topic: str, task: BackgroundTask) -> None:
        self.tasks.ask(topic, task)
        if not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        self.tasks.poll()
        if not self.tasks.busy:
            self._timer.stop()
        self.polled.emit()
