"""Calls that run in another process, report their progress and can be cancelled."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any

from workbench.editing.suggesting.children import Child, Died, Failed, Preparing, cause_of

_REPORT_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Errand:
    function: str
    """Its module under `editing`, and its name. Only the other process imports it."""
    arguments: tuple[Any, ...]
    done: Callable[[Any], object]
    failed: Callable[[str], object]


def _serve(pipe: Connection) -> None:
    latest = 0.0

    def progress(task: str, done: int, total: int) -> None:
        nonlocal latest
        if not done or monotonic() > latest + _REPORT_SECONDS:
            latest = monotonic()
            pipe.send(Preparing(task, done, total))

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
        self._child: Child | None = None
        self._waiting: dict[str, Errand] = {}
        self._running: tuple[str, Errand | None] | None = None
        self.progress: Preparing | None = None

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting)

    @property
    def pid(self) -> int | None:
        return self._child.process.pid if self._child else None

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
        if self._child:
            self._child.stop()
        self._child = self._running = self.progress = None

    def poll(self) -> None:
        for message in self._child.messages() if self._child else ():
            if isinstance(message, Preparing):
                self.progress = message
            else:
                self._finish(message)
                break
        if self._waiting and not self._running:
            topic = next(iter(self._waiting))
            errand = self._waiting.pop(topic)
            self._running = topic, errand
            self._child = self._child or Child(_serve)
            self._child.send((errand.function, errand.arguments))

    def _finish(self, result: object) -> None:
        errand = self._running[1] if self._running else None
        self._running = self.progress = None
        if isinstance(result, Died):
            self._end_process()
            result = Failed("The work was stopped. Free some memory, and try again.")
        if errand and isinstance(result, Failed):
            errand.failed(result.cause)
        elif errand:
            errand.done(result)
