"""WordNet's relations as directed graphs of synsets, walked for many synsets at once."""

from bisect import bisect_left
from functools import cache
from typing import NamedTuple

import numpy as np

from workbench.lexicon.wordnet import WordNet, split_key
from workbench.model.tags import WORDNET_POS

HYPERNYMS = ("hypernym", "instance hypernym")
HOLONYMS = ("member holonym", "substance holonym", "part holonym")
NOUN, VERB, ADJ, ADV = range(4)


class Graph(NamedTuple):
    """A directed graph in CSR form: synset `n`'s links are `starts[n]` to `starts[n + 1]`."""

    starts: np.ndarray
    sources: np.ndarray
    targets: np.ndarray

    def leaving(self, synsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each link that leaves one of `synsets`: that one's place in them, and the link."""
        firsts = self.starts[synsets]
        sizes = self.starts[synsets + 1] - firsts
        places = np.arange(len(synsets)).repeat(sizes)
        return places, np.arange(len(places)) + (firsts + sizes - sizes.cumsum())[places]


def row_starts(sources: np.ndarray, size: int) -> np.ndarray:
    return sources.searchsorted(np.arange(size + 1)).astype(np.int32)


def graph_of(sources: np.ndarray, targets: np.ndarray, size: int) -> Graph:
    links = np.sort(sources.astype(np.int64) * size + targets)
    links = links[np.diff(links, prepend=-1) != 0]
    sources, targets = (ends.astype(np.int32) for ends in np.divmod(links, size))
    return Graph(row_starts(sources, size), sources, targets)


def links(wordnet: WordNet, *relations: str) -> np.ndarray:
    """A row of sources and one of targets. A pointer between senses links their synsets."""
    lifted = wordnet.sense_synsets[np.stack(wordnet.sense_relations.pairs(*relations))]
    return np.hstack([np.stack(wordnet.synset_relations.pairs(*relations)), lifted])


def both_ways(ends: np.ndarray) -> np.ndarray:
    return np.hstack([ends, ends[::-1]])


@cache
def relation_graph(wordnet: WordNet, *relations: str) -> Graph:
    sources, targets = links(wordnet, *relations)
    return graph_of(sources, targets, len(wordnet.synset_senses))


@cache
def parts_of_speech(wordnet: WordNet) -> np.ndarray:
    """Each synset's: `NOUN`, `VERB`, `ADJ` or `ADV`."""

    def pos_of(synset: int) -> int:
        key = wordnet.sense_keys[wordnet.synset_senses[synset][0]]
        return list(WORDNET_POS).index(split_key(key)[1])

    synsets = range(len(wordnet.synset_senses))
    starts = [bisect_left(synsets, pos, key=pos_of) for pos in range(5)]
    return np.arange(4, dtype=np.int8).repeat(np.diff(starts))


def least(groups: np.ndarray, *values: np.ndarray) -> np.ndarray:
    """The place of each group's least value, by rising group. Later values break ties."""
    order = np.lexsort((*reversed(values), groups))
    return order[np.diff(groups[order], prepend=-1) != 0]


def reach(graph: Graph, costs: np.ndarray) -> tuple[Graph, np.ndarray]:
    """A link from each synset to itself and to all that it leads to, with the least total cost."""
    size = len(graph.starts) - 1
    pairs, totals = np.arange(size) * (size + 1), np.zeros(size)
    fresh, fresh_totals = pairs, totals
    while len(fresh):
        places, onward = graph.leaving(fresh % size)
        fresh = fresh[places] // size * size + graph.targets[onward]
        fresh_totals = fresh_totals[places] + costs[onward]
        best = least(fresh, fresh_totals)
        fresh, fresh_totals = fresh[best], fresh_totals[best]
        at = pairs.searchsorted(fresh)
        new = pairs[at] != fresh
        cheaper = ~new & (fresh_totals < totals[at])
        totals[at[cheaper]] = fresh_totals[cheaper]
        pairs = np.insert(pairs, at[new], fresh[new])
        totals = np.insert(totals, at[new], fresh_totals[new])
        fresh, fresh_totals = fresh[new | cheaper], fresh_totals[new | cheaper]
    return graph_of(pairs // size, pairs % size, size), totals
