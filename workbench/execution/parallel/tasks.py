"""A task is a few jobs for another process. This is what runs there, and what can run it."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Protocol

from workbench.analysis.jobs import Job, Settings
from workbench.execution.analysers import analyser_for
from workbench.execution.encoding import encode
from workbench.model.progress import Progress, silent


def run_task(settings: Settings, jobs: Sequence[Job], progress: Progress = silent) -> list[bytes]:
    """Each job's analyses, encoded. Only the process that hands out tasks reports progress."""
    analyser = analyser_for(settings)
    return [encode(analyser.analyse(job)) for job in jobs]


class Executor(Protocol):
    """Runs tasks in other processes, on this machine or on a cluster."""

    task_size: int
    """In jobs."""
    caller_works: bool
    """Whether the process that hands out tasks does some too."""

    def capacity(self) -> int:
        """How many tasks it takes to keep them all busy."""

    def submit(self, jobs: Sequence[Job]) -> Future[list[bytes]]: ...

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        """Waits for it. What went wrong there is a `WorkbenchError` here."""

    def close(self) -> None: ...
