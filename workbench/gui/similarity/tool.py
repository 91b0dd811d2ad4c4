"""A window beside the main one, whose answers come from another process."""

from collections.abc import Callable

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from workbench.execution.background_tasks import Arguments, BackgroundTask, Result
from workbench.gui.background.runner import TaskRunner
from workbench.gui.widgets.fields import ElidedLabel, ProgressBar
from workbench.gui.widgets.layout import row
from workbench.model.progress import Progress

_TYPING_MS = 250


class ToolWindow(QDialog):
    """A modeless dialog whose results come from a background task."""

    def __init__(
        self, parent: QWidget, title: str, runner: TaskRunner, size: tuple[int, int]
    ) -> None:
        """`size` is a width in ems and a height in lines."""
        super().__init__(parent)
        self.setWindowTitle(title)
        metrics = self.fontMetrics()
        wanted = QSize(size[0] * metrics.horizontalAdvance("M"), size[1] * metrics.height())
        self.resize(wanted.boundedTo(parent.size()))
        # Low down, to leave the text in view.
        corner = parent.geometry().bottomRight() - self.rect().bottomRight()
        self.setGeometry(self.rect().translated(corner))
        self._runner, self._requested = runner, False
        self.status, self._bar = ElidedLabel(quiet=True, lines=2), ProgressBar("Progress")
        self._bar.hide()
        self.footer = row(self.status, self._bar)
        self.footer.setStretch(0, 1)
        self.typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self.typing.timeout.connect(self.refresh)
        runner.polled.connect(self._show_progress)

    @property
    def busy(self) -> bool:
        return self._requested or self.typing.isActive()

    def refresh(self) -> None:
        """Ask afresh, from what the fields now hold."""
        raise NotImplementedError

    def clear(self) -> None:
        """Take away the last answer."""
        raise NotImplementedError

    def present(self, focus: QWidget) -> None:
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # Or Enter in a field would press the first of them.
        self.show()
        self.raise_()
        self.activateWindow()
        focus.setFocus()

    def ask(
        self,
        function: Callable[[*Arguments, Progress], Result],
        arguments: tuple[*Arguments],
        take: Callable[[Result], None],
    ) -> None:
        """Run a background task. This replaces any earlier question."""

        def done(answer: Result) -> None:
            self._requested = False
            take(answer)

        self.typing.stop()
        self._requested = True
        task = BackgroundTask(function, arguments, done, self.abort)
        self._runner.ask(self.windowTitle(), task)

    def abort(self, reason: str) -> None:
        self.typing.stop()
        self._runner.tasks.forget(self.windowTitle())
        self._requested = False
        self.clear()
        self.status.setText(reason)

    def _show_progress(self) -> None:
        self._bar.setVisible(self._requested)
        if self._requested:
            step = self._runner.tasks.progress
            self.status.setText(f"{step.task if step else 'Working'}…")
            self._bar.show_share(*((step.done, step.total) if step else (0, 0)))
