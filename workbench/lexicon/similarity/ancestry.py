"""The transitive closure of hypernymy, so that common ancestors are a merge of two short rows."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from workbench.data.digests import code_digest
from workbench.lexicon.similarity.compiled_tables import compiled_tables
from workbench.lexicon.similarity.graphs import HYPERNYMS, Graph, least, relation_graph, row_starts
from workbench.lexicon.wordnet import WordNet

SYNSET_BITS = 17
SYNSET_MASK = (1 << SYNSET_BITS) - 1


class AncestorTable(NamedTuple):
    """Each synset's ancestors, in CSR form. A row runs upwards from the synset itself."""

    starts: np.ndarray
    keys: np.ndarray
    """By entry, as are the next two. They rise along a row, and their low bits are the ancestor."""
    steps: np.ndarray
    """The fewest links up to the ancestor."""
    above: np.ndarray
    """A bit for each place in the row that holds an ancestor of this ancestor."""
    shortest: np.ndarray
    """By synset, as are the next two. The fewest links up to a root."""
    longest: np.ndarray
    """The most links up to a root."""
    names: np.ndarray
    """The rank of the synset's name in NLTK (`dog.n.01`), by which NLTK breaks ties."""

    def of(self, synset: int) -> np.ndarray:
        """A synset and all its ancestors."""
        return self.keys[self.starts[synset] : self.starts[synset + 1]] & SYNSET_MASK

    def graph(self) -> Graph:
        sources = np.arange(len(self.names)).repeat(np.diff(self.starts))
        return Graph(self.starts, sources, self.keys & SYNSET_MASK)


def climbs(parents: Graph) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """All upward paths of one link, then of two, and so on.

    Each is the place of the shorter path that it extends, its start and its end.
    """
    sources = ends = np.arange(len(parents.starts) - 1)
    while True:
        places, onward = parents.leaving(ends)
        if not len(places):
            return
        sources, ends = sources[places], parents.targets[onward]
        yield places, sources, ends


def _name_ranks(wordnet: WordNet) -> np.ndarray:
    firsts = wordnet.synset_senses.values[wordnet.synset_senses.starts[:-1]]
    names = [
        f"{wordnet.sense_keys[sense].partition('%')[0]}.n.{number:02}"
        for sense, number in zip(firsts.tolist(), wordnet.sense_numbers[firsts], strict=True)
    ]
    return np.argsort(sorted(range(len(names)), key=names.__getitem__))


def _above(rows: Graph, entries: np.ndarray, keys: np.ndarray) -> np.ndarray:
    places, higher = rows.leaving(rows.targets)
    found = entries.searchsorted(rows.sources[places] << 32 | keys[higher])
    bits = np.where(found == places, 0, 1 << (found - rows.starts[rows.sources[places]]))
    return np.bitwise_or.reduceat(bits, row_starts(places, len(entries))[:-1])


def _build(wordnet: WordNet) -> AncestorTable:
    parents = relation_graph(wordnet, *HYPERNYMS)
    size = len(wordnet.synset_senses)
    synsets, longest = np.arange(size), np.zeros(size, np.int32)
    levels = [np.stack([synsets, synsets, np.zeros_like(synsets)])]
    for length, (_, sources, ends) in enumerate(climbs(parents), 1):
        longest[sources] = length
        levels.append(np.stack([sources, ends, np.full_like(sources, length)]))
    sources, ends, steps = np.hstack(levels)
    keys = (longest.max() - longest[ends]) << SYNSET_BITS | ends
    best = least(sources << 32 | keys, steps)
    sources, ends, steps, keys = sources[best], ends[best], steps[best], keys[best]
    starts = row_starts(sources, size)
    return AncestorTable(
        starts,
        keys.astype(np.int32),
        steps.astype(np.int8),
        _above(Graph(starts, sources, ends), sources << 32 | keys, keys),
        np.minimum.reduceat(np.where(longest[ends] == 0, steps, size), starts[:-1]).astype(np.int8),
        longest.astype(np.int8),
        _name_ranks(wordnet).astype(np.int32),
    )


@cache
def load_ancestry(wordnet: WordNet) -> AncestorTable:
    code, make = code_digest(__file__, "graphs"), partial(_build, wordnet)
    return AncestorTable(*compiled_tables("wordnet-3.0-ancestry", wordnet, code, make))
