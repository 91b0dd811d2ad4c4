"""Which of a project's sentences are analysed, and which are to be analysed next."""

import time
from collections import Counter, deque
from collections.abc import Iterable

from workbench.editing.project import Project
from workbench.editing.suggestions import Suggestions
from workbench.model.tagging import Summary, summarise, with_senses
from workbench.storage.project_file import DocumentEntry

_AHEAD = 40
"""How many sentences after the visible one jump the queue."""


class Backlog:
    def __init__(self, project: Project, suggestions: Suggestions) -> None:
        self._project = project
        self._suggestions = suggestions
        self._decided = set(project.decision_counts())
        self._summaries: dict[int, tuple[int, Summary]] = {}
        """By sentence: its document, and its summary."""
        self._totals: Counter[tuple[int, str]] = Counter()
        self._unchecked: deque[int] = deque()
        self._missing: deque[int] = deque()
        self.total = 0
        self.documents_changed([document.id for document in project.documents])

    @property
    def done(self) -> int:
        return len(self._summaries)

    def documents_changed(self, documents: Iterable[int]) -> None:
        for sentence in [s for s in self._summaries if s not in self._project]:
            self._forget(sentence)
        changed = set(documents)
        for document in self._project.documents:
            if document.id in changed:
                self._unchecked.extend(document.sentences)
        self._decided.update(self._project.decision_counts())
        self.total = sum(len(document.sentences) for document in self._project.documents)

    def sentences_changed(self, sentences: Iterable[int]) -> None:
        """Look at these again: their decisions changed, or their analysis has come."""
        for sentence in sentences:
            self._forget(sentence)
            self._decided.add(sentence)
            self._unchecked.appendleft(sentence)

    def _forget(self, sentence: int) -> None:
        if known := self._summaries.pop(sentence, None):
            self._count(*known, -1)

    def _count(self, document: int, summary: Summary, sign: int) -> None:
        self._totals[document, "sentences"] += sign
        self._totals[document, "targets"] += sign * summary.targets
        self._totals[document, "confirmed"] += sign * summary.confirmed

    def summary(self, sentence: int) -> Summary | None:
        """None until the sentence is analysed under its present decisions."""
        if known := self._summaries.get(sentence):
            return known[1]
        decisions = self._project.decisions(sentence) if sentence in self._decided else ()
        inputs, cache = self._suggestions.inputs(sentence, decisions), self._suggestions.cache
        if not decisions:
            summary = cache.summary(inputs)
        elif analysis := cache.analysis(inputs):
            summary = summarise(with_senses(analysis, decisions), decisions)
        else:
            summary = None
        if summary:
            self._summaries[sentence] = known = self._project.place(sentence)[0].id, summary
            self._count(*known, 1)
        return summary

    def confirmed_share(self, document: int) -> float:
        """The share of a document's words that are decided. Unanalysed sentences count as none."""
        totals, sentences = self._totals, len(self._project.document(document).sentences)
        if not totals[document, "targets"]:
            return 0.0
        analysed = totals[document, "sentences"] / sentences
        return analysed * totals[document, "confirmed"] / totals[document, "targets"]

    def is_analysed(self, document: DocumentEntry) -> bool:
        return self._totals[document.id, "sentences"] == len(document.sentences)

    def check(self, until: float) -> list[int]:
        """Look in the cache until a `perf_counter` time. Gives the sentences found there."""
        found = []
        while self._unchecked and time.perf_counter() < until:
            sentence = self._unchecked.popleft()
            if sentence in self._project:
                if self.summary(sentence):
                    found.append(sentence)
                else:
                    self._missing.append(sentence)
        return found

    @property
    def settled(self) -> bool:
        return self.done == self.total and not self._unchecked

    def hurry(self, sentence: int) -> None:
        """Bring the sentences around this one to the head of the queue."""
        document, index = self._project.place(sentence)
        ahead = document.sentences[index + 1 : index + _AHEAD]
        behind = document.sentences[max(0, index - _AHEAD // 4) : index][::-1]
        self._missing.extendleft(s for s in (ahead + behind)[::-1] if s not in self._summaries)

    def take(self) -> list[int]:
        """The next sentences to analyse, all from one passage."""
        while self._missing:
            sentence = self._missing.popleft()
            if sentence in self._project and not self.summary(sentence):
                passage = self._suggestions.neighbours(sentence)
                return [sentence, *(s for s in passage if s != sentence and not self.summary(s))]
        return []
