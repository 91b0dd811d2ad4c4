"""Handing out a stream of jobs, and giving their results in order, with few in memory at once."""

import hashlib
import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import TYPE_CHECKING, Generic, TypeVar

import msgspec

from workbench.analysis.jobs import Job, Settings
from workbench.data.digests import digest
from workbench.execution.analysers import analyser_for
from workbench.execution.encoding import Analyses, decode, encode
from workbench.execution.parallel.cores import default_processes
from workbench.execution.parallel.tasks import Executor
from workbench.model.progress import Progress, silent

if TYPE_CHECKING:
    from workbench.analysis.analyser import Encodings
    from workbench.execution.journal import Journal

_Label = TypeVar("_Label")

_WORTH_ALL_CORES = 80
_WORTH_A_PROCESS = 8
"""In jobs. With fewer, starting processes takes longer than it saves."""
_MOST_BUFFERED = 32
"""Tasks that may be finished behind one that is slow, as while a process is starting."""
_LOOKAHEAD = 4
"""How many tasks ahead the end of the stream is seen."""


@dataclass(slots=True)
class _Task(Generic[_Label]):
    labels: Sequence[_Label]
    keys: Sequence[bytes]
    results: list[Analyses | None]
    missing: dict[int, Job]
    """By their place in the task, the jobs that no earlier run has done."""
    future: Future[list[bytes]] | None = None
    encodings: "dict[int, Future[Encodings]]" = field(default_factory=dict)
    """Of those jobs, where threads run the encoder ahead."""

    @property
    def running(self) -> bool:
        return self.future is not None and not self.future.done()


def _key(job: Job) -> bytes:
    asked = digest(job.decisions, job.wants) + msgspec.msgpack.encode(job.passage)
    return hashlib.blake2b(asked, digest_size=16).digest()


@dataclass(frozen=True, slots=True)
class BatchRunner:
    """Maps analysis jobs over worker processes or Dask, and yields results in input order."""

    settings: Settings
    processes: int | None = 1
    """With None, a long stream gets every core."""
    progress: Progress = silent
    """Told of fetching and compiling."""
    cluster: Executor | None = None
    """Takes the place of this machine's processes."""
    journal: "Journal | None" = None

    def run(
        self, work: Iterable[tuple[_Label, Job]]
    ) -> Generator[tuple[_Label, Analyses], None, None]:
        """Each job's analyses beside its label."""
        work = iter(work)
        head = list(islice(work, 1 if self.processes == 1 else _WORTH_ALL_CORES))
        with ExitStack() as stack:
            executor = self.cluster
            if executor is None and (processes := self._processes_for(len(head))) > 1:
                from workbench.execution.parallel.process_pool import ProcessPool

                executor = stack.enter_context(closing(ProcessPool(self.settings, processes)))
            tasks = self._tasks(chain(head, work), executor.task_size if executor else 1)
            if executor is None and 1 < len(head) < _WORTH_ALL_CORES:
                threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _LOOKAHEAD))
                stack.callback(threads.shutdown, cancel_futures=True)
                tasks = self._encoded_ahead(tasks, threads)
            for task in self._in_order(tasks, executor):
                yield from self._results(task, executor)

    def _processes_for(self, jobs: int) -> int:
        if jobs < _WORTH_ALL_CORES:
            return min(self.processes or 1, jobs // _WORTH_A_PROCESS)
        return self.processes or default_processes()

    def _tasks(self, work: Iterator[tuple[_Label, Job]], size: int) -> Iterator[_Task[_Label]]:
        while some := list(islice(work, size)):
            labels, jobs = zip(*some, strict=True)
            keys: list[bytes] = []
            results: list[Analyses | None] = [None] * len(jobs)
            if self.journal:
                keys = list(map(_key, jobs))
                results = list(map(self.journal.get, keys))
            missing = {at: job for at, job in enumerate(jobs) if results[at] is None}
            yield _Task(labels, keys, results, missing)

    def _encoded_ahead(
        self, tasks: Iterator[_Task[_Label]], threads: ThreadPoolExecutor
    ) -> Iterator[_Task[_Label]]:
        """The encoder releases the GIL, so threads give a short run the other cores at once."""
        analyser = analyser_for(self.settings)
        for task in tasks:
            for at, job in task.missing.items():
                analyser.prepare(job.wants, self.progress, job.passage)
                task.encodings[at] = threads.submit(analyser.encodings, job)
            yield task

    def _in_order(
        self, tasks: Iterator[_Task[_Label]], executor: Executor | None
    ) -> Iterator[_Task[_Label]]:
        """First keep the workers busy, then give what is finished, and else do a task here."""
        queued: deque[_Task[_Label]] = deque()
        started: deque[_Task[_Label]] = deque()
        helping, prepared = executor is not None and executor.caller_works, False
        while True:
            queued.extend(islice(tasks, _LOOKAHEAD - len(queued)))
            capacity = executor.capacity() if executor else 0
            # Of the last tasks the workers get fewer, or we would end by waiting for them.
            share = capacity * len(queued) / _LOOKAHEAD if helping else capacity
            wanted = sum(task.running for task in started) < share
            spare = not started or (helping and started[0].running)
            if queued and (wanted or spare) and len(started) < _MOST_BUFFERED + 2 * capacity:
                started.append(task := queued.popleft())
                if task.missing and executor and wanted:
                    task.future = executor.submit(list(task.missing.values()))
                elif task.missing:
                    self._run_locally(task, prepared)
                    prepared = True
            elif started:
                yield started.popleft()
            else:
                return

    def _run_locally(self, task: _Task[_Label], prepared: bool) -> None:
        analyser = analyser_for(self.settings)
        for at, job in task.missing.items():
            if not prepared:
                analyser.prepare(job.wants, self.progress, job.passage)
            encodings = task.encodings.pop(at).result() if task.encodings else ()
            task.results[at] = analyser.analyse(job, encodings)

    def _results(
        self, task: _Task[_Label], executor: Executor | None
    ) -> Iterator[tuple[_Label, Analyses]]:
        sent: dict[int, bytes] = {}
        if task.future and executor:
            sent = dict(zip(task.missing, executor.result(task.future), strict=True))
        for at, label in enumerate(task.labels):
            analyses = decode(sent[at]) if at in sent else task.results[at]
            assert analyses is not None
            if self.journal and at in task.missing:
                self.journal.put(task.keys[at], sent.get(at) or encode(analyses))
            yield label, analyses
