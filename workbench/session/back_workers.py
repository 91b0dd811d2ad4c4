"""The workers that go through a window's project, at low priority, on the free cores."""

from collections.abc import Iterator

from workbench.analysis.jobs import Settings
from workbench.execution.worker_handle import Outcome, WorkerHandle

_WORTH_A_WORKER = 60
"""Sentences, which one worker analyses in about the time that another takes to start."""
_QUEUED = 3
"""Requests that a worker holds, so that it never waits for the window's next poll."""


class BackWorkers:
    """A pool of one worker, which grows for a long backlog and is given up after it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.workers: list[WorkerHandle] = []
        self._asked = 0
        """Sentences since it was last given up. Their first passes may be on disk."""

    @property
    def ready(self) -> bool:
        return any(worker.ready for worker in self.workers)

    @property
    def error(self) -> str:
        """Why none could get ready. While one can, it does the others' share."""
        errors = [worker.error for worker in self.workers]
        return errors[0] if errors and all(errors) else ""

    @property
    def pending(self) -> set[int]:
        """The sentences that have been asked for, and have had no answer yet."""
        return {s for worker in self.workers for asked in worker.requests for s in asked.inputs}

    def free(self) -> WorkerHandle | None:
        """The one with the least to do, if any has room for a request."""
        able = (w for w in self.workers if w.ready and len(w.requests) < _QUEUED)
        return min(able, key=lambda worker: len(worker.requests), default=None)

    def grow(self, sentences: int) -> None:
        """Start a worker if so many sentences are worth it. The first tells how many fit."""
        fitting = self.workers[0].free_cores if self.workers else 1
        if len(self.workers) < min(fitting, 1 + sentences // _WORTH_A_WORKER):
            self.workers.append(worker := WorkerHandle(self._settings, background=True))
            worker.start()

    def rest(self) -> None:
        """There is nothing left to do. After a long job, give back the memory and the disk."""
        if len(self.workers) > 1 or self._asked > _WORTH_A_WORKER:
            self.stop()

    def outcomes(self) -> Iterator[Outcome]:
        for worker in self.workers:
            for outcome in worker.outcomes():
                self._asked += len(outcome.request.inputs)
                yield outcome

    def stop(self) -> None:
        for worker in self.workers:
            worker.stop()
        self.workers, self._asked = [], 0
