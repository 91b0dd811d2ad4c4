"""Tagged words with their vectors and candidate senses, in flat arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.lexicon.wordnet import WordNet, split_key
from workbench.training.semcor import TaggedSentence

_PAIRS_AT_ONCE = 4096


@dataclass(frozen=True)
class TaggedVectors:
    """Uses of ambiguous words. A *pair* is a use and one of its word's senses."""

    vectors: np.ndarray
    weights: np.ndarray
    sizes: np.ndarray
    """How many senses each use has."""
    ordinals: np.ndarray
    """By pair, as is the next."""
    right: np.ndarray

    @cached_property
    def starts(self) -> np.ndarray:
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def owners(self) -> np.ndarray:
        return np.arange(len(self.sizes)).repeat(self.sizes)

    def dots(self, words: np.ndarray, senses: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Each pair's product of its use's row of `words` and its own row of `senses`."""
        some = (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(rows), _PAIRS_AT_ONCE))
        return np.concatenate([np.vecdot(words[self.owners[s]], senses[rows[s]]) for s in some])

    def normalised(self, odds: np.ndarray) -> np.ndarray:
        return odds / (np.add.reduceat(odds, self.starts) + 1e-30)[self.owners]

    def softmax(self, scores: np.ndarray) -> np.ndarray:
        highest = np.maximum.reduceat(scores, self.starts)
        return self.normalised(np.exp(scores - highest[self.owners]))

    def log_loss(self, scores: np.ndarray) -> float:
        """Any of a use's right senses will do."""
        right = np.add.reduceat(self.softmax(scores) * self.right, self.starts)
        return float(-np.log(right + 1e-9).mean())


def tagged_vectors(
    encoded: Iterable[tuple[TaggedSentence, np.ndarray, float]], wordnet: WordNet
) -> TaggedVectors:
    """From each sentence with its word vectors and the weight of its tags."""
    vectors, weights, senses, right = [], [], [], list[bool]()
    for sentence, words, weight in encoded:
        for tag in sentence.tags:
            entry = split_key(tag.keys[0])
            found = [key in tag.keys for key in wordnet.keys(*entry)]
            if len(found) > 1 and any(found):
                vectors.append(words[tag.start : tag.stop].mean(axis=0, dtype=np.float32))
                weights.append(weight)
                senses.append(wordnet.ordinals(*entry))
                right += found
    sizes = np.array(list(map(len, senses)))
    columns = np.array(weights, np.float32), sizes, np.concatenate(senses), np.array(right)
    return TaggedVectors(np.array(vectors), *columns)
