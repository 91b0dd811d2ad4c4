"""A task is a few jobs for another process. This is what runs there, and how results travel."""

import zlib
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Protocol

import msgspec

from workbench.analysis.jobs import Job, Settings
from workbench.execution.analysers import analyser_for
from workbench.model.analysis import Analysis

Analyses = list[list[Analysis]]
"""A job's: for each sentence, one for each linkage asked for."""

_DECODER = msgspec.json.Decoder(Analyses)


def packed(analyses: Analyses) -> bytes:
    """As JSON, which is several times quicker than pickling frozen dataclasses."""
    return zlib.compress(msgspec.json.encode(analyses), 1)


def unpacked(result: bytes) -> Analyses | None:
    """None where it fails its checksum."""
    try:
        return _DECODER.decode(zlib.decompress(result))
    except zlib.error:
        return None


def run_task(settings: Settings, jobs: Sequence[Job]) -> list[bytes]:
    analyser = analyser_for(settings)
    return [packed(analyser.analyse(job)) for job in jobs]


class Others(Protocol):
    """The processes that take tasks."""

    task_size: int
    """In jobs."""
    helped: bool
    """Whether the process that hands out tasks does some too."""

    def room(self) -> int:
        """How many tasks it takes to keep them all busy."""

    def submit(self, jobs: Sequence[Job]) -> Future[list[bytes]]: ...

    def result(self, future: Future[list[bytes]]) -> list[bytes]:
        """Waits for it. What went wrong there is a `WorkbenchError` here."""

    def close(self) -> None: ...
