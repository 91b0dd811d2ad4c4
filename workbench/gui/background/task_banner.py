"""One long task at a time, shown across the window with its progress and a way to cancel it."""

from collections.abc import Callable
from typing import Any

from workbench.execution.background_tasks import Arguments, BackgroundTask, Result
from workbench.gui.background.runner import TaskRunner
from workbench.gui.desk import Desk
from workbench.gui.widgets.banner import Banner
from workbench.model.progress import Progress


class TaskBanner(Banner):
    """A banner that runs one background task at a time, with progress and Cancel."""

    def __init__(self, name: str, desk: Desk, of_project: bool = False) -> None:
        """`of_project` says that its tasks work on the open project's file, and end with it."""
        super().__init__(name, warns=False)
        self.of_project = of_project
        if of_project:
            desk.left.connect(self.end)
            desk.recovered.connect(self._abort)
        self._desk, self._runner = desk, TaskRunner(self)
        self.title = ""
        self._runner.polled.connect(self._show_progress)

    @property
    def busy(self) -> bool:
        return self._runner.tasks.busy

    def begin(
        self,
        title: str,
        function: Callable[[*Arguments, Progress], Result],
        arguments: tuple[*Arguments],
        done: Callable[[Result], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        """A failure is reported as any other is, unless `failed` takes it."""

        def ending(then: Callable[[Any], object]) -> Callable[[Any], None]:
            def end(outcome: Any) -> None:
                self.end()
                with self._desk.reporting():
                    then(outcome)

            return end

        if self.busy:
            self._desk.failed.emit(f"{self.title} is still going on. Wait for it, or cancel it.")
            return
        self.title = title
        task = BackgroundTask(
            function, arguments, ending(done), ending(failed or self._desk.failed.emit)
        )
        self._runner.ask("", task)
        self._show_progress()

    def end(self) -> None:
        """This ends its process too, which gives the memory back."""
        self._runner.tasks.stop()
        self.hide()

    def _abort(self) -> None:
        if self.busy:
            self.end()
            self._desk.failed.emit(f"{self.title} stopped, as the project's file went. Try again.")

    def _show_progress(self) -> None:
        if not self.busy:
            return
        text, share = f"{self.title}…", (0, 0)
        if step := self._runner.tasks.progress:
            text, share = f"{self.title}. {step.task}…", (step.done, step.total)
            text += f" {step.done / step.total:.0%}" if step.total else ""
        self.show_message(text, ("Cancel", self.end), progress=share)
