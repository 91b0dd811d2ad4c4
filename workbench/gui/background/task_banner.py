"""One long task at a time, shown across the window with its progress and a way to cancel it."""

from collections.abc import Callable, Iterator
from typing import Any

from workbench.execution.background_tasks import Arguments, BackgroundTask, Result
from workbench.gui.background.runner import TaskRunner
from workbench.gui.background.time_slicer import TimeSlicer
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
        self._slicer = TimeSlicer(self)
        self._slicer.failed.connect(desk.failed)
        self._slicer.failed.connect(self.end)
        self._slicer.finished.connect(self._after_steps)
        self._then: Callable[[], object] = str

    @property
    def busy(self) -> bool:
        return self._runner.tasks.busy or self._slicer.busy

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

        source = self._desk.project.path if self.of_project else None

        def fail(cause: str) -> None:
            if source and (now := self._desk.project.path) != source:  # Save As took its file away.
                moved: Any = tuple(now if each is source else each for each in arguments)
                self.begin(title, function, moved, done, failed)
            else:
                (failed or self._desk.failed.emit)(cause)

        if self.busy:
            self._desk.failed.emit(f"{self.title} is still going on. Wait for it, or cancel it.")
            return
        self.title = title
        self._runner.ask("", BackgroundTask(function, arguments, ending(done), ending(fail)))
        self._show_progress()

    def go_on(self, steps: Iterator[None], then: Callable[[], object]) -> None:
        """Finish the task with steps in this process. `then` may begin another."""
        self._then = then
        self._slicer.start(steps, lambda _: None)
        self._show_progress()

    def _after_steps(self) -> None:
        self.end()
        with self._desk.reporting():
            self._then()

    def end(self) -> None:
        """This ends its process too, which gives the memory back."""
        self._runner.tasks.stop()
        self._slicer.stop()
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
