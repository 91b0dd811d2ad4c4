"""The default measure: taxonomy, antonymy and the sense vectors, weighed by a small network.

It scores likeness of meaning from 0 to 1, in every part of speech. Opposites score low, and so do
things that only go together.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from workbench.lexicon.similarity.catalogue import DEFAULT
from workbench.lexicon.similarity.learned.features import PairFeatureExtractor, SensePairs
from workbench.lexicon.similarity.learned.network import expit, shipped_network, soft_maxima
from workbench.lexicon.similarity.measure import Measure, WordPair, pairs_by_pos
from workbench.lexicon.similarity.results import ClosestSenses
from workbench.lexicon.wordnet import Sense, WordNet
from workbench.model.progress import Progress

SHARPNESS = 3
"""Two words score as a soft maximum over their pairs of senses. The higher this, the harder."""
_SENSE_PAIRS, _WORD_PAIRS = 20_000, 400
"""How many are scored at once, which bounds the memory."""


def word_scores(values: np.ndarray, pairs: SensePairs) -> tuple[np.ndarray, np.ndarray]:
    """From the network's values: each word pair's score, and each sense pair's share in it."""
    pooled, shares = soft_maxima(SHARPNESS * values, pairs.starts, pairs.owners)
    return expit(pooled / SHARPNESS), shares


def _plausibility(word: Sequence[Sense]) -> float:
    return sum(sense.count + 0.5 for sense in word) ** 0.5


class DefaultMeasure(Measure):
    """The learned similarity measure: a small network over the features of sense pairs."""

    def __init__(self, wordnet: WordNet, progress: Progress) -> None:
        super().__init__(DEFAULT, wordnet, self._senses)
        self.evidence = PairFeatureExtractor(wordnet, progress)
        self._network = shipped_network("measure")

    def _senses(self, first: Sequence[int], second: Sequence[int]) -> np.ndarray:
        ends, scores = np.array([first, second], np.int32), np.ones(len(first))
        for start in range(0, len(first), _SENSE_PAIRS):
            part = slice(start, start + _SENSE_PAIRS)
            scores[part] = expit(self._network(self.evidence.of_senses(*ends[:, part])))
        return np.where(ends[0] == ends[1], 1, scores)

    def _matches(self, pairs: Sequence[WordPair]) -> Iterator[ClosestSenses]:
        for start in range(0, len(pairs), _WORD_PAIRS):
            part = pairs[start : start + _WORD_PAIRS]
            evidence = self.evidence.of_words(part)
            scores, shares = word_scores(self._network(evidence.features), evidence)
            grids = np.split(shares, evidence.starts[1:])
            for (first, second), score, grid in zip(part, scores.tolist(), grids, strict=True):
                row, column = divmod(int(grid.argmax()), len(second))
                same = {s.synset for s in first} == {s.synset for s in second}
                yield ClosestSenses(1.0 if same else score, first[row], second[column])

    def word_pairs(self, pairs: Sequence[WordPair]) -> list[ClosestSenses]:
        """Rare senses count for less, and so do the words' rarer parts of speech.

        A reader takes two words in the part of speech that makes them closest, so that weighs too.
        """
        ways = [pairs_by_pos(*pair) for pair in pairs]
        matches = self._matches([way for each in ways for way in each])
        blended = []
        for each in ways:
            found = list(islice(matches, len(each)))
            scores = np.array([match.score for match in found])
            weights = [_plausibility(first) * _plausibility(second) for first, second in each]
            odds = np.exp(2 * SHARPNESS * scores) * weights
            blended.append(found[odds.argmax()]._replace(score=float(odds @ scores / odds.sum())))
        return blended
