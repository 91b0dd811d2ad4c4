"""Tasks for this machine's other cores.

Each process has a pipe of its own, which ends when it does. The processes of a
`ProcessPoolExecutor` share theirs, and one that is killed while it sends a result hangs the pool.
"""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from workbench.analysis.jobs import Job, Settings
from workbench.execution.fingerprint import language_data, refuse_if_edited
from workbench.execution.parallel.tasks import run_task
from workbench.execution.processes import Died, Failed, WorkerProcess
from workbench.model.errors import WorkbenchError


class _PoolWorker:
    """A process, with a thread for each way of its pipe, so that its next task is always there."""

    def __init__(self, settings: Settings) -> None:
        refuse_if_edited(language_data())
        self._worker = WorkerProcess()
        self._settings = settings
        self._in = ThreadPoolExecutor(1)
        self._futures: list[Future[list[bytes]]] = []

    def load(self) -> int:
        self._futures = [future for future in self._futures if not future.done()]
        return len(self._futures)

    def submit(self, jobs: Sequence[Job]) -> Future[list[bytes]]:
        self._worker.queue(run_task, (self._settings, jobs))
        self._futures.append(self._in.submit(self._receive))
        return self._futures[-1]

    def _receive(self) -> list[bytes]:
        match self._worker.receive():
            case Died():
                raise WorkbenchError(
                    "An analysis process was stopped, perhaps for want of memory. Try fewer --jobs."
                )
            case Failed(cause):
                raise WorkbenchError(cause)
            case results:
                return results

    def close(self) -> None:
        self._worker.process.kill()  # First, so that the thread stops waiting.
        self._in.shutdown()
        self._worker.stop()


class ProcessPool:
    """An `Executor` on this machine. The caller is one of `processes`; the rest start lazily."""

    task_size = 4
    caller_works = True

    def __init__(self, settings: Settings, processes: int) -> None:
        self._settings, self._others = settings, processes - 1
        self._workers: list[_PoolWorker] = []

    def capacity(self) -> int:
        return 4 * self._others

    def submit(self, jobs: Sequence[Job]) -> Future[list[bytes]]:
        if len(self._workers) < self._others:
            self._workers.append(_PoolWorker(self._settings))
        return min(self._workers, key=_PoolWorker.load).submit(jobs)

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        return future.result()

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
