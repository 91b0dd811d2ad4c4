"""One long errand at a time, shown across the window with its progress and a way to cancel it."""

from collections.abc import Callable
from typing import Any

from workbench.editing.suggesting.errands import Errand
from workbench.gui.background.runner import Runner
from workbench.gui.desk import Desk
from workbench.gui.widgets.banner import Banner


class Task(Banner):
    def __init__(self, name: str, desk: Desk, of_project: bool = False) -> None:
        """`of_project` says that its errands work on the open project's file, and end with it."""
        super().__init__(name, warns=False)
        self.of_project = of_project
        if of_project:
            desk.left.connect(self.end)
            desk.recovered.connect(self._give_up)
        self._desk, self._runner = desk, Runner(self)
        self.title = ""
        self._runner.polled.connect(self._show_progress)

    @property
    def busy(self) -> bool:
        return self._runner.errands.busy

    def begin(
        self,
        title: str,
        function: str,
        arguments: tuple[Any, ...],
        done: Callable[[Any], object],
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
        errand = Errand(function, arguments, ending(done), ending(failed or self._desk.failed.emit))
        self._runner.ask("", errand)
        self._show_progress()

    def end(self) -> None:
        """This ends its process too, which gives the memory back."""
        self._runner.errands.stop()
        self.hide()

    def _give_up(self) -> None:
        if self.busy:
            self.end()
            self._desk.failed.emit(f"{self.title} stopped, as the project's file went. Try again.")

    def _show_progress(self) -> None:
        if not self.busy:
            return
        text, share = f"{self.title}…", (0, 0)
        if step := self._runner.errands.progress:
            text, share = f"{self.title}. {step.task}…", (step.done, step.total)
            text += f" {step.done / step.total:.0%}" if step.total else ""
        self.say(text, ("Cancel", self.end), progress=share)
