"""Processes of our own: how each begins, and the pipe to it."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Any

from workbench.model.errors import WorkbenchError

_SPAWN = multiprocessing.get_context("spawn")
"""The one way to start that every system has. A fork would copy Qt's threads, half dead."""


@dataclass(frozen=True, slots=True)
class ProgressUpdate:
    """How far some slow work has come, such as fetching or compiling language data."""

    task: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Failed:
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


def _begin(serve: Callable[..., None], pipe: Connection, *arguments: object) -> None:
    """Outlive no killed parent, leave Ctrl+C to the parent, and keep to one core."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(20_000)
    with suppress(EOFError, ConnectionError):
        serve(pipe, *arguments)


class WorkerProcess:
    """A process that runs `serve(pipe, *arguments)`. `send` waits unless it is listening."""

    def __init__(self, serve: Callable[..., None], *arguments: object) -> None:
        self._pipe, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=_begin, args=(serve, theirs, *arguments), daemon=True)
        self.process.start()
        theirs.close()

    def send(self, message: object) -> None:
        with suppress(ConnectionError):  # `receive` reports the death.
            self._pipe.send(message)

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
        self.process.kill()
        self._pipe.close()
