"""What a query finds: arrays of positions in one state of the corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Column, Numbers

CONTEXT = 12
"""Tokens on either side of a line."""


def _mixed(state: Column) -> Column:
    """SplitMix64's output function. Saved samples depend on it, so it must never change."""
    state = state + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        state = (state ^ (state >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray(state ^ (state >> np.uint64(31)))


@dataclass(frozen=True, slots=True, eq=False)
class Matches:
    """A query's matches. Each array has a position for each, and a search gives them in order."""

    corpus: Corpus
    starts: Numbers
    stops: Numbers
    """Just past each one's last token."""
    targets: Numbers
    """The matched word, whose attributes are counted: the one marked with @, or else the first.
    Of a Grew pattern, the first node."""
    nodes: Mapping[str, Numbers] = field(default_factory=dict)
    """A Grew pattern's nodes, by name."""

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, rows: Column | slice) -> "Matches":
        """Some of them, or all in another order."""
        nodes = {name: positions[rows] for name, positions in self.nodes.items()}
        return Matches(self.corpus, self.starts[rows], self.stops[rows], self.targets[rows], nodes)

    @classmethod
    def joined(cls, corpus: Corpus, parts: Sequence["Matches"]) -> "Matches":
        def whole(columns: list[Numbers]) -> Numbers:
            return np.concatenate([np.zeros(0, np.int64), *columns])

        return cls(
            corpus,
            whole([part.starts for part in parts]),
            whole([part.stops for part in parts]),
            whole([part.targets for part in parts]),
            {
                name: whole([p.nodes[name] for p in parts])
                for some in parts[:1]
                for name in some.nodes
            },
        )

    @property
    def sentences(self) -> Numbers:
        """The numbers of their sentences. `corpus.ids` has the ids."""
        return self.corpus.sentence_of(self.targets)

    @property
    def _places(self) -> list[Numbers]:
        return [self.targets, self.starts, self.stops, *self.nodes.values()]

    def same_as(self, other: "Matches") -> bool:
        return np.array_equal(self._places, other._places)

    def random_numbers(self, seed: int) -> Column:
        """Each one's permanent random number: a hash of the seed and its place."""
        corpus, sentences = self.corpus, self.sentences
        state = _mixed(np.full(len(self), seed % 2**64, np.uint64))
        for part in (
            corpus.ids[sentences],
            *(at - corpus.starts[sentences] for at in self._places),
        ):
            state = _mixed(state ^ part.astype(np.uint64))
        return state

    def sample(self, size: int, seed: int = 0) -> "Matches":
        """A simple random sample, in order. With one seed, a larger sample holds a smaller."""
        return self[np.sort(np.argsort(self.random_numbers(seed))[:size])]

    def kwic_columns(self) -> tuple[list[str], list[str], list[str]]:
        """The text left of each match, its own and that to its right, within its document."""
        corpus = self.corpus
        documents, edges = corpus.document_of(self.starts), corpus.starts[corpus.document_starts]
        lefts = np.maximum(self.starts - CONTEXT, edges[documents]).tolist()
        rights = np.minimum(self.stops + CONTEXT, edges[documents + 1]).tolist()
        starts, stops = self.starts.tolist(), self.stops.tolist()
        return (
            list(map(corpus.text, lefts, starts)),
            list(map(corpus.text, starts, stops)),
            list(map(corpus.text, stops, rights)),
        )
