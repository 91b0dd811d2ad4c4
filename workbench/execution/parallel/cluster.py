"""Tasks for a Dask cluster. Nothing else in the product sends a text off the machine."""

import logging
import operator
import time
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import ExitStack
from pkgutil import resolve_name

from workbench.analysis.jobs import Job, Settings
from workbench.execution.parallel import remote
from workbench.execution.processes import cause_of
from workbench.lexicon.sources import packed_copy, restore
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress

try:
    import distributed
    from dask.task_spec import Task
    from distributed.versions import VersionMismatchWarning
except ImportError:
    raise WorkbenchError(
        "A cluster needs Dask, which is not installed. Install Sense Workbench with its "
        "`cluster` extra."
    ) from None

CONNECT_SECONDS = 10
WORKERLESS_SECONDS = 30
"""How long a cluster may have no worker, as while one is restarted."""
_POLL_SECONDS = 1
_NOISY_LOGGERS = ("distributed", "distributed.client", "tornado.application")
"""These log tracebacks of what we report in a line, and of results cut off by closing."""


class DaskCluster:
    """An `Executor` on a Dask cluster. Dask runs a lost worker's tasks again on the others."""

    task_size = 16
    caller_works = False

    def __init__(
        self, settings: Settings, address: str, tell: Callable[[str], object], progress: Progress
    ) -> None:
        self._settings, self._address = settings, address
        self._workers: set[str] = set()
        with ExitStack() as stack:
            for log in map(logging.getLogger, _NOISY_LOGGERS):
                stack.callback(log.setLevel, log.level)
                log.setLevel(logging.CRITICAL + 1)
            self._client = stack.enter_context(self._connect())
            self._executor = self._client.get_executor(pure=False)
            self._last_polled = self._last_had_workers = time.monotonic()
            self._threads = self._ask_threads()
            self._stack = stack.pop_all()
        if not self._threads:
            progress(f"Waiting up to {WORKERLESS_SECONDS} s for a worker", 0, 0)
        elif max(self._threads) > 1:
            tell("A worker uses one core. For more, start it with --nworkers N --nthreads 1.")

    def _connect(self) -> "distributed.Client":
        try:
            if not self._address.strip():  # Dask would choose one for itself.
                raise ValueError("the address is empty")
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                return distributed.Client(
                    self._address, timeout=CONNECT_SECONDS, set_as_default=False
                )
        except Exception as error:  # A bad address, port or certificate each has its own class.
            raise WorkbenchError(
                f"Cannot reach a Dask scheduler at {self._address} ({error}). "
                "Give the address that `dask scheduler` prints, as tcp://HOST:8786."
            ) from error

    def _lost(self) -> WorkbenchError:
        return WorkbenchError(
            f"The scheduler at {self._address} has gone, or has cancelled the work. "
            "Check it, and run this again."
        )

    def _ask_threads(self) -> list[int]:
        """Each worker's. A new one is first sent the user's wordnet and sense tables."""
        if self._client.status != "running":
            raise self._lost()
        try:
            threads = self._client.nthreads()
            new, self._workers = sorted(threads.keys() - self._workers), set(threads)
            for source in self._settings.inventory.sources if new else ():
                if source.digest:  # A worker that cannot keep it says so when it gets a job.
                    copy = source, packed_copy(source)
                    self._client.run(restore, *copy, workers=new, on_error="ignore")
            return list(threads.values())
        except (OSError, RuntimeError, CancelledError) as error:
            raise self._lost() from error

    def capacity(self) -> int:
        if (now := time.monotonic()) > self._last_polled + _POLL_SECONDS:
            had, self._threads, self._last_polled = self._threads, self._ask_threads(), now
            if had or self._threads:
                self._last_had_workers = now
            elif now > self._last_had_workers + WORKERLESS_SECONDS:
                raise WorkbenchError(
                    f"The scheduler at {self._address} has no workers. "
                    f"Start some with `dask worker {self._address}`, and run this again."
                )
        return 3 * max(len(self._threads), 1)

    def submit(self, jobs: Sequence[Job]) -> Future[list[bytes]]:
        # The scheduler would import a function that we passed. A name is left to the worker.
        run = Task(None, resolve_name, remote.ENTRY)
        arguments = remote.arguments(self._settings, jobs)
        if self._client.status != "running":
            raise self._lost()
        return self._executor.submit(operator.call, run, *arguments)

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        while not wait([future], _POLL_SECONDS).done:
            self.capacity()
        try:
            return future.result()
        except WorkbenchError:
            raise
        except CancelledError as error:
            raise self._lost() from error
        except ImportError as error:
            raise WorkbenchError(
                f"A worker of {self._address} lacks this version of Sense Workbench ({error}). "
                "Install it beside Dask on every worker."
            ) from error
        except distributed.KilledWorker as error:
            raise WorkbenchError(
                f"Workers of {self._address} keep dying. Give each more memory, and run this again."
            ) from error
        except Exception as error:
            raise WorkbenchError(
                f"A worker of {self._address} failed ({cause_of(error)}). See its log."
            ) from error

    def close(self) -> None:
        """The scheduler then drops our tasks."""
        self._stack.close()
