"""A process that analyses sentences. A thread would hold the GIL against the window."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import TypeVar

from workbench.analysis.jobs import EVERYTHING, Job, Settings
from workbench.model.errors import WorkbenchError
from workbench.storage.suggestion_cache import Packed, pack

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Preparing:
    """Language data is being fetched or compiled."""

    task: str
    done: int
    total: int


@dataclass(frozen=True, slots=True)
class Ready:
    """The worker can take a job."""


@dataclass(frozen=True, slots=True)
class Done:
    results: list[Packed]


@dataclass(frozen=True, slots=True)
class Failed:
    """The job raised an error or, before `Ready`, the preparing did."""

    cause: str


@dataclass(frozen=True, slots=True)
class Died:
    """The process is gone."""


Message = Preparing | Ready | Done | Failed | Died


def cause_of(error: Exception) -> str:
    return str(error) if isinstance(error, WorkbenchError) else f"{type(error).__name__}: {error}"


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def die_with_parent() -> None:
    """Make this child process outlive no killed parent, and leave Ctrl+C to the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def calm_collector() -> None:
    """Call once all is loaded. A full garbage collection would hold up a click for 100 ms."""
    gc.freeze()
    gc.set_threshold(10_000, 10, 500)


def in_process(function: Callable[..., _Result], *arguments: object) -> Future[_Result]:
    """Run one slow call in a process of its own."""
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), die_with_parent)
    future = pool.submit(function, *arguments)
    pool.shutdown(wait=False)
    return future


def _serve(pipe: Connection, settings: Settings, background: bool) -> None:
    die_with_parent()
    if background and hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, ConnectionError):
        try:
            from workbench.analysis.analyser import Analyser

            analyser = Analyser(settings)
            analyser.prepare(EVERYTHING, lambda *step: pipe.send(Preparing(*step)))
        except Exception as error:
            pipe.send(Failed(cause_of(error)))
            return
        calm_collector()
        pipe.send(Ready())
        while True:
            job: Job = pipe.recv()
            try:
                analyses = (analysis for (analysis,) in analyser.analyse(job))
                results = list(map(pack, analyses, job.decisions.values()))
            except Exception as error:
                pipe.send(Failed(cause_of(error)))
            else:
                pipe.send(Done(results))


class Worker:
    """The window's end. Nothing here waits: a job is sent only while the process is listening."""

    def __init__(self, settings: Settings, background: bool) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(
            target=_serve, args=(theirs, settings, background), daemon=True
        )
        self.process.start()
        theirs.close()
        self.ready = False

    def send(self, job: Job) -> None:
        with suppress(ConnectionError):  # `messages` reports the death.
            self._pipe.send(job)

    def messages(self) -> Iterator[Message]:
        try:
            while not self._pipe.closed and self._pipe.poll():
                message = self._pipe.recv()
                self.ready |= isinstance(message, Ready)
                yield message
        except (EOFError, OSError):
            yield Died()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()
