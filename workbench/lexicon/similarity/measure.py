"""What every measure offers: scores for one pair of synsets, for many, and for two words."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from workbench.lexicon.similarity.results import ClosestSenses
from workbench.lexicon.wordnet import Sense, WordNet
from workbench.model.tags import WORDNET_POS

Kernel = Callable[[Any, Any], np.ndarray]
"""Scores two equally long arrays or tuples of synset numbers, place by place."""
WordPair = tuple[Sequence[Sense], Sequence[Sense]]


def pairs_by_pos(first: Sequence[Sense], second: Sequence[Sense]) -> list[WordPair]:
    """Two words in each part of speech that both have, or whole if they share none."""
    split = [
        ([s for s in first if s.pos == pos], [s for s in second if s.pos == pos])
        for pos in WORDNET_POS
    ]
    return [pair for pair in split if all(pair)] or [(first, second)]


class Measure:
    """A similarity measure over synsets, vectorised by its kernel."""

    def __init__(self, name: str, wordnet: WordNet, kernel: Kernel) -> None:
        self.name, self.wordnet = name, wordnet
        self._kernel, self._size = kernel, len(wordnet.synset_senses)

    def __call__(self, first: int, second: int) -> float:
        """The score of two synsets, given by number."""
        if not (0 <= first < self._size and 0 <= second < self._size):
            raise IndexError(f"{first} or {second} is not the number of a synset")
        return self._kernel((int(first),), (int(second),)).item()

    def pairs(self, first: ArrayLike, second: ArrayLike) -> np.ndarray:
        """The scores of two arrays of synset numbers, which broadcast as numpy's do."""
        ends = np.broadcast_arrays(self._checked(first), self._checked(second))
        return self._kernel(ends[0].flatten(), ends[1].flatten()).reshape(ends[0].shape)

    def matrix(self, first: ArrayLike, second: ArrayLike) -> np.ndarray:
        """A row for each of the first synsets, and a column for each of the second."""
        return self.pairs(np.reshape(first, (-1, 1)), np.reshape(second, (1, -1)))

    def _checked(self, synsets: ArrayLike) -> np.ndarray:
        # The kernels do not check their indexes.
        numbers = np.asarray(synsets)
        if numbers.size and not 0 <= numbers.min() <= numbers.max() < self._size:
            raise IndexError(f"Synsets are numbered from 0 to {self._size - 1}")
        return numbers.astype(np.int32, copy=False)

    def words(self, first: Sequence[Sense], second: Sequence[Sense]) -> ClosestSenses:
        """The score of two words, each given as one or more senses."""
        return self.word_pairs([(first, second)])[0]

    def word_pairs(self, pairs: Sequence[WordPair]) -> list[ClosestSenses]:
        """Two words score as their best pair of senses.

        The taxonomies' scales differ, so only the first part of speech that both have counts.
        """
        return [self._best(*pairs_by_pos(*pair)[0]) for pair in pairs]

    def _best(self, first: Sequence[Sense], second: Sequence[Sense]) -> ClosestSenses:
        scores = self.matrix([s.synset for s in first], [s.synset for s in second])
        row, column = divmod(int(scores.argmax()), len(second))
        return ClosestSenses(float(scores[row, column]), first[row], second[column])
