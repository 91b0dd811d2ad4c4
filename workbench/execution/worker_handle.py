"""Keeping a worker alive, and knowing what it was asked."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from workbench.analysis.jobs import Job, Settings
from workbench.execution.fingerprint import language_data
from workbench.execution.preference import preferred_settings
from workbench.execution.processes import Died, Failed, ProgressUpdate, WorkerProcess
from workbench.execution.suggestion_cache import Packed
from workbench.execution.worker import Capacity, Done, Ready, analyse, measure_capacity, prepare
from workbench.model.inventory import InventorySpec

_STARTS = 3
"""How often a worker may die in a row before it is ready."""


@dataclass(frozen=True, slots=True)
class Request:
    """A job that a worker is given, with the keys under which its results are stored."""

    job: Job
    inputs: dict[int, bytes]
    """By sentence id, in the job's order: the hash that tells whether its result is stale."""
    inventory: InventorySpec = field(default_factory=InventorySpec)
    """The project's. A worker serves any, so that opening a project starts no new one."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """A request's results, or the cause of its failure."""

    request: Request
    results: list[Packed] | None
    """None where the job failed."""
    cause: str = ""
    """Empty for a request that was only queued behind the one that stopped the worker."""


class WorkerHandle:
    """A worker that is started again whenever it dies. It answers its requests in order."""

    def __init__(self, settings: Settings, background: bool) -> None:
        self.settings, self._background = settings, background
        self.worker: WorkerProcess | None = None
        self.ready = False
        self.requests: deque[Request] = deque()
        self.encoded: deque[int] = deque()
        """The sentences that it has analysed without links, and so is quickest to finish."""
        self.free_cores, self.tagger_parses = 1, False
        """As its `Capacity` and `Ready` told."""
        self.preparing: ProgressUpdate | None = None
        self.error = ""
        """Why it could not get ready."""
        self._starts = 0

    @property
    def request(self) -> Request | None:
        """The one that it is working on."""
        return self.requests[0] if self.requests else None

    @property
    def idle(self) -> bool:
        return self.ready and self.request is None

    def start(self) -> None:
        self.stop()
        self._starts += 1
        self.error = ""
        self.worker = WorkerProcess()
        if self._background:
            self.worker.submit(measure_capacity, ())
        self.worker.submit(prepare, (self.settings, language_data(), self._background))

    def stop(self) -> None:
        if self.worker:
            self.worker.stop()
        self.worker = self.preparing = None
        self.requests.clear()
        self.encoded.clear()
        self.ready = False

    def ask(self, request: Request) -> None:
        """Only a back worker takes one while it has another."""
        assert self.worker and (self.idle or self._background)
        self.requests.append(request)
        send = self.worker.queue if self._background else self.worker.submit
        send(analyse, (self.settings, request.inventory, request.job))

    def outcomes(self) -> Iterator[Outcome]:
        for message in self.worker.messages() if self.worker else ():
            match message:
                case ProgressUpdate():
                    self.preparing = message
                case Capacity(workers):
                    self.free_cores = workers
                case Ready(parses):
                    self.tagger_parses = parses
                    self.ready, self.preparing, self._starts = True, None, 0
                case Done(results) if self.requests:
                    if not (request := self.requests.popleft()).job.wants.parse:
                        self.encoded.extend(request.inputs)
                    yield Outcome(request, results)
                case Failed(cause) if self.requests:
                    yield Outcome(self.requests.popleft(), None, cause)
                case Failed(cause):
                    self._give_up(cause)
                case Died() if self._starts >= _STARTS:
                    self._give_up("The analysis process keeps stopping. Free some memory.")
                case Died():
                    lost = list(self.requests)
                    self.start()
                    for at, request in enumerate(lost):
                        yield Outcome(request, None, "it stopped the analysis process" * (not at))

    def _give_up(self, cause: str) -> None:
        self.stop()
        self.error, self._starts = cause, 0


def start_front(settings: Settings | None = None) -> WorkerHandle:
    """Start the worker for the visible sentence. It first gets any missing language data."""
    front = WorkerHandle(settings or preferred_settings(), background=False)
    front.start()
    return front
