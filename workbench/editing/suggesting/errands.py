"""Calls that run in another process, report their progress and can be cancelled."""

import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any

from workbench.editing.suggesting.worker import Failed, Preparing, cause_of, die_with_parent

_REPORT_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Errand:
    function: str
    """Its module under `editing`, and its name. Only the other process imports it."""
    arguments: tuple[Any, ...]
    done: Callable[[Any], object]
    failed: Callable[[str], object]


def _serve(pipe: Connection) -> None:
    die_with_parent()
    latest = 0.0

    def progress(task: str, done: int, total: int) -> None:
        nonlocal latest
        if not done or monotonic() > latest + _REPORT_SECONDS:
            latest = monotonic()
            pipe.send(Preparing(task, done, total))

    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            try:
                module, _, name = function.rpartition(".")
                call = getattr(import_module(f"workbench.editing.{module}"), name)
                result = call(*arguments, progress)
            except Exception as error:
                result = Failed(cause_of(error))
            pipe.send(result)


class Errands:
    """One at a time, in a process that starts with the first. Nothing happens between polls."""

    def __init__(self) -> None:
        self._link: tuple[BaseProcess, Any] | None = None
        self._waiting: dict[str, Errand] = {}
        self._running: tuple[str, Errand | None] | None = None
        self.progress: Preparing | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting)

    def ask(self, topic: str, errand: Errand) -> None:
        """A new errand takes the place of any earlier one on its topic."""
        self.forget(topic)
        self._waiting[topic] = errand

    def forget(self, topic: str) -> None:
        self._waiting.pop(topic, None)
        if self._running and self._running[0] == topic:
            self._running = topic, None

    def stop(self) -> None:
        """Give up every errand. What the process had loaded goes with it."""
        self._waiting.clear()
        self._end_process()

    def _end_process(self) -> None:
        if self._link:
            process, pipe = self._link
            process.kill()
            pipe.close()
        self._link = self._running = self.progress = None

    def poll(self) -> None:
        while self._link and self._running and (message := self._receive()) is not None:
            if isinstance(message[0], Preparing):
                self.progress = message[0]
                continue
            errand, self._running, self.progress = self._running[1], None, None
            if isinstance(message[0], EOFError | OSError):
                self._end_process()
                message = (Failed("The work was stopped. Free some memory, and try again."),)
            if errand and isinstance(message[0], Failed):
                errand.failed(message[0].cause)
            elif errand:
                errand.done(message[0])
        if self._waiting and not self._running:
            topic = next(iter(self._waiting))
            errand = self._waiting.pop(topic)
            self._running = topic, errand
            with suppress(ConnectionError):  # The next poll finds the process gone.
                self._pipe().send((errand.function, errand.arguments))

    def _receive(self) -> tuple[Any] | None:
        try:
            return (self._pipe().recv(),) if self._pipe().poll() else None
        except (EOFError, OSError) as error:
            return (error,)

    def _pipe(self) -> Connection:
        if self._link is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._link = process, ours
        return self._link[1]
