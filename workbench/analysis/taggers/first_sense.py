"""The most-frequent-sense baseline: WordNet lists a word's senses by their tag counts."""

from functools import lru_cache

import numpy as np

from workbench.analysis.taggers.tagger import Explanation, Floats, Reason, Tagger, TaggerInput
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.text import REMEMBERED_WORDS


@lru_cache(REMEMBERED_WORDS)
def _counts(wordnet: WordNet, lemma: str, pos: str) -> list[int]:
    """A table's senses have none."""
    counts = {sense.key: sense.count for sense in wordnet.senses(lemma, pos)}
    return [counts.get(key, 0) for key in wordnet.keys(lemma, pos)]


def tag_counts(wordnet: WordNet, target: Target) -> Floats:
    return np.array(_counts(wordnet, target.lemma, target.pos), float)


def smoothed(counts: Floats) -> Floats:
    """Probabilities from tag counts. What is added falls with the sense's number."""
    weights = counts + 1 / np.arange(1, len(counts) + 1)
    return weights / weights.sum()


def prior(wordnet: WordNet, target: Target) -> Floats:
    """Each sense's probability out of context. It never rises with the sense's number."""
    return smoothed(np.minimum.accumulate(tag_counts(wordnet, target)))


class FirstSense(Tagger):
    """The most-frequent-sense baseline: WordNet's first sense, whatever the context."""

    method = "first-sense"

    def probabilities(self, tagger_input: TaggerInput, target: Target) -> Floats:
        return prior(self.wordnet, target)

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        counts = zip(self.senses(target), tag_counts(self.wordnet, target).tolist(), strict=True)
        reasons = (Reason(self.name(key), count) for key, count in counts if count)
        summary = "It is WordNet's first sense. Its makers met each sense this often."
        return Explanation(summary, tuple(reasons))
