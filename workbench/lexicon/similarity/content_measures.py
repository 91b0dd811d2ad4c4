"""The measures of information content: `res`, `jcn` and `lin`."""

from functools import partial
from pathlib import Path

import numpy as np
from numba import njit

from workbench.lexicon.similarity.ancestry import SYNSET_MASK, load_ancestry
from workbench.lexicon.similarity.catalogue import CONTENT_MEASURES
from workbench.lexicon.similarity.graphs import parts_of_speech
from workbench.lexicon.similarity.information_content import INFINITE, file_content, tagged_content
from workbench.lexicon.similarity.measure import Kernel
from workbench.lexicon.similarity.rows import next_common
from workbench.lexicon.wordnet import WordNet

_RES, _JCN, _LIN = range(len(CONTENT_MEASURES))


@njit(cache=True, nogil=True)
def _by_content(
    formula: int,
    starts: np.ndarray,
    keys: np.ndarray,
    content: np.ndarray,
    pos: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
) -> np.ndarray:
    """Functions of two synsets' content, and of the most that any common ancestor has."""
    scores = np.zeros(len(first))
    for n in range(len(first)):
        a, b = first[n], second[n]
        shared, total = 0.0, content[a] + content[b]
        i, j = next_common(keys, starts[a], starts[a + 1], starts[b], starts[b + 1])
        while i >= 0:
            shared = max(shared, content[keys[i] & SYNSET_MASK])
            i, j = next_common(keys, i + 1, starts[a + 1], j + 1, starts[b + 1])
        if formula == _RES:
            scores[n] = shared
        elif formula == _LIN:
            scores[n] = 2 * shared / total if total else a == b
        elif a == b:
            scores[n] = INFINITE
        elif pos[a] == pos[b] and content[a] and content[b]:
            scores[n] = 1 / (total - 2 * shared) if total != 2 * shared else INFINITE
    return scores


def content_kernel(wordnet: WordNet, name: str, counts: Path | None) -> Kernel:
    ancestry = load_ancestry(wordnet)
    content = file_content(wordnet, counts) if counts else tagged_content(wordnet)
    tables = ancestry.starts, ancestry.keys, content, parts_of_speech(wordnet)
    return partial(_by_content, CONTENT_MEASURES.index(name), *tables)
