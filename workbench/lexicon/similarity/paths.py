"""The measures that count hypernym links: `path`, `edge`, `lch` and `wup`.

As in NLTK, a made-up root stands above everything unless both synsets are nouns.
"""

from functools import cache, partial

import numpy as np
from numba import njit

from workbench.lexicon.similarity.ancestry import SYNSET_BITS, SYNSET_MASK, load_ancestry
from workbench.lexicon.similarity.graphs import NOUN, parts_of_speech
from workbench.lexicon.similarity.measure import Kernel
from workbench.lexicon.similarity.rows import next_common, shortest_path_cost
from workbench.lexicon.wordnet import WordNet

_FORMULAS = ("links", "path", "edge", "lch")
_LINKS, _PATH, _EDGE, _LCH = range(len(_FORMULAS))


@njit(cache=True, nogil=True)
def _by_length(
    formula: int,
    starts: np.ndarray,
    keys: np.ndarray,
    steps: np.ndarray,
    to_root: np.ndarray,
    pos: np.ndarray,
    depths: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
) -> np.ndarray:
    """Functions of the fewest links from one synset up to a common ancestor and down again."""
    scores = np.zeros(len(first))
    for n in range(len(first)):
        a, b = first[n], second[n]
        links = shortest_path_cost(starts, keys, steps, a, b)
        if pos[a] != NOUN or pos[b] != NOUN:
            links = min(links, to_root[a] + to_root[b])
        if formula == _LINKS:
            scores[n] = links
        elif formula == _PATH:
            scores[n] = 1 / (links + 1)
        elif pos[a] == pos[b]:
            most = 2 * depths[pos[a]]
            scores[n] = most - links if formula == _EDGE else -np.log((links + 1) / most)
    return scores


@njit(cache=True, nogil=True)
def _wu_palmer(
    starts: np.ndarray,
    keys: np.ndarray,
    links: np.ndarray,
    ranks: np.ndarray,
    longest: np.ndarray,
    to_root: np.ndarray,
    pos: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
) -> np.ndarray:
    """`2 d / (2 d + links1 + links2)`, where `d` is the longest depth of NLTK's subsumer.

    That is the common ancestor of highest rank, but the first synset wins a tie in shortest depth.
    """
    scores = np.empty(len(first))
    for n in range(len(first)):
        a, b = first[n], second[n]
        best = -1 if pos[a] == NOUN and pos[b] == NOUN else SYNSET_MASK - 1
        depth, apart = 1, to_root[a] + to_root[b]
        i, j = next_common(keys, starts[a], starts[a + 1], starts[b], starts[b + 1])
        while i >= 0:
            subsumer = keys[i] & SYNSET_MASK
            rank = ranks[subsumer] | (SYNSET_MASK if subsumer == a else 0)
            if rank > best:
                best, depth, apart = rank, longest[subsumer] + 1, links[i] + links[j]
            i, j = next_common(keys, i + 1, starts[a + 1], j + 1, starts[b + 1])
        scores[n] = 2 * depth / (2 * depth + apart)
    return scores


@cache
def _to_root(wordnet: WordNet) -> np.ndarray:
    """The links from each synset to the made-up root, which is above its farthest ancestor."""
    ancestry = load_ancestry(wordnet)
    return np.maximum.reduceat(ancestry.steps, ancestry.starts[:-1]) + 1


def length_kernel(wordnet: WordNet, name: str) -> Kernel:
    """For `path`, `edge` or `lch`, or with `links` the length of the path itself."""
    ancestry, pos = load_ancestry(wordnet), parts_of_speech(wordnet)
    depths = np.array(
        [int(ancestry.longest[pos == p].max(initial=0)) + (p != NOUN) for p in range(4)]
    )
    rows = ancestry.starts, ancestry.keys, ancestry.steps
    return partial(_by_length, _FORMULAS.index(name), *rows, _to_root(wordnet), pos, depths)


def wu_palmer_kernel(wordnet: WordNet) -> Kernel:
    ancestry = load_ancestry(wordnet)
    # With several parents, the shortest way to an ancestor can be over the top and down again.
    links, rows = ancestry.steps.copy(), ancestry.graph()
    forked = np.flatnonzero((ancestry.shortest != ancestry.longest)[rows.sources])
    ends = rows.sources[forked].astype(np.int32), rows.targets[forked]
    links[forked] = length_kernel(wordnet, "links")(*ends)
    ranks = ancestry.shortest.astype(np.int32) << SYNSET_BITS | len(ancestry.names) - ancestry.names
    tables = links, ranks, ancestry.longest, _to_root(wordnet), parts_of_speech(wordnet)
    return partial(_wu_palmer, ancestry.starts, ancestry.keys, *tables)
