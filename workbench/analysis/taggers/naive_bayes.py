"""Naive Bayes over collocational and co-occurrence features."""

import numpy as np
from scipy.special import softmax

from workbench.analysis.taggers.features import ALWAYS, window_features
from workbench.analysis.taggers.first_sense import prior
from workbench.analysis.taggers.tagger import Explanation, Floats, TaggerInput
from workbench.analysis.taggers.trained import TrainedTagger
from workbench.model.analysis import Target

UNSEEN = "any feature of the word"
"""A sense's log probability for a feature that it never had. The other cells are added to it."""
_NEVER = -4.0


class NaiveBayes(TrainedTagger):
    """A naive Bayes sense tagger, over the words and tags in a window."""

    def _evidence(self, tagger_input: TaggerInput, target: Target) -> tuple[list[str], Floats]:
        features = window_features(tagger_input, target)
        table = self.weights.of(self.outcomes(target), [ALWAYS, UNSEEN, *features])
        counts, unseen, seen = table[:, 0], table[:, 1], table[:, 2:]
        if not counts.any():
            usual = np.log(prior(self.wordnet, target))
            return ["WordNet's order, as the word is new"], usual[:, None]
        evidence = (seen + unseen[:, None]) * seen.any(axis=0)
        evidence -= evidence[counts > 0].max(axis=0)
        evidence[counts == 0] = 0
        priors = np.log(counts / counts.sum(), np.full(len(counts), 0.0), where=counts > 0)
        # A sense with no example stays behind the best of those that have some.
        priors[counts == 0] = (priors + evidence.sum(axis=1))[counts > 0].max() + _NEVER
        return ["how common the senses are", *features], np.column_stack([priors, evidence])

    def probabilities(self, tagger_input: TaggerInput, target: Target) -> Floats:
        return softmax(self._evidence(tagger_input, target)[1].sum(axis=1))

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        return self.contrast(target, *self._evidence(tagger_input, target))
