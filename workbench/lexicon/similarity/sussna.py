"""Sussna's measure: a path of weighted links, which cost less the deeper they are.

Like `path`, it goes up and then down, here by holonyms too, and it may turn on an antonym.
"""

from functools import partial

import numpy as np
from numba import njit

from workbench.data.digests import code_digest
from workbench.lexicon.similarity import graphs
from workbench.lexicon.similarity.ancestry import load_ancestry
from workbench.lexicon.similarity.compiled_tables import compiled_tables
from workbench.lexicon.similarity.measure import Kernel
from workbench.lexicon.similarity.rows import shortest_path_cost
from workbench.lexicon.wordnet import WordNet

_ANTONYM_WEIGHT = 2.5


@njit(cache=True, nogil=True)
def _sussna(
    starts: np.ndarray, keys: np.ndarray, costs: np.ndarray, first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    scores = np.empty(len(first))
    for n in range(len(first)):
        scores[n] = 1 / (1 + shortest_path_cost(starts, keys, costs, first[n], second[n]))
    return scores


def _weighted_links(wordnet: WordNet) -> tuple[graphs.Graph, np.ndarray]:
    """Upward links with their costs. Two antonyms each lead half way, to a node of their own."""
    depths = load_ancestry(wordnet).shortest + 1
    ends, costs = [], []
    for relations in graphs.HYPERNYMS, graphs.HOLONYMS:
        _, lower, upper = graphs.relation_graph(wordnet, *relations)
        weights = 4 - 1 / np.bincount(lower)[lower] - 1 / np.bincount(upper)[upper]
        ends.append(np.stack([lower, upper]))
        costs.append(weights / (2 * np.maximum(depths[lower], depths[upper])))
    antonyms = np.unique(np.sort(graphs.links(wordnet, "antonym"), axis=0), axis=1)
    size = len(depths) + antonyms.shape[1]
    for side in antonyms:
        ends.append(np.stack([side, np.arange(len(depths), size)]))
        costs.append(_ANTONYM_WEIGHT / (2 * depths[antonyms].max(axis=0)))
    (sources, targets), cost = np.hstack(ends), np.concatenate(costs)
    cheapest = graphs.least(sources * size + targets, cost)
    return graphs.graph_of(sources, targets, size), cost[cheapest]


def sussna_kernel(wordnet: WordNet) -> Kernel:
    def make() -> tuple[np.ndarray, ...]:
        rows, costs = graphs.reach(*_weighted_links(wordnet))
        return rows.starts, rows.targets, costs

    code = code_digest(__file__, "graphs", "ancestry")
    return partial(_sussna, *compiled_tables("wordnet-3.0-sussna", wordnet, code, make))
