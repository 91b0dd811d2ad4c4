"""Feeding one project's sentences to the workers, and taking in what comes back.

The front worker serves only the visible sentence and keeps its forest, so a click never waits
behind a long sentence. The back worker goes through the rest.
"""

from collections import Counter
from dataclasses import replace

from workbench.analysis.jobs import EVERYTHING, Settings, Wants
from workbench.editing.edits import Change
from workbench.editing.project import Project
from workbench.editing.state import SentenceState
from workbench.editing.suggestions.backlog import Backlog
from workbench.editing.suggestions.sense_adapter import SenseAdapter
from workbench.editing.suggestions.suggestions import Suggestions
from workbench.execution.suggestion_cache import pack, unpack
from workbench.execution.worker_handle import Outcome, Request, WorkerHandle
from workbench.model.analysis import Analysis

_TRIES = 3
"""Failures before a sentence is skipped. One could be a neighbour's doing, or the system's."""


class Scheduler:
    def __init__(self, project: Project, settings: Settings) -> None:
        self.project = project
        self.suggestions = Suggestions(project, settings)
        self.memory = SenseAdapter(project, self.suggestions)
        self.backlog = Backlog(project, self.suggestions, self.memory)
        self._shown: int | None = None
        self._linkage = 0
        self._shown_inputs = b""
        self._answered: tuple[bytes, int] | None = None
        """The inputs and the linkage that `_analysis` was computed for by the front worker."""
        self._analysis: Analysis | None = None
        """The visible sentence's latest, kept on show while the next is computed."""
        self._failures: Counter[bytes] = Counter()
        project.listeners.insert(0, self._changed)

    def close(self) -> None:
        self.project.listeners.remove(self._changed)
        self.suggestions.cache.close()

    def _inputs(self, sentence: int) -> bytes:
        return self.suggestions.inputs(sentence, self.project.decisions(sentence))

    def _changed(self, change: Change) -> None:
        self.backlog.changed(change)
        if self._shown is None or self._shown not in self.project:
            self._shown = None
        elif (inputs := self._inputs(self._shown)) != self._shown_inputs:
            self._shown_inputs, self._linkage = inputs, 0
            if change.documents:  # Its words may be others now.
                self._analysis = None

    def show(self, sentence: int, linkage: int) -> None:
        if sentence != self._shown:
            self._shown, self._shown_inputs = sentence, self._inputs(sentence)
            self._analysis = self.suggestions.cache.analysis(self._shown_inputs)
            skipped = self._analysis is not None and self._analysis.failure
            self._answered = (self._shown_inputs, 0) if skipped else None
            self.backlog.hurry(sentence)
        self._linkage = max(linkage, 0)

    def try_again(self) -> None:
        """Give the visible sentence another chance, if it was skipped."""
        self._answered = None
        del self._failures[self._shown_inputs]

    @property
    def shown(self) -> int | None:
        return self._shown

    @property
    def waiting(self) -> bool:
        """Whether the visible sentence still needs the front worker."""
        return self._shown is not None and self._answered != (self._shown_inputs, self._linkage)

    def state(self, id_: int) -> SentenceState:
        decisions = self.project.decisions(id_)
        if id_ == self._shown and not self.waiting:
            analysis, pending = self._analysis, False
        else:
            analysis = self.suggestions.cache.analysis(self.suggestions.inputs(id_, decisions))
            pending = analysis is None
            if id_ == self._shown and (pending or self._linkage):
                analysis, pending = self._analysis, True
        document = self.project.place(id_)[0].id
        settled = analysis and self.memory.settle(analysis, decisions, document)
        return SentenceState(id_, self.project.sentence(id_), decisions, settled, pending)

    def _request(self, sentences: list[int], wants: Wants) -> Request:
        decisions = {sentence: self.project.decisions(sentence) for sentence in sentences}
        inputs = {s: self.suggestions.inputs(s, found) for s, found in decisions.items()}
        return Request(self.suggestions.job(decisions, wants), inputs)

    def feed(self, front: WorkerHandle, back: WorkerHandle) -> None:
        if self.suggestions.cache.lost:
            self.suggestions.cache.lost = False
            self.backlog.changed(Change(documents=tuple(d.id for d in self.project.documents)))
        if front.idle and self._shown is not None and self.waiting:
            linkages = range(self._linkage, self._linkage + 1)
            wants = replace(EVERYTHING, checkers=True, linkages=linkages)
            front.ask(self._request([self._shown], wants))
        if back.idle and (sentences := self.backlog.take()):
            if self._failures[self._inputs(sentences[0])]:
                self.backlog.answered(sentences[1:])
                sentences = sentences[:1]
            back.ask(self._request(sentences, EVERYTHING))

    def take_in(self, outcome: Outcome) -> list[int]:
        """Store a worker's answer. Gives the sentences that now look different."""
        request, results = outcome.request, outcome.results
        wants = request.job.wants
        sentences = [sentence for sentence in request.inputs if sentence in self.project]
        if results is None:
            self._failures.update(request.inputs.values())
            inputs, *others = request.inputs.values()
            if others or self._failures[inputs] < _TRIES:
                self.backlog.answered(sentences)
                return []
            forms = tuple(request.job.passage[next(iter(request.job.decisions))].forms)
            cause = f"This sentence is skipped: {outcome.cause}"
            results = [pack(Analysis(forms, ("X",) * len(forms), targets=(), failure=cause), ())]
        # Under the hash of its own inputs a stale result is never shown, and serves an undo.
        if not wants.linkages.start:
            self.suggestions.cache.store(zip(request.inputs.values(), results, strict=True))
            self.backlog.answered(sentences)
        if wants.checkers and request.inputs == {self._shown: self._shown_inputs}:
            self._analysis = unpack(results[0])
            self._answered = self._shown_inputs, wants.linkages.start
        return sentences
