"""What a window needs behind it: analysis, reading and exporting that never make it wait.

Nothing happens between calls. The window calls `poll` from a timer, and acts on the events.
"""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import choose
from workbench.api.exporting import Export, check_export, export_file
from workbench.data.files import draft_of
from workbench.editing.documents.reimporting import importing
from workbench.editing.project import Project
from workbench.editing.state import SentenceState
from workbench.editing.suggestions.backlog import Backlog
from workbench.execution.background_tasks import BackgroundTask, TaskQueue
from workbench.execution.processes import ProgressUpdate
from workbench.execution.worker_handle import WorkerHandle, start_front
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.writing import files_written, format_for
from workbench.model.errors import WorkbenchError
from workbench.search.concordance import Concordance
from workbench.search.index.corpus_index import CorpusIndex
from workbench.session.back_workers import BackWorkers
from workbench.session.import_queue import ImportQueue, ImportResult
from workbench.session.indexer import Indexer
from workbench.session.revising import Reviser
from workbench.session.scheduler import Scheduler
from workbench.session.shown_sentence import ShownSentence

_POLL_SECONDS = 0.008
_STORE_SECONDS = 0.02
_LOOK_SECONDS = 0.5
"""How often to look for what another window has done to the project."""


@dataclass(slots=True)
class SessionEvents:
    """What happened since the last poll."""

    sentences: set[int] = field(default_factory=set)
    """Those with a new analysis or summary."""
    added: list[int] = field(default_factory=list)
    """The documents that were read and stored."""
    exported: list[Path] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _needs_links(export: Export) -> bool:
    return format_for(export.format_name, export.path).wants.parse


class Session:
    """A window's back end: its workers, the shown sentence, and queues of imports and exports."""

    def __init__(self, front: WorkerHandle | None = None) -> None:
        """`front` comes from `start_front`, for a caller that starts it before importing this."""
        self.front = front or start_front()
        self.settings = self.front.settings
        self.back = BackWorkers(self.settings)
        self.next_front: WorkerHandle | None = None
        """The front worker of the tagger that is to take over."""
        self.shown = ShownSentence()
        self._scheduler: Scheduler | None = None
        self._reviser: Reviser | None = None
        self._events = SessionEvents()
        self._next_look = 0.0
        self.imports, self._writing = ImportQueue(), TaskQueue()
        self._exports: deque[Export] = deque()
        self._written: tuple[Export, Path] | None = None
        """The export that was started last, and the project file that it reads."""

    def open(self, project: Project | None) -> None:
        """Turn to another project, or to none. Closing a project is the caller's job."""
        self.imports.stop()
        self._exports.clear()
        self._stop_writing()
        self._schedule(project)

    def _schedule(self, project: Project | None) -> None:
        if self._scheduler:
            self._scheduler.close()
        if self._reviser:
            self._reviser.close()
        self._scheduler = Scheduler(project, self.settings, self.shown) if project else None
        self.shown.attach(self._scheduler.backlog if self._scheduler else None, self.front)
        self._reviser = None
        if self._scheduler and choose(self.settings.model).revises:
            self._reviser = Reviser(self._scheduler.states, self.settings)

    def warm_up(self, settings: Settings | None) -> None:
        """Start loading another tagger beside the one in use, or with None give that up."""
        if self.next_front:
            self.next_front.stop()
        self.next_front = start_front(settings) if settings else None

    def switch(self) -> None:
        """Turn to the tagger that is warming up. The analysis starts again, or from its cache."""
        assert self.next_front
        self.front.stop()
        self.back.stop()
        self.front, self.settings, self.next_front = self.next_front, self.next_front.settings, None
        self.back = BackWorkers(self.settings)
        self._schedule(self._scheduler.project if self._scheduler else None)

    def close(self) -> None:
        self.open(None)
        self.warm_up(None)
        self.front.stop()
        self.back.stop()

    @property
    def _open(self) -> Scheduler:
        if self._scheduler is None:
            raise WorkbenchError("No project is open. Open a text or a project first.")
        return self._scheduler

    @property
    def ready(self) -> bool:
        """Whether a worker has loaded the language data."""
        return self.front.ready or self.back.ready

    @property
    def has_language_data(self) -> bool:
        """As `ready`, but a cached analysis proves it too, before any worker has started."""
        return self.ready or self.has_analysis

    @property
    def has_analysis(self) -> bool:
        """Whether a sentence is analysed, which proves that the project's inventory is compiled."""
        state = self.shown.state
        analysed = state and state.analysis and not state.analysis.failure
        return bool(analysed or self.analysed[0])

    @property
    def inventory_changed(self) -> bool:
        """Whether an edit or an undo has moved the project. If so, call `follow_inventory`."""
        if (scheduler := self._scheduler) is None:
            return False
        return scheduler.states.analyses.settings.inventory != scheduler.project.inventory

    def follow_inventory(self) -> None:
        """The analysis starts again, or from that inventory's cache."""
        self._schedule(self._open.project)

    @property
    def preparing(self) -> tuple[str, int, int] | None:
        step = self.front.preparing
        return (step.task, step.done, step.total) if step else None

    @property
    def setup_error(self) -> str:
        return self.front.error or self.back.error

    def retry(self) -> None:
        """Try again what failed: the set-up, or the visible sentence."""
        for worker in (self.front, *self.back.workers):
            if worker.error:
                worker.start()
        if self._scheduler:
            for key in self._scheduler.states.analyses.keys(self.shown.inputs):
                del self._scheduler.failures[key]
            self.shown.retry()

    def state(self, sentence: int) -> SentenceState:
        """Any sentence as the user would see it. The shown one is not built again."""
        shown = self.shown.state
        return shown if shown and shown.id == sentence else self._open.states.cached(sentence)

    @property
    def index(self) -> CorpusIndex:
        """The open project's. In a window, run `catch_up` in slices and then read `corpus`."""
        return self._open.indexer.index

    @property
    def indexer(self) -> Indexer:
        return self._open.indexer

    def concordance(self) -> Concordance:
        return Concordance(self.index, self.indexer.prefer)

    @property
    def backlog(self) -> Backlog:
        return self._open.backlog

    @property
    def analysed(self) -> tuple[int, int]:
        """How many sentences are analysed, and how many there are."""
        backlog = self._scheduler and self._scheduler.backlog
        return (backlog.done, backlog.total) if backlog else (0, 0)

    @property
    def busy(self) -> bool:
        """Whether events are still to come."""
        scheduler = self._scheduler
        analysing = scheduler is not None and (
            self.shown.waiting or not scheduler.backlog.up_to_date
        )
        working = (analysing or not self.ready) and not self.setup_error
        revising = self._reviser is not None and self._reviser.tasks.busy
        return working or revising or self.inventory_changed or self.reading or self.exporting

    @property
    def reading(self) -> bool:
        return self.imports.busy

    @property
    def exporting(self) -> bool:
        return bool(self._exports) or self._writing.busy

    @property
    def progress(self) -> ProgressUpdate | None:
        """What the reading or the writing of files is at."""
        return self.imports.tasks.progress or self._writing.progress

    def export(
        self,
        path: Path,
        format_name: str,
        confirmed_only: bool | None = None,
        sentences: Sequence[int] | None = None,
        on_show: tuple[int, int] | None = None,
        picture: PictureOptions = DEFAULT,
    ) -> None:
        """Write the project, or some of its sentences, as soon as they are analysed."""
        export = Export(
            path, format_name, confirmed_only, sentences=sentences, on_show=on_show, picture=picture
        )
        check_export(self._open.project, export)
        self._exports.append(export)

    def cancel_export(self) -> None:
        """Give up the exports that still wait for analysis."""
        self._exports.clear()

    def _stop_writing(self) -> None:
        """Kill the export that is being written, and delete its drafts."""
        pid = self._writing.pid
        self._writing.stop()
        if pid and self._written and (export := self._written[0]).path:
            for file in files_written(export.path, format_for(export.format_name, export.path)):
                with suppress(OSError):
                    draft_of(file, pid).unlink()

    def poll(self) -> SessionEvents:
        """Take in results for a few milliseconds, and hand out more work."""
        until = time.perf_counter() + _POLL_SECONDS
        fronts = filter(None, (self.front, self.next_front))
        outcomes = [*(o for front in fronts for o in front.outcomes()), *self.back.outcomes()]
        if scheduler := self._scheduler:
            # The window is about to draw the visible sentence, which must not wait for the rest.
            until = 0.0 if self.shown.waiting and self.front.ready else until
            self._follow_others(scheduler.project)
            for outcome in outcomes:
                self._events.sentences.update(scheduler.receive(outcome))
            self.shown.request()
            self._events.sentences.update(scheduler.backlog.check(until))
            scheduler.feed(self.back, links_now=any(map(_needs_links, self._exports)))
            if until and self.has_language_data:
                scheduler.indexer.work(time.perf_counter() + _POLL_SECONDS / 2)
            self._size_pool(scheduler.backlog)
            if self._reviser:
                self._events.sentences |= self._reviser.poll(self.shown)
            self._store_read(scheduler.project)
            self._start_export(scheduler)
        self._writing.poll()
        if not self._writing.busy:
            self._writing.stop()
        self.shown.refresh()
        events, self._events = self._events, SessionEvents()
        return events

    def _size_pool(self, backlog: Backlog) -> None:
        if backlog.done == backlog.total:
            if not self.reading:
                self.back.rest()
        # Started late, so that the first sentence has every core and data is compiled once.
        elif self.front.ready and backlog.has_missing:
            self.back.grow(backlog.total - backlog.done)

    def _follow_others(self, project: Project) -> None:
        if time.perf_counter() > self._next_look:
            self._next_look = time.perf_counter() + _LOOK_SECONDS
            with suppress(WorkbenchError):  # A fault of the file's is reported at the next edit.
                project.refresh()
        if project.overwritten:
            project.overwritten = False
            self._events.errors.append(
                f"Another program wrote a different copy over {project.path.name}, and the window "
                "now shows that copy. To get back what it lacks, merge a backup into it."
            )

    def _store_read(self, project: Project) -> None:
        imports, until = self.imports, time.perf_counter() + _STORE_SECONDS
        if not imports.storing and (result := imports.poll()):
            imports.storing = self._storing(project, result)
        if imports.storing and not any(time.perf_counter() > until for _ in imports.storing):
            imports.storing = None

    def _storing(self, project: Project, result: ImportResult) -> Iterator[None]:
        held, notes = {d.id for d in project.documents}, result.notes
        try:
            outcome = yield from importing(project, result.documents)
            yield  # After a long commit, showing the document waits for the next poll.
            added = set(outcome.ids) - held
            self._events.added += [d.id for d in project.documents if d.id in added]
            notes += outcome.notes
        except WorkbenchError as error:
            result.errors.append(str(error))
        self._events.errors += result.errors
        self._events.notes += notes

    def _start_export(self, scheduler: Scheduler) -> None:
        project = scheduler.project
        if self._writing.busy and self._written:
            export, source = self._written
            if source != project.path or project.file.displaced:  # It may read another file.
                self._stop_writing()
                self._exports.appendleft(export)
        if not self._exports or self._writing.busy or self.reading or project.file.displaced:
            return
        export, backlog = self._exports[0], scheduler.backlog

        def warn(text: str) -> None:
            self._events.errors += filter(None, [text])

        def done(warning: str) -> None:
            self._events.exported += filter(None, [export.path])
            warn(warning)

        # From the end, where a sentence is likeliest to be missing still.
        present = (s for s in reversed(export.sentences or ()) if s in project)
        done_enough = backlog.done if _needs_links(export) else backlog.searchable
        if done_enough == backlog.total or (export.sentences and all(map(backlog.inputs, present))):
            self._written = self._exports.popleft(), project.path
            arguments = project.path, export, self.settings
            self._writing.ask("", BackgroundTask(export_file, arguments, done, warn))
