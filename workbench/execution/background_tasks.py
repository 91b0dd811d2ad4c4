"""Calls that run in another process, report their progress and can be cancelled."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from workbench.execution.processes import Died, Failed, ProgressUpdate, WorkerProcess
from workbench.model.progress import Progress

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class BackgroundTask:
    """A call to run in another process, and what to do here with its result or its failure."""

    def __init__(
        self,
        function: Callable[[*Arguments, Progress], Result],
        arguments: tuple[*Arguments],
        done: Callable[[Result], object],
        failed: Callable[[str], object],
    ) -> None:
        """`function` is pickled by name, so it is top-level. It imports what is slow as it runs."""
        self.call: tuple[Any, Any] = function, arguments
        self.done: Callable[[Any], object] = done
        self.failed = failed


class TaskQueue:
    """Runs background tasks one at a time in a worker process. Nothing happens between polls."""

    def __init__(self) -> None:
        self._worker: WorkerProcess | None = None
        self._waiting: dict[str, BackgroundTask] = {}
        self._running: tuple[str, BackgroundTask | None] | None = None
        self.progress: ProgressUpdate | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting)

    @property
    def pid(self) -> int | None:
        return self._worker.process.pid if self._worker else None

    def ask(self, topic: str, task: BackgroundTask) -> None:
        """A new task takes the place of any earlier one on its topic."""
        self.forget(topic)
        self._waiting[topic] = task

    def forget(self, topic: str) -> None:
        self._waiting.pop(topic, None)
        if self._running and self._running[0] == topic:
            self._running = topic, None

    def stop(self) -> None:
        """Give up every task. What the process had loaded goes with it."""
        self._waiting.clear()
        self._end_process()

    def _end_process(self) -> None:
        if self._worker:
            self._worker.stop()
        self._worker = self._running = self.progress = None

    def poll(self) -> None:
        for message in self._worker.messages() if self._worker else ():
            if isinstance(message, ProgressUpdate):
                self.progress = message
            else:
                self._finish(message)
                break
        if self._waiting and not self._running:
            topic = next(iter(self._waiting))
            task = self._waiting.pop(topic)
            self._running = topic, task
            self._worker = self._worker or WorkerProcess()
            self._worker.submit(*task.call)

    def _finish(self, result: object) -> None:
        task = self._running[1] if self._running else None
        self._running = self.progress = None
        if isinstance(result, Died):
            self._end_process()
            result = Failed("The work was stopped. Free some memory, and try again.")
        if task and isinstance(result, Failed):
            task.failed(result.cause)
        elif task:
            task.done(result)
