"""Labelling a noun group by any algorithm, and our own: two fitted models over the similarities.

The first shares a noun's probability among its senses. From that, the second gives each sense its
chance of fitting, as several may fit, or none.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from workbench.lexicon.similarity.catalogue import ALGORITHMS, DEFAULT, STANDARD, MeasureOptions
from workbench.lexicon.similarity.groups import NounGroup, support_of
from workbench.lexicon.similarity.learned.network import (
    SimilarityNetwork,
    expit,
    shipped_network,
    soft_maxima,
)
from workbench.lexicon.similarity.measures import default_measure, measure_named
from workbench.lexicon.similarity.results import GroupedNoun
from workbench.lexicon.similarity.words import sense_shares
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent

LEAST_SUPPORT = 0.4
"""An answer raises the expected F1 if its chance of being right is over about half that F1."""
_ROUNDS = 4


class GroupModel(NamedTuple):
    """The two networks that label a noun group: one ranks senses, and one calibrates them."""

    senses: SimilarityNetwork
    fit: SimilarityNetwork


class GroupFeatures(NamedTuple):
    """A feature row for each sense of a noun group, or of many groups end to end."""

    features: np.ndarray
    starts: np.ndarray
    owners: np.ndarray

    def with_shares(self, senses: SimilarityNetwork) -> np.ndarray:
        """For the second model: the first two features, and the log of the first model's share."""
        values = senses(self.features)
        totals = soft_maxima(values, self.starts, self.owners)[0]
        return np.column_stack([self.features[:, :2], values - totals[self.owners]])

    def support(self, model: GroupModel) -> np.ndarray:
        return expit(model.fit(self.with_shares(model.senses)))


def group_features(group: NounGroup) -> GroupFeatures:
    """How close each sense is to the other nouns, each taken in the senses that it likely has.

    The group has at least two nouns, and the default measure.
    """
    starts, owners, synsets = group.starts, group.owners, group.synsets
    others, rivals = owners[:, None] != owners, len(starts) - 1
    priors = np.log(np.concatenate([sense_shares(senses) for senses in group.words]))

    def closest(scores: np.ndarray, beliefs: np.ndarray) -> np.ndarray:
        """Senses by nouns."""
        trust = np.exp((beliefs - np.maximum.reduceat(beliefs, starts)[owners]) / 2)
        return np.maximum.reduceat(scores * others * trust, starts, axis=1)

    beliefs = 0.3 * priors
    for _ in range(_ROUNDS):
        near = closest(group.similarities, beliefs)
        beliefs = 0.3 * priors + 10 * near.sum(axis=1) / rivals + 3 * near.max(axis=1)

    wordnet = group.measure.wordnet
    shapes = measure_named("sbsm8", wordnet=wordnet).matrix(synsets, synsets) * others
    files = np.array(
        [
            wordnet.sense_keys[sense.ordinal].split(":")[1]
            for senses in group.words
            for sense in senses
        ]
    )
    wording = default_measure(wordnet=wordnet).evidence.wording(synsets)
    features = [
        np.sort(closest(group.similarities, beliefs))[:, -3:].sum(axis=1) / min(3, rivals),
        shapes.max(axis=1),
        np.log(np.sqrt(shapes * group.similarities).sum(axis=1) / rivals + 0.02),
        priors,
        *(
            closest(scores, beliefs).sum(axis=1) / rivals
            for scores in (wording, files[:, None] == files, synsets[:, None] == synsets)
        ),
    ]
    return GroupFeatures(np.transpose(features), starts, owners)


@cache
def _shipped_model() -> GroupModel:
    return GroupModel(*(shipped_network(f"group-{name}") for name in GroupModel._fields))


def label_group(
    nouns: Sequence[str],
    algorithm: str | None = None,
    measure: str = DEFAULT,
    threshold: float | None = None,
    options: MeasureOptions = STANDARD,
    progress: Progress = silent,
    wordnet: WordNet | None = None,
) -> list[GroupedNoun]:
    """With no algorithm, ours goes with our measure and `related` with any other."""
    algorithm = algorithm or (DEFAULT if measure == DEFAULT else "related")
    names = ", ".join(ALGORITHMS)
    if algorithm not in (DEFAULT, *ALGORITHMS):
        raise WorkbenchError(f"There is no algorithm {algorithm!r}. Choose {DEFAULT}, {names}.")
    if algorithm == DEFAULT != measure:
        raise WorkbenchError(f"The default algorithm has its own measure. Choose one of {names}.")
    group = NounGroup(nouns, measure_named(measure, options, progress, wordnet))
    if algorithm != DEFAULT or len(group.words) < 2:
        return group.labelled(support_of(group, algorithm, threshold, options))
    support = group_features(group).support(_shipped_model())
    return group.labelled(support, LEAST_SUPPORT if threshold is None else threshold)
