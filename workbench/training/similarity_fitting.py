"""Fitting the default measure and the default noun-group algorithm, by L-BFGS."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, xlogy

from workbench.formats.tables.word_lists import LabelledNoun
from workbench.lexicon.similarity.groups import NounGroup
from workbench.lexicon.similarity.learned.features import SensePairs
from workbench.lexicon.similarity.learned.grouping import GroupFeatures, GroupModel
from workbench.lexicon.similarity.learned.measure import word_scores
from workbench.lexicon.similarity.learned.network import SimilarityNetwork, soft_maxima

Loss = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""From the network's value for each row to the loss, and its slope by each value."""
FOLDS = 3


def fit_network(features: np.ndarray, loss: Loss, units: int, decay: float) -> SimilarityNetwork:
    """The weights decay on standardised features. The network that is returned takes raw ones."""
    means, spreads = features.mean(axis=0), features.std(axis=0) + 0.1
    rows = ((features - means) / spreads).astype(np.float32)
    width = rows.shape[1] + 1

    def unpacked(values: np.ndarray) -> SimilarityNetwork:
        direct, hidden, output = np.split(values, [width, width * (units + 1)])
        return SimilarityNetwork(direct, hidden.reshape(width, units), output)

    def objective(values: np.ndarray) -> tuple[float, np.ndarray]:
        network = unpacked(values.astype(np.float32))
        total, slopes = loss(network(rows))
        slopes, active = slopes.astype(np.float32), network.activations(rows)
        inner = slopes[:, None] * network.output * (1 - active**2)
        parts = slopes @ rows, slopes.sum(), rows.T @ inner, inner.sum(axis=0), slopes @ active
        gradient = np.concatenate([np.ravel(part) for part in parts])
        return total + decay * (values @ values) / 2, gradient + decay * values

    start = np.append(np.zeros(width), np.random.default_rng(0).normal(0, 0.1, (width + 1) * units))
    found = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    direct, hidden, output = unpacked(found.x)
    for layer in direct[:, None], hidden:
        layer[:-1] /= spreads[:, None]
        layer[-1] -= means @ layer[:-1]
    return SimilarityNetwork(direct, hidden, output)


def fit_measure(pairs: SensePairs, scores: Sequence[float], used: np.ndarray) -> SimilarityNetwork:
    """By cross-entropy with the scores, scaled to run from 0 to 1, of the pairs marked used."""
    wanted = (np.array(scores) - min(scores)) / (max(scores) - min(scores))
    weights = used / used.sum()

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        given, shares = word_scores(values.astype(float), pairs)
        entropies = -xlogy(wanted, given) - xlogy(1 - wanted, 1 - given + 1e-12)
        return weights @ entropies, (weights * (given - wanted))[pairs.owners] * shares

    return fit_network(pairs.features, loss, units=8, decay=2e-4)


def fit_groups(
    examples: Sequence[tuple[NounGroup, GroupFeatures, Sequence[LabelledNoun]]],
) -> GroupModel:
    """Two log-linear models: of the choice among senses where any is right, and of each sense."""
    sizes = np.array([len(senses) for group, _, _ in examples for senses in group.words])
    starts, owners = sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes)
    evidence = GroupFeatures(np.vstack([each.features for _, each, _ in examples]), starts, owners)
    right = np.array(
        [
            any(sense.key in label.keys for label in labels)
            for group, _, labels in examples
            for senses in group.words
            for sense in senses
        ]
    )
    fits = np.add.reduceat(right, starts) > 0
    weights = fits / max(fits.sum(), 1)

    def sense_loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        shares = soft_maxima(values.astype(float), starts, owners)[1]
        probs = np.add.reduceat(shares * right, starts) + ~fits
        return -weights @ np.log(probs), weights[owners] * shares * (1 - right / probs[owners])

    def fit_loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        slopes = (expit(values) - right) / len(right)
        return np.mean(np.logaddexp(0, values) - right * values), slopes

    senses = fit_network(evidence.features, sense_loss, units=0, decay=1e-2)
    fit = fit_network(evidence.with_shares(senses), fit_loss, units=0, decay=1e-3)
    return GroupModel(senses, fit)
