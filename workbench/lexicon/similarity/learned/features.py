"""The default measure's input features, for a pair of senses or of words.

A pair of senses has four features that whole words have too: the cosines of their vectors and of
their wording, their opposition through neighbours, and direct antonymy. Nine more come from the
taxonomy. Then come the first four again, for the two words, and last how rare the senses are.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy import sparse

from workbench.lexicon.similarity import graphs
from workbench.lexicon.similarity.ancestry import load_ancestry
from workbench.lexicon.similarity.information_content import tagged_content
from workbench.lexicon.similarity.learned.synset_features import (
    ALIKE,
    linked,
    load_synset_features,
    matrix_of,
    unit,
)
from workbench.lexicon.similarity.measure import WordPair
from workbench.lexicon.similarity.words import sense_shares
from workbench.lexicon.wordnet import WordNet
from workbench.model.progress import Progress

_EVENING = 0.7
"""The power of its share that a sense counts for in its word's profile."""

Rows: TypeAlias = np.ndarray | sparse.csr_array


class SensePairs(NamedTuple):
    """Every pair of senses of some pairs of words, row by row of each word pair's grid."""

    features: np.ndarray
    owners: np.ndarray
    """Each one's word pair."""
    starts: np.ndarray
    """Each word pair's first."""


def _products(left: Rows, right: Rows, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The dot product of `left[first[n]]` and `right[second[n]]`, for each `n`."""
    (rows, i), (columns, j) = (np.unique(ends, return_inverse=True) for ends in (first, second))
    if len(rows) * len(columns) > 8 * len(first):
        return (left[first] * right[second]).sum(axis=1)
    grid = left[rows] @ right[columns].T
    return (grid.toarray() if isinstance(grid, sparse.sparray) else grid)[i, j]


class PairFeatureExtractor:
    """Computes the default measure's features for pairs of senses or of words."""

    def __init__(self, wordnet: WordNet, progress: Progress) -> None:
        self._wordnet, self._tables = wordnet, load_synset_features(wordnet, progress)
        self._content = tagged_content(wordnet) / 10
        self._antonyms, self._alike = linked(wordnet, "antonym"), linked(wordnet, *ALIKE)
        self._parts = linked(wordnet, *graphs.HOLONYMS, "entailment", "cause")
        self._ancestors = matrix_of(load_ancestry(wordnet).graph())

    def _profiles(self, synsets: np.ndarray) -> list[Rows]:
        vectors, kin, words, poles = self._tables
        return [
            unit(vectors[synsets].astype(np.float32)),
            unit(kin[synsets] @ words),
            poles[synsets],
        ]

    def _compare(self, profiles: list[Rows], first: np.ndarray, second: np.ndarray) -> np.ndarray:
        vectors, words, poles = profiles
        opposition = _products(poles @ self._antonyms, poles, first, second)
        wording = _products(words, words, first, second)
        return np.stack([_products(vectors, vectors, first, second), wording**0.5, opposition**0.5])

    def _lin(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Lin's measure. Its own kernel needs numba, which takes most of a second to start."""
        common = self._ancestors[a] * self._ancestors[b]
        shared, total = np.zeros(len(a)), self._content[a] + self._content[b]
        rows = np.arange(len(a)).repeat(np.diff(common.indptr))
        np.maximum.at(shared, rows, self._content[common.indices])
        return np.divide(2 * shared, total, out=(a == b).astype(float), where=total > 0)

    def _of_senses(self, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[Rows]]:
        """The senses' own features, then the distinct synsets and their profiles."""
        synsets, places = np.unique(np.append(a, b), return_inverse=True)
        profiles = self._profiles(synsets)
        pos, content = graphs.parts_of_speech(self._wordnet), self._content
        features = [
            *self._compare(profiles, *np.split(places, 2)),
            self._antonyms[a, b],
            a == b,
            self._ancestors[a, b] + self._ancestors[b, a] > 0,
            self._alike[a, b],
            self._parts[a, b],
            self._lin(a, b),
            np.minimum(content[a], content[b]),
            abs(content[a] - content[b]),
            np.mean([pos[a] == graphs.VERB, pos[b] == graphs.VERB], axis=0),
            np.mean([pos[a] > graphs.VERB, pos[b] > graphs.VERB], axis=0),
        ]
        return np.array(features, np.float32), synsets, profiles

    def wording(self, synsets: np.ndarray) -> np.ndarray:
        """That one feature, for every two of the synsets."""
        words = self._profiles(synsets)[1]
        return sparse.csr_array(words @ words.T).toarray() ** 0.5

    def of_senses(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """A row of features for each pair of synsets, taken as words that have no other sense."""
        features = self._of_senses(first, second)[0]
        return np.vstack([features, features[:4], np.zeros_like(features[0])]).T

    def of_words(self, pairs: Sequence[WordPair]) -> SensePairs:
        words = [word for pair in pairs for word in pair]
        sizes = np.array([len(word) for word in words])
        ends = np.append(0, sizes.cumsum())
        meant = np.array([sense.synset for word in words for sense in word])
        shares = np.concatenate([sense_shares(word) for word in words])

        grids = sizes[::2] * sizes[1::2]
        owners, starts = np.arange(len(pairs)).repeat(grids), grids.cumsum() - grids
        i, j = np.divmod(np.arange(len(owners)) - starts[owners], sizes[1::2][owners])
        i, j = i + ends[:-1:2][owners], j + ends[1::2][owners]
        features, synsets, profiles = self._of_senses(meant[i], meant[j])

        blend = unit(sparse.csr_array((shares**_EVENING, synsets.searchsorted(meant), ends)))
        vectors, wording, poles = (blend @ rows for rows in profiles)
        left = np.arange(0, len(words), 2)
        whole = self._compare([unit(vectors), unit(wording), poles], left, left + 1)
        probabilities = shares[i] * shares[j]
        antonyms = np.maximum.reduceat(features[3] * probabilities**0.25, starts)
        rows = [features, whole[:, owners], antonyms[owners], -np.log(probabilities) / 5]
        return SensePairs(np.vstack(rows, dtype=np.float32).T, owners, starts)
