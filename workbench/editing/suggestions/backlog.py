"""Which of a project's sentences are analysed, how each stands, and which are to be next."""

import time
from collections import Counter, deque
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from workbench.editing.suggestions.analyses import WITHOUT_PARSE
from workbench.editing.suggestions.states import StateBuilder
from workbench.model.decisions import SenseDecision, of_kind
from workbench.model.tagging import Summary
from workbench.storage.project_file import Change

_AHEAD = 40
"""How many sentences after the visible one jump the queue."""


class _Analysed(NamedTuple):
    document: int
    inputs: bytes
    summary: Summary


class Backlog:
    """The queue of sentences to analyse, and a summary of each that is analysed."""

    def __init__(self, states: StateBuilder) -> None:
        self.states, project = states, states.project
        self._project, self._analyses, self._adapter = project, states.analyses, states.adapter
        self._decided = set(project.decision_counts())
        self._analysed: dict[int, _Analysed] = {}
        self._owners: dict[bytes, list[int]] = {}
        self._totals: Counter[tuple[int, str]] = Counter()
        sentences = (s for document in project.documents for s in document.sentences)
        # Decided ones first: under a new model, they teach nothing until it has read them.
        self._unchecked = deque(sorted(sentences, key=lambda s: s not in self._decided))
        self._near: deque[int] = deque(maxlen=10 * _AHEAD)
        self._unread: deque[int] = deque()
        """Those with no analysis at all. Those that lack only their links are `_missing`."""
        self._missing: deque[int] = deque()
        self._without_links: set[int] = set()
        self._stale: dict[int, None] = {}
        """Sentences whose doubt does not yet reflect all that the project has learnt."""
        self._relearned: dict[str, Iterator[list[bytes]]] = {}
        """Lemmas with new examples, each with the search for its sentences."""

    @property
    def done(self) -> int:
        return len(self._analysed)

    @property
    def searchable(self) -> int:
        """How many sentences have their senses and trees, with or without links."""
        return self.done + len(self._without_links)

    @property
    def total(self) -> int:
        return self._project.sentence_count

    @property
    def checked(self) -> bool:
        """Whether all that the cache holds has been found."""
        return not self._unchecked

    @property
    def has_missing(self) -> bool:
        """Whether there is work for a worker."""
        return bool(self._near or self._unread or self._missing)

    @property
    def up_to_date(self) -> bool:
        behind = self._unchecked or self._stale or self._relearned or self._adapter.scorer.busy
        return self.done == self.total and not behind

    def owners(self, inputs: bytes) -> list[int]:
        """The sentences whose present analysis this is. Copies of a passage share theirs."""
        return self._owners.get(inputs, [])

    def inputs(self, sentence: int) -> bytes | None:
        return known.inputs if (known := self._analysed.get(sentence)) else None

    def follow_edit(self, change: Change) -> None:
        if change.inventory:  # At another grain, every sentence's doubt is another.
            self._adapter.version += 1
            self._stale |= dict.fromkeys(self._analysed)
        if change.documents:
            touched = set(change.documents)
            for sentence in [s for s, known in self._analysed.items() if known.document in touched]:
                self._forget(sentence)
            self._without_links = set(filter(self._project.__contains__, self._without_links))
            for document in self._project.documents:
                if document.id in touched:
                    self._unchecked.extend(document.sentences)
            self._decided.update(self._project.decision_counts())
        self._decided.update(change.sentences)
        self._recheck(change.sentences)
        self._relearn(change.lemmas)

    def answered(self, sentences: Iterable[int]) -> None:
        """A worker is done with these. Their confirmed words can now serve as examples."""
        sentences = list(sentences)
        searchable = self._without_links.intersection(sentences)
        self._recheck(sentences)
        self._without_links |= searchable  # Or the count would dip until they are checked.
        for sentence in self._decided.intersection(sentences):
            senses = of_kind(self._project.decisions(sentence), SenseDecision)
            self._relearn([d.lemma for d in senses if not self._adapter.has_read(sentence, d)])

    def _relearn(self, lemmas: Iterable[str]) -> None:
        self._adapter.invalidate(lemmas)
        self._relearned |= {lemma: self._analyses.cache.users(lemma) for lemma in lemmas}

    def _recheck(self, sentences: Iterable[int]) -> None:
        for sentence in sentences:
            self._forget(sentence)
            self._unchecked.appendleft(sentence)

    def _forget(self, sentence: int) -> None:
        self._without_links.discard(sentence)
        if known := self._analysed.pop(sentence, None):
            self._owners[known.inputs].remove(sentence)
            self._count(known, -1)

    def _count(self, known: _Analysed, sign: int) -> None:
        self._totals[known.document, "sentences"] += sign
        self._totals[known.document, known.summary.status] += sign
        self._totals[known.document, "targets"] += sign * known.summary.targets
        self._totals[known.document, "confirmed"] += sign * known.summary.confirmed

    def _look_up(self, sentence: int, approximate: bool) -> Summary | None:
        """Find a sentence in the cache. If `approximate`, a stored summary may do."""
        self._forget(sentence)
        decisions = self._project.decisions(sentence) if sentence in self._decided else ()
        inputs = self._analyses.inputs(sentence, decisions)
        document = self._project.place(sentence)[0].id
        summary = None
        if approximate and not decisions:
            summary = self._analyses.summary(inputs)
            if summary and (self._adapter.lemmas or self._project.grain):
                self._stale[sentence] = None
        elif analysis := self._analyses.analysis(sentence, inputs):
            summary = self.states.summary(sentence, decisions, analysis)
        if summary:
            summary = replace(summary, doubt=0.0) if self._adapter.hidden else summary
            self._analysed[sentence] = known = _Analysed(document, inputs, summary)
            self._owners.setdefault(inputs, []).append(sentence)
            self._count(known, 1)
        elif self._analyses.cache.summary(inputs + WITHOUT_PARSE):
            self._without_links.add(sentence)
        return summary

    def known_summary(self, sentence: int) -> Summary | None:
        """As `summary`, but with no search of the cache, so it is quick enough to sort by."""
        return known.summary if (known := self._analysed.get(sentence)) else None

    def summary(self, sentence: int) -> Summary | None:
        """None until the sentence is analysed under its present decisions."""
        return self.known_summary(sentence) or self._look_up(sentence, approximate=True)

    def done_share(self, document: int) -> float:
        """The share of a document's sentences that are done, leaving out those that are skipped."""
        sentences = len(self._project.document(document).sentences)
        wanted = sentences - self._totals[document, "skipped"]
        return self._totals[document, "done"] / max(wanted, 1)

    def confirmed_share(self, document: int) -> float:
        """The share of a document's senses that are decided. Unanalysed sentences count as none."""
        totals, sentences = self._totals, len(self._project.document(document).sentences)
        if not totals[document, "targets"]:
            return 0.0
        analysed = totals[document, "sentences"] / sentences
        return analysed * totals[document, "confirmed"] / totals[document, "targets"]

    def check(self, until: float) -> list[int]:
        """Catch up until a `perf_counter` time. Gives the sentences with a new summary."""
        found: list[int] = []
        if lemmas := self._adapter.scorer.newly_read():
            self._relearn(lemmas)
        while time.perf_counter() < until:
            if self._unchecked:
                sentence, look = self._unchecked.popleft(), self.summary
            elif self._relearned:
                self._mark_stale()
                continue
            elif self._stale:
                sentence, look = self._stale.popitem()[0], self._refine
            else:
                break
            if sentence not in self._project:
                continue
            if look(sentence):
                found.append(sentence)
            elif sentence in self._without_links:
                found.append(sentence)
                self._missing.append(sentence)
            else:
                self._unread.append(sentence)
        return found

    def _refine(self, sentence: int) -> Summary | None:
        return self._look_up(sentence, approximate=False)

    def _mark_stale(self) -> None:
        lemma = next(reversed(self._relearned))
        page = next(self._relearned[lemma], None)
        if page is None:
            del self._relearned[lemma]
        for sentence in (s for inputs in page or () for s in self.owners(inputs)):
            self._stale.pop(sentence, None)
            self._stale[sentence] = None  # Now last, and so the first to be taken.

    def prioritise(self, sentence: int) -> None:
        """Bring the sentences around this one to the head of the queue."""
        document, index = self._project.place(sentence)
        ahead = document.sentences[index + 1 : index + _AHEAD]
        behind = document.sentences[max(0, index - _AHEAD // 4) : index][::-1]
        self._near.extendleft(s for s in (ahead + behind)[::-1] if s not in self._analysed)

    def _take(self, queue: deque[int], links: bool, pending: Container[int]) -> list[int]:
        def lacks(sentence: int) -> bool:
            if sentence in pending or (not links and sentence in self._without_links):
                return False
            return not self.summary(sentence) and (links or sentence not in self._without_links)

        while queue:
            sentence = queue.popleft()
            if sentence in self._project and lacks(sentence):
                passage = self._analyses.neighbours(sentence)
                return [sentence, *(s for s in passage if s != sentence and lacks(s))]
            if not links and sentence in self._without_links:
                self._missing.append(sentence)
        return []

    def take(
        self, wanted: deque[int], links_now: bool, encoded: deque[int], pending: Container[int]
    ) -> tuple[list[int], bool]:
        """The next sentences to analyse, all from one passage, and whether to find their links.

        Those that a search has `wanted` come first, and then those near the shown one. The rest
        all get their senses and trees before any gets its links, unless `links_now`. For links,
        a worker first gets those that it has `encoded`. Those `pending` come back when `answered`.
        """
        queues = (wanted, links_now), (self._near, True), (self._unread, links_now)
        for queue, links in (*queues, (encoded, True), (self._missing, True)):
            if queue is encoded and not (self.checked or links_now):
                break
            if sentences := self._take(queue, links, pending):
                return sentences, links
        return [], False
