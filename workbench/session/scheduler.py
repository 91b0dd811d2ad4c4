"""Feeding one project's sentences to the workers, and taking in what comes back.

The front worker serves only the shown sentence and keeps its forest, so a click never waits
behind a long sentence. The back workers go through the rest: senses and trees, then links.
"""

from collections import Counter

from workbench.analysis.jobs import EVERYTHING, Settings
from workbench.editing.edits import Change
from workbench.editing.project import Project
from workbench.editing.suggestions.analyses import WITHOUT_PARSE, wants_without_links
from workbench.editing.suggestions.backlog import Backlog
from workbench.editing.suggestions.states import StateBuilder
from workbench.execution.suggestion_cache import pack
from workbench.execution.worker_handle import Outcome, WorkerHandle
from workbench.model.analysis import Analysis
from workbench.session.back_workers import BackWorkers
from workbench.session.indexer import Indexer
from workbench.session.shown_sentence import ShownSentence

_TRIES = 3
"""Failures before a sentence is skipped. One could be a neighbour's doing, or the system's."""


class Scheduler:
    """Gives the back workers their jobs, stores all workers' results, and retries failures."""

    def __init__(self, project: Project, settings: Settings, shown: ShownSentence) -> None:
        self.project, self._shown = project, shown
        self.states = StateBuilder(project, settings)
        self.states.adapter.scorer.waits = False
        self.backlog = Backlog(self.states)
        self.indexer = Indexer(self.states)
        self.failures: Counter[bytes] = Counter()
        """By the hash of a sentence's inputs."""
        # First, and in this order: each later listener reads what the one before has updated.
        project.listeners[:0] = self.backlog.follow_edit, shown.follow_edit

    def close(self) -> None:
        self.project.listeners.remove(self.backlog.follow_edit)
        self.project.listeners.remove(self._shown.follow_edit)
        self.indexer.index.close()
        self.states.close()

    def feed(self, back: BackWorkers, links_now: bool = False) -> None:
        """With `links_now`, as while an export waits, each passage is analysed just once."""
        analyses = self.states.analyses
        if analyses.cache.lost:
            analyses.cache.lost = False
            self.backlog.follow_edit(Change(documents=tuple(d.id for d in self.project.documents)))
        while (worker := back.free()) and self._feed(worker, back.pending, links_now):
            pass

    def _feed(self, worker: WorkerHandle, pending: set[int], links_now: bool) -> bool:
        """Whether there was a job to give."""
        analyses, wanted_first = self.states.analyses, self.indexer.wanted
        links_now |= self.indexer.needs_links or worker.tagger_parses or analyses.layers == "trees"
        sentences, links = self.backlog.take(wanted_first, links_now, worker.encoded, pending)
        if sentences:
            first = sentences[0]
            inputs = analyses.inputs(first, self.project.decisions(first))
            if self.failures[inputs] or self.failures[inputs + WITHOUT_PARSE]:
                self.backlog.answered(sentences[1:])
                sentences, links = [first], True
            wanted = {sentence: self.project.decisions(sentence) for sentence in sentences}
            wants = EVERYTHING if links else wants_without_links(wanted.values())
            worker.ask(analyses.request(wanted, wants))
        return bool(sentences)

    def receive(self, outcome: Outcome) -> list[int]:
        """Store a worker's answer. Gives the sentences that now look different."""
        request, results = outcome.request, outcome.results
        sentences = [sentence for sentence in request.inputs if sentence in self.project]
        moved = request.inventory != self.states.analyses.settings.inventory
        if moved or (results is None and not outcome.cause):
            self.backlog.answered(sentences)
            return []
        if results is None:
            self.failures.update(request.inputs.values())
            inputs, *others = request.inputs.values()
            if others or self.failures[inputs] < _TRIES:
                self.backlog.answered(sentences)
                return []
            forms = tuple(request.job.passage[next(iter(request.job.decisions))].forms)
            cause = f"This sentence is skipped: {outcome.cause}"
            results = [pack(Analysis(forms, ("X",) * len(forms), targets=(), failure=cause), ())]
        # Under the hash of its own inputs a stale result is never shown, and serves an undo.
        if not request.job.wants.linkages.start:
            self.states.analyses.cache.store(zip(request.inputs.values(), results, strict=True))
            self.backlog.answered(sentences)
        self._shown.receive(request, results)
        return sentences
