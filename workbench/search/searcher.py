"""Searching for a command or a script, which can wait for the analysis that a query needs."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing

import numpy as np

from workbench.analysis.jobs import Settings
from workbench.editing.project import Project
from workbench.editing.suggestions.sentences import analysing
from workbench.editing.suggestions.states import StateBuilder
from workbench.execution.fingerprint import language_data, refuse_if_edited
from workbench.model.progress import Progress, silent
from workbench.model.steps import finished
from workbench.search.candidates import candidates
from workbench.search.engine import no_matches, parse_query, search, search_blocks
from workbench.search.index.adaptation import exemplar_sentences
from workbench.search.index.corpus import Corpus
from workbench.search.index.corpus_index import CorpusIndex
from workbench.search.index.tables import COMPLETE, WITHOUT_LINKS, Mask
from workbench.search.matches import Matches
from workbench.search.query.syntax import ParsedQuery, level_needed

_PATIENCE = 10
"""Analysis goes on this many times as long as it last took to index and search what was new."""


class Searcher:
    """Searches a project that nobody edits meanwhile, such as a snapshot. Close it after use."""

    def __init__(
        self,
        project: Project,
        settings: Settings,
        processes: int | None = 1,
        progress: Progress = silent,
    ) -> None:
        refuse_if_edited(language_data())
        self.project, self._processes, self._progress = project, processes, progress
        self.states = StateBuilder(project, settings)
        self.index = CorpusIndex(self.states)

    def close(self) -> None:
        self.index.close()
        self.states.close()

    def _analysing(self, corpus: Corpus, wanted: Mask, links: bool) -> Iterator[int]:
        """Analyse whole passages, in order. Gives the number of each one's last sentence."""
        analyses, level = self.states.analyses, COMPLETE if links else WITHOUT_LINKS
        ids = corpus.ids[wanted & (corpus.levels < level)].tolist()
        passages = dict.fromkeys(s for id_ in ids for s in analyses.neighbours(id_))
        decided = self.project.decision_counts()
        work = {s: self.project.decisions(s) if s in decided else () for s in passages}
        with closing(analysing(analyses, work, links, self._processes, self._progress)) as done:
            for some in done:
                yield int(corpus.numbers_of(some[-1:])[0])

    def analysed(self, within: Mask | None = None, links: bool = False) -> Corpus:
        """The corpus, with all its sentences analysed, or at least those `within`."""
        corpus = self.index.current()
        wanted = (
            np.ones(len(corpus.ids), bool)
            if within is None
            else within | exemplar_sentences(corpus)
        )
        deque(self._analysing(corpus, wanted, links), 0)
        return self.index.current()

    def _wanted(self, query: ParsedQuery, within: Mask | None) -> Mask:
        """The sentences to search. Only where some are unanalysed is it worth choosing."""
        corpus = self.index.current()
        wanted = np.ones(len(corpus.ids), bool) if within is None else within
        if (corpus.levels[wanted] < max(level_needed(query), WITHOUT_LINKS)).any():
            return wanted & finished(candidates(corpus, query))
        return wanted

    def matches(self, query: ParsedQuery | str, within: Mask | None = None) -> Matches:
        """All of them, in one state. Only the passages that may hold one are analysed."""
        query = parse_query(query) if isinstance(query, str) else query
        wanted = self._wanted(query, within)
        return search(self.analysed(wanted, level_needed(query) == COMPLETE), query, wanted)

    def stream(self, query: ParsedQuery | str, within: Mask | None = None) -> Iterator[Matches]:
        """The same matches, in order, in one part or more, as their passages are analysed."""
        query = parse_query(query) if isinstance(query, str) else query
        wanted = self._wanted(query, within).copy()
        corpus = self.analysed(np.zeros_like(wanted))
        numbers, due = np.arange(len(wanted)), 0.0
        for last in self._analysing(corpus, wanted, level_needed(query) == COMPLETE):
            if (started := time.monotonic()) >= due:
                ready = wanted & (numbers <= last)
                wanted &= ~ready
                found = search(self.index.current(), query, ready)
                due = started + _PATIENCE * (time.monotonic() - started)
                yield found
        yield from search_blocks(self.index.current(), query, wanted)
        yield no_matches(self.index.corpus, query)
