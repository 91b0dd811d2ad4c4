"""Any number of concordance lines, in an order. Only those that are looked at are read."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from workbench.analysis.learning import unit_vectors
from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Numbers
from workbench.search.lines import ConcordanceLine
from workbench.search.matches import Matches

Order = Literal["corpus", "left", "right", "sense", "confidence", "likeness"]

_STEP = 50
_SORTED_TOKENS = 4
"""Of a context."""


def _ranks(corpus: Corpus, attribute: str, positions: Numbers) -> Numbers:
    """Each one's place in the alphabet, from 1. Those with no value come last."""
    codes, values = corpus.codes(attribute, positions)
    ranks = np.zeros(len(values), np.int64)
    ranks[sorted(range(len(values)), key=lambda code: (not values[code], values[code]))] = range(
        len(values)
    )
    return ranks[codes] + 1


def _context_keys(matches: Matches, left: bool) -> Iterator[Numbers]:
    corpus, documents = matches.corpus, matches.corpus.document_of(matches.starts)
    edges = corpus.starts[corpus.document_starts]
    for step in range(_SORTED_TOKENS):
        at = matches.starts - 1 - step if left else matches.stops + step
        inside = (at >= edges[documents]) & (at < edges[documents + 1])
        yield _ranks(corpus, "lc", np.where(inside, at, 0)) * inside


def in_order(matches: Matches, order: Order) -> Generator[None, None, Matches]:
    """Ties keep the corpus's order. By confidence the least sure come first, and decided last."""
    corpus, at, keys = matches.corpus, matches.targets, list[Any]()
    if order in ("left", "right"):
        for key in _context_keys(matches, order == "left"):
            keys.append(key)
            yield
    elif order in ("sense", "confidence") and len(matches):
        p = np.zeros(len(at))
        for first in range(0, len(at), 20_000):
            p[first : first + 20_000] = corpus.probabilities(at[first : first + 20_000]).confidence
            yield
        p[corpus.is_decided(at) | (p == 0)] = 2
        keys = [_ranks(corpus, "sense_name", at), -p] if order == "sense" else [p]
    return matches[np.lexsort([matches.stops, matches.starts, *keys[::-1]])]


class LineList(Sequence[ConcordanceLine]):
    """The lines of some matches, as they stand now. A row keeps its place when more are added."""

    def __init__(self, matches: Matches, read: Callable[[Matches], list[ConcordanceLine]]) -> None:
        self.matches, self._read = matches, read
        self.known: dict[int, ConcordanceLine] = {}
        """The rows that have been read. Drop one to have it read again."""

    def __len__(self) -> int:
        return len(self.matches)

    def __getitem__(self, row: Any) -> Any:
        """It reads the rows round about too, as a screen shows many."""
        if (row := range(len(self))[row]) not in self.known:
            self.at(range(max(row - _STEP // 2, 0), min(row + _STEP // 2, len(self))))
        return self.known[row]

    def at(self, rows: Collection[int]) -> list[ConcordanceLine]:
        if unread := [row for row in rows if row not in self.known]:
            self.known.update(zip(unread, self._read(self.matches[np.array(unread)]), strict=True))
        return [self.known[row] for row in rows]

    def reading(self, rows: Sequence[int]) -> Iterator[int]:
        """Read many, a few at a time. Gives how many are done."""
        for first in range(0, len(rows), _STEP):
            self.at(rows[first : first + _STEP])
            yield first

    def extend(self, more: Matches) -> None:
        """They may be of a later state of the corpus, in which no token has moved."""
        self.matches = Matches.joined(more.corpus, [self.matches, more])

    def rows_in(self, sentences: Iterable[int]) -> list[int]:
        ids = self.matches.corpus.ids[self.matches.sentences]
        return [int(row) for row in np.flatnonzero(np.isin(ids, list(sentences)))]

    def sorting(self, corpus: Corpus, order: Order, like: int = 0) -> Generator[Any, None, Matches]:
        """By the tags of `corpus`, the latest state. `like` is the row for an order by likeness."""
        matches = replace(self.matches, corpus=corpus)
        if order != "likeness" or not len(self):
            return (yield from in_order(matches, order))
        yield from self.reading(range(len(matches)))
        lines = self.at(range(len(matches)))
        vectors = unit_vectors([line.target.vector if line.target else b"" for line in lines])
        return matches[np.argsort(-vectors @ vectors[like], kind="stable")]
