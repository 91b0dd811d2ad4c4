"""Keeping a window's index up to date between keystrokes, and analysing first what is sought."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from workbench.editing.suggestions.states import StateBuilder
from workbench.model.errors import WorkbenchError
from workbench.search.candidates import candidates
from workbench.search.index.corpus import Corpus
from workbench.search.index.corpus_index import CorpusIndex
from workbench.search.index.tables import COMPLETE, WITHOUT_LINKS
from workbench.search.query.syntax import ParsedQuery, level_needed

_REST_SECONDS = 1.0
"""Between rounds, and as long again for each million tokens, as a round may copy every column."""


class Indexer:
    """Runs the index's rounds in the background, and lists the sentences that a query awaits."""

    def __init__(self, states: StateBuilder) -> None:
        self.index = CorpusIndex(states, interactive=True)
        self.wanted: deque[int] = deque()
        """The ids of sentences that may match the latest query, and are not yet analysed."""
        self._query: ParsedQuery | None = None
        self._chosen_from: list[object] | None = None
        self._choosing: Iterator[None] | None = None
        self._next_round = 0.0

    def prefer(self, query: ParsedQuery | None) -> None:
        """Have the passages that may match analysed first, those of later documents too."""
        if query != self._query:
            self._query, self._chosen_from, self._choosing = query, None, None
            self.wanted.clear()

    @property
    def needs_links(self) -> bool:
        return bool(self.wanted and self._query and level_needed(self._query) == COMPLETE)

    def _choose(self, corpus: Corpus, query: ParsedQuery) -> Iterator[None]:
        lacking = corpus.levels < max(level_needed(query), WITHOUT_LINKS)
        with suppress(WorkbenchError):  # The search itself reports what is wrong with the query.
            if lacking.any():
                possible = yield from candidates(corpus, query)
                self.wanted = deque(corpus.ids[possible & lacking].tolist())

    def work(self, until: float) -> None:
        """Go on until a `perf_counter` time."""
        corpus = self.index.corpus
        if self._query and not self._choosing:
            documents: list[object] = list(corpus.documents)
            if documents != self._chosen_from:
                self._chosen_from, self._choosing = documents, self._choose(corpus, self._query)
        if self._choosing:
            if not any(time.perf_counter() >= until for _ in self._choosing):
                self._choosing = None
        elif time.monotonic() >= self._next_round and (
            self.index.up_to_date or self.index.work(until)
        ):
            self._next_round = time.monotonic() + _REST_SECONDS * (1 + len(corpus) / 1e6)
            self.index.save()
