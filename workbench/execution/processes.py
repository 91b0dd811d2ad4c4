"""Worker processes: the one loop that each runs, and the pipe to it."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from time import monotonic
from types import ModuleType
from typing import Any, TypeVarTuple

from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress

_SPAWN = multiprocessing.get_context("spawn")
"""The one way to start that every system has. A fork would copy Qt's threads, half dead."""
_REPORT_SECONDS = 0.1
_STARTING = threading.Lock()

Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True, slots=True)
class ProgressUpdate:
    """How far some slow work has come, such as fetching or compiling language data."""

    task: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Failed:
    """A call raised an exception."""

    cause: str


@dataclass(frozen=True, slots=True)
class Died:
    """The process is gone."""


def cause_of(error: BaseException) -> str:
    return str(error) if isinstance(error, WorkbenchError) else f"{type(error).__name__}: {error}"


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _serve(pipe: Connection) -> None:
    """Answer each call with any `ProgressUpdate`s, and then its result or `Failed`."""
    latest = 0.0

    def progress(task: str, done: int, total: int) -> None:
        nonlocal latest
        if not done or monotonic() > latest + _REPORT_SECONDS:
            latest = monotonic()
            pipe.send(ProgressUpdate(task, done, total))

    while True:
        function, arguments = pipe.recv()
        try:
            result = function(*arguments, progress)
        except Exception as error:
            result = Failed(cause_of(error))
        pipe.send(result)


def _main(pipe: Connection) -> None:
    """Outlive no killed parent, leave Ctrl+C to the parent, and keep to one core."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)
    with suppress(EOFError, ConnectionError):
        _serve(pipe)


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """A spawned process runs its parent's script again, which only a `__main__` guard makes safe.

    Workers need nothing of the script, so `multiprocessing` is shown none, as in a notebook.
    """
    with _STARTING:
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = script


class WorkerProcess:
    """A spawned process that runs the calls it is sent, in order."""

    def __init__(self) -> None:
        self._pipe, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_main, args=(theirs,), daemon=True)
        with _main_module_hidden():
            self.process.start()
        theirs.close()
        self._sender = ThreadPoolExecutor(1)

    def submit(
        self, function: Callable[[*Arguments, Progress], object], arguments: tuple[*Arguments]
    ) -> None:
        """`function` is pickled by name. A large call waits until the process is listening."""
        with suppress(ConnectionError):  # `receive` reports the death.
            self._pipe.send((function, arguments))

    def queue(
        self, function: Callable[[*Arguments, Progress], object], arguments: tuple[*Arguments]
    ) -> None:
        """As `submit`, for a process that may be busy: a thread does the waiting."""
        self._sender.submit(self._pipe.send_bytes, pickle.dumps((function, arguments)))

    def receive(self) -> Any:
        """Waits for the next message, or gives `Died`."""
        try:
            return self._pipe.recv()
        except (EOFError, OSError):
            return Died()

    def messages(self) -> Iterator[Any]:
        """Those that have come, and then `Died` if it has."""
        try:
            while not self._pipe.closed and self._pipe.poll():
                yield self._pipe.recv()
        except (EOFError, OSError):
            yield Died()

    def stop(self) -> None:
        self.process.kill()  # First, so that the sender stops waiting.
        self._sender.shutdown(cancel_futures=True)
        self._pipe.close()
