"""Scoring a word's senses with a trained maximum-entropy model."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec
import numpy as np
from scipy.special import softmax

from workbench.analysis.relation_table import OBJECT, relation_name
from workbench.analysis.taggers.first_sense import tag_counts
from workbench.analysis.taggers.maxent.context_features import (
    ContextFeature,
    ContextFeatures,
    argument_of,
    synsets_of,
)
from workbench.analysis.taggers.maxent.settings import MaxentSettings
from workbench.analysis.taggers.maxent.word_features import WordFeatures
from workbench.analysis.taggers.tagger import Explanation, FeatureRow, Floats, TaggerInput
from workbench.analysis.taggers.trained import TaggerParameters, TrainedTagger
from workbench.analysis.taggers.weights import FeatureWeights
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.progress import Progress, silent

ALL_WORDS = "all words"


def model_name(target: Target, per_word: bool) -> str:
    return f"{target.lemma} {target.pos}" if per_word else ALL_WORDS


def scoped(model: str, outcome: str) -> str:
    """An outcome that several words have, as one word's own model calls it."""
    return f"{model}: {outcome}" if model != ALL_WORDS and outcome.startswith("any ") else outcome


class Maxent(TrainedTagger):
    """A maximum-entropy (log-linear) sense tagger."""

    def __init__(
        self, wordnet: WordNet, parameters: TaggerParameters, progress: Progress = silent
    ) -> None:
        super().__init__(wordnet, parameters)
        self.settings = msgspec.convert(parameters.config.settings, MaxentSettings)
        self._words = WordFeatures(wordnet, self.settings.features, progress)
        self._weights = FeatureWeights.from_arrays(parameters.arrays, "contexts")
        features = list(map(ContextFeature.read, self._weights.features))
        self._contexts = ContextFeatures(wordnet, self.settings.similarity, features)
        self._models = {name: row for row, name in enumerate(self._weights.outcomes)}
        self._model = lru_cache(16)(lambda row: self._weights.matrix[[row]].toarray()[0])
        self.parses = "context" in self.settings.features

    def _evidence(
        self, tagger_input: TaggerInput, target: Target, named: bool
    ) -> tuple[list[str], Floats]:
        """Senses by features. Only if `named` do the features of the local context stay apart."""
        senses, model = self.senses(target), model_name(target, self.settings.per_word)
        own_labels = f"{target.lemma} {target.pos}" in self.labels
        counts = None if own_labels else tag_counts(self.wordnet, target)
        names, columns = ["WordNet's tag counts"], [self._words.base(len(senses), counts)[:, None]]
        for kind, outcomes, features in self._words.blocks(tagger_input, target, senses, counts):
            columns.append(self.weights.of([scoped(model, o) for o in outcomes], features))
            if named:
                names += [_describe(kind, outcomes[0], _renamed(f, target)) for f in features]
        if model in self._models and not own_labels:
            weights, synsets = self._model(self._models[model]), synsets_of(self.wordnet, target)
            for relation in target.context:
                argument = argument_of(
                    self.wordnet, tagger_input, relation, self.settings.tagged_contexts
                )
                fired = [self._contexts.fired(synset, relation.key, argument) for synset in synsets]
                if not named:
                    columns.append(np.array([[weights[numbers].sum()] for numbers in fired]))
                    continue
                distinct = np.unique(np.concatenate(fired))
                columns.append(np.array([np.isin(distinct, n) for n in fired]) * weights[distinct])
                for number in distinct.tolist():
                    feature = self._contexts.features[number]._replace(relation=relation.name)
                    like = " ".join(feature.describe(self.wordnet))
                    names.append(f"{relation.name}: {relation.lemma}, like {like}")
        return names, np.hstack(columns)

    def probabilities(self, tagger_input: TaggerInput, target: Target) -> Floats:
        return softmax(self._evidence(tagger_input, target, named=False)[1].sum(axis=1))

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        return self.contrast(target, *self._evidence(tagger_input, target, named=True))

    def features(self) -> Iterator[FeatureRow]:
        yield from super().features()
        for model, feature, weight in self._weights:
            senses, rest = ContextFeature.read(feature).describe(self.wordnet)
            yield senses if model == ALL_WORDS else f"{model}: {senses}", rest, weight


def _renamed(feature: str, target: Target) -> str:
    """A feature with its relation's key, if it has one, replaced by the user's name for it."""
    names = {OBJECT: relation_name("object") or OBJECT} | {r.key: r.name for r in target.context}
    kind, colon, value = feature.partition(": ")
    if kind == "has":
        key = value.removeprefix("no ")
        return feature.removesuffix(key) + names.get(key, key)
    return names.get(kind, kind) + colon + value


def _describe(kind: str, outcome: str, feature: str) -> str:
    match kind:
        case "distribution":
            return "how common the senses were in training"
        case "count":
            return "how rare the senses are"
        case "overlap":
            return f"gloss overlap {outcome.partition('overlap ')[2]} ({feature})"
        case "file" | "parent" | "frames":
            shared = {"file": "class", "parent": "hypernym", "frames": "verb frames"}[kind]
            return f"{feature}, for senses of the same {shared}"
    return feature
