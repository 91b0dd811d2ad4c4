"""Tasks for this machine's other cores."""

from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

from workbench.analysis.jobs import Job, Settings
from workbench.editing.suggesting.children import SPAWN, begin_as_child
from workbench.editing.suggesting.spreading.tasks import run_task
from workbench.model.errors import WorkbenchError

_MOST_BY_DEFAULT = 8
_MOST = 61
"""The most that Windows allows in a pool. One process could not write for more in any case."""
_STOPPED = "An analysis process was stopped, perhaps for want of memory. Try fewer --jobs."


def default_processes() -> int:
    import joblib  # It heeds a container's quota and a batch system's allotment.

    return min(joblib.cpu_count(), _MOST_BY_DEFAULT)


class Cores:
    """This process counts as one of `processes`. The others start with their first tasks."""

    task_size = 4
    helped = True

    def __init__(self, settings: Settings, processes: int) -> None:
        self._settings, self._others = settings, min(processes - 1, _MOST)
        self._pool = ProcessPoolExecutor(self._others, SPAWN, begin_as_child)

    def room(self) -> int:
        return 4 * self._others

    def submit(self, jobs: Sequence[Job]) -> Future[list[bytes]]:
        try:
            return self._pool.submit(run_task, self._settings, jobs)
        except BrokenExecutor:
            raise WorkbenchError(_STOPPED) from None

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        try:
            return future.result()
        except BrokenExecutor:
            raise WorkbenchError(_STOPPED) from None

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
