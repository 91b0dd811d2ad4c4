"""Sense discovery's tagger: a word takes the name of the cluster that its context is most like."""

import numpy as np

from workbench.analysis.taggers.features import window_features
from workbench.analysis.taggers.first_sense import prior
from workbench.analysis.taggers.tagger import Explanation, Floats, Reason, TaggerInput
from workbench.analysis.taggers.trained import TaggerParameters, TrainedTagger
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.progress import Progress, silent

_SHARPNESS = 4


class NearestCluster(TrainedTagger):
    """A nearest-centroid tagger. An outcome is a cluster, and its weights its unit centroid."""

    def __init__(
        self, wordnet: WordNet, parameters: TaggerParameters, progress: Progress = silent
    ) -> None:
        super().__init__(wordnet, parameters)
        settings = parameters.config.settings
        self._entry = settings["lemma"], settings["pos"]
        self._names: dict[str, str] = dict(settings["names"])

    def probabilities(self, tagger_input: TaggerInput, target: Target) -> Floats:
        if (target.lemma, target.pos) != self._entry:
            return prior(self.wordnet, target)
        features = window_features(tagger_input, target)
        similarities = self.weights.of(list(self._names), features).sum(axis=1)
        keys = self.senses(target)
        best = np.full(len(keys), 1e-3)
        np.maximum.at(best, [keys.index(name) for name in self._names.values()], similarities)
        return best**_SHARPNESS

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        if (target.lemma, target.pos) != self._entry:
            return Explanation(f"Only “{self._entry[0]}” was clustered, so the first sense wins.")
        features = window_features(tagger_input, target)
        table = self.weights.of(list(self._names), features)
        nearest = table.sum(axis=1).argmax()
        cluster, shared = list(self._names)[nearest], table[nearest]
        strongest = np.argsort(-shared)[: min(8, np.count_nonzero(shared))]
        return Explanation(
            f"The context is most like {cluster}, which was named "
            f"{self.name(self._names[cluster])}. It shares these features.",
            tuple(Reason(features[at], float(shared[at])) for at in strongest),
        )
