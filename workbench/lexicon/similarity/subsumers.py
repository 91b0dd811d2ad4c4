"""The taxonomy that the shape-based measures see, and two synsets' most informative subsumer."""

from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from workbench.data.digests import code_digest
from workbench.lexicon.similarity.ancestry import SYNSET_MASK, climbs, load_ancestry
from workbench.lexicon.similarity.catalogue import STANDARD, MeasureOptions, Taxonomy
from workbench.lexicon.similarity.compiled_tables import compiled_tables
from workbench.lexicon.similarity.graphs import HYPERNYMS, least, relation_graph
from workbench.lexicon.similarity.measure import Measure
from workbench.lexicon.similarity.rows import next_common
from workbench.lexicon.similarity.words import sense_entries
from workbench.lexicon.wordnet import WordNet

_TOP_NODES = ("entity%1:03:00::", "physical_entity%1:03:00::", "abstraction%1:03:00::")
REMOVED, SKIPPED, KEPT = range(3)
"""A skipped synset counts only where it is one of the two that are compared."""


class ShapeTaxonomy(NamedTuple):
    """The ancestor table with the depths and shapes that `sbsm1` to `sbsm9` read."""

    starts: np.ndarray
    """The ancestry's, as are the next two."""
    keys: np.ndarray
    above: np.ndarray
    steps: np.ndarray
    """By entry, as is the next: of the shortest path up to the ancestor, over kept synsets."""
    shapes: np.ndarray
    roles: np.ndarray
    """By synset, as are the next two."""
    depths: np.ndarray
    root_shapes: np.ndarray


@cache
def branching(wordnet: WordNet) -> np.ndarray:
    """How many direct hyponyms and instances each synset has."""
    children = relation_graph(wordnet, *HYPERNYMS).targets
    return np.bincount(children, minlength=len(wordnet.synset_senses))


def _is_layman(wordnet: WordNet) -> np.ndarray:
    """Whether a synset's words have, on average, more than one sense."""
    entries = sense_entries(wordnet)
    return np.bincount(wordnet.sense_synsets, np.bincount(entries)[entries] > 1) > 0


def _roles(wordnet: WordNet, taxonomy: Taxonomy, top_nodes: bool) -> np.ndarray:
    roles = np.full(len(wordnet.synset_senses), KEPT, np.int8)
    if taxonomy != "full":
        roles[~_is_layman(wordnet)] = SKIPPED
    for key in () if top_nodes else _TOP_NODES:
        roles[[sense.synset for sense in wordnet.look_up(key)]] = REMOVED
    return roles


def _path_shapes(wordnet: WordNet, kept: np.ndarray, flat: bool, additive: bool) -> np.ndarray:
    """The steps and the shape of each entry of the ancestry.

    A step runs from one kept synset to the next. Its factor is the branching of the lower one's
    own parent, or when flattened the sum for all the synsets that it climbs to.
    """
    size, branches, ancestry = len(kept), branching(wordnet), load_ancestry(wordnet)
    own = ancestry.keys[ancestry.starts[:-1]]
    steps, shapes, begun = np.zeros(size), np.ones(size), np.zeros(size)
    entries, values = [np.arange(size) << 32 | own], [np.stack([steps, shapes])]
    for places, sources, ends in climbs(relation_graph(wordnet, *HYPERNYMS)):
        steps, shapes, begun = steps[places], shapes[places], begun[places]
        factors = begun + branches[ends] * (flat | (begun == 0))
        arrived = np.stack([steps + 1, shapes + factors if additive else shapes * factors])
        entries.append(sources << 32 | own[ends])
        values.append(arrived)
        steps, shapes = np.where(kept[ends], arrived, [steps, shapes])
        begun = factors * ~kept[ends]
    found = np.hstack(values)
    return found[:, least(np.concatenate(entries), *found)]


def _shape_tables(
    wordnet: WordNet, taxonomy: Taxonomy, additive: bool, top_nodes: bool
) -> tuple[np.ndarray, ...]:
    roles = _roles(wordnet, taxonomy, top_nodes)
    rows, kept = load_ancestry(wordnet).graph(), roles == KEPT
    steps, shapes = _path_shapes(wordnet, kept, taxonomy == "flattened", additive)
    is_root = np.bincount(rows.sources, kept[rows.targets] & (steps > 0)) == 0
    tops = np.flatnonzero(is_root[rows.targets] & (kept[rows.targets] | (steps == 0)))
    tops = tops[least(rows.sources[tops], steps[tops], shapes[tops])]
    return steps.astype(np.int8), shapes, roles, steps[tops] + 1, shapes[tops]


@cache
def _shapes(wordnet: WordNet, taxonomy: Taxonomy, additive: bool, top_nodes: bool) -> ShapeTaxonomy:
    kind = f"shapes-{taxonomy}{'-additive' * additive}{'-top-nodes' * top_nodes}"
    code = code_digest(__file__, "ancestry", "graphs", "words")
    make = partial(_shape_tables, wordnet, taxonomy, additive, top_nodes)
    ancestry, tables = load_ancestry(wordnet), compiled_tables(kind, wordnet, code, make)
    return ShapeTaxonomy(ancestry.starts, ancestry.keys, ancestry.above, *tables)


def load_shapes(wordnet: WordNet, options: MeasureOptions) -> ShapeTaxonomy:
    return _shapes(wordnet, options.taxonomy, options.additive, options.top_nodes)


@njit(inline="always")
def subsumer_entries(taxonomy: ShapeTaxonomy, a: int, b: int) -> tuple[int, int]:
    """The MIS's entry in each row, or -1 twice.

    It is the deepest of the lowest common ancestors, and on a tie the nearest.
    """
    starts, keys, above, steps, _, roles, depths, _ = taxonomy
    best, best_i, best_j, covered = -1.0, -1, -1, 0
    i, j = next_common(keys, starts[a], starts[a + 1], starts[b], starts[b + 1])
    while i >= 0:
        if not covered >> (i - starts[a]) & 1:
            ancestor = keys[i] & SYNSET_MASK
            if roles[ancestor] + (ancestor == a) + (ancestor == b) >= KEPT:
                covered |= above[i]
                merit = 64 * depths[ancestor] - steps[i] - steps[j]
                if merit > best:
                    best, best_i, best_j = merit, i, j
        i, j = next_common(keys, i + 1, starts[a + 1], j + 1, starts[b + 1])
    return best_i, best_j


@njit(cache=True, nogil=True)
def _subsumers(taxonomy: ShapeTaxonomy, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    found = np.empty(len(first), np.int32)
    for n in range(len(first)):
        entry, _ = subsumer_entries(taxonomy, first[n], second[n])
        found[n] = taxonomy.keys[entry] & SYNSET_MASK if entry >= 0 else -1
    return found


def subsumers(
    wordnet: WordNet, first: ArrayLike, second: ArrayLike, options: MeasureOptions = STANDARD
) -> np.ndarray:
    """The MIS of each pair of synsets, or -1. The arrays broadcast."""
    kernel = partial(_subsumers, load_shapes(wordnet, options))
    return Measure("subsumer", wordnet, kernel).pairs(first, second)
