"""A search in a window, which goes on finding lines as their sentences are analysed."""

from collections.abc import Iterator

import numpy as np

from workbench.search.candidates import candidates
from workbench.search.index.tables import PENDING, Mask
from workbench.search.matches import Matches
from workbench.search.query.syntax import ParsedQuery, level_needed
from workbench.search.subcorpora import scope_of
from workbench.session.session import Session


class LiveSearch:
    """Gives each match once. Start another if a document that it has searched changes."""

    def __init__(self, session: Session, query: ParsedQuery) -> None:
        self._session, self._query = session, query
        self._unsearched: Mask = np.zeros(0, bool)
        self._possible: Mask = np.zeros(0, bool)

    @property
    def waiting(self) -> int:
        """How many sentences could match, but are not analysed far enough to tell."""
        return int((self._unsearched & self._possible).sum())

    def new_matches(self) -> Iterator[Matches | None]:
        """Those in sentences that no earlier round could search. None is a pause."""
        index, corpus = self._session.index, None
        for block in self._session.concordance().matches(self._query):
            if block is not None:
                corpus = block.corpus
                block = block[self._padded(self._unsearched, len(corpus.ids))[block.sentences]]
            yield block
        corpus = index.corpus if corpus is None else corpus
        lacking = (corpus.levels < level_needed(self._query)) & (corpus.levels != PENDING)
        if (scope := scope_of(index.states.project).mask(corpus)) is not None:
            lacking &= scope
        unsearched = self._padded(self._unsearched, len(lacking)) & lacking
        if len(self._possible) != len(unsearched):
            some = unsearched.any()
            self._possible = (yield from candidates(corpus, self._query)) if some else unsearched
        self._unsearched = unsearched

    @staticmethod
    def _padded(mask: Mask, size: int) -> Mask:
        """New documents come last."""
        return np.pad(mask, (0, size - len(mask)), constant_values=True)
