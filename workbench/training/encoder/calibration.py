"""Calibration: temperature scaling and the weight of the sense prior, fitted on held-out SemCor.

Training cannot: a network that has seen the tags many times has no need of their counts.
"""

from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import minimize
from scipy.special import logsumexp

from workbench.neural.output import IMPOSSIBLE
from workbench.training.encoder.data_loader import DataLoader
from workbench.training.encoder.device import tensor
from workbench.training.encoder.network import MultiTaskNetwork
from workbench.training.encoder.senses import span_means
from workbench.training.encoder.synsets import SynsetIndex

_ORDER_WEIGHT = 0.4
"""What WordNet's order of senses counts for in a word that SemCor lacks. It cannot be fitted,
as the order of the other words' senses was made from SemCor's own tags."""


class SensePredictions(NamedTuple):
    """Uncalibrated scores with their gold labels. Each array is tagged words x senses."""

    scores: np.ndarray
    ordinals: np.ndarray
    right: np.ndarray


@torch.no_grad()
def predict(network: MultiTaskNetwork, loader: DataLoader, source: str) -> SensePredictions:
    network.eval()
    vectors, parts = network.senses.all_vectors(), []
    for batch in loader.batches([source]):
        tagged = loader.tagged(batch)
        instances = tagged.instances
        words = span_means(network(batch).words, batch, tagged.starts, tagged.lengths)
        scores = instances.padded(instances.scores(words, vectors, instances.rows))
        others = (instances.padded(tensor(v), 0) for v in (instances.ordinals, tagged.right))
        parts.append([values.cpu().numpy() for values in (scores, *others)])
    return SensePredictions(*map(np.concatenate, zip(*parts, strict=True)))


def calibrate(
    predictions: SensePredictions, counts: np.ndarray, synsets: SynsetIndex, share: float
) -> tuple[np.ndarray, float]:
    """Each sense's log prior, and the temperature that divides its sum with the score.

    They make the held-out tags likeliest (Guo and others, 2017), but for the counts getting only
    `share` of their best weight, as other text is less like SemCor.
    """
    starts, sizes = synsets.entry_starts[:-1], np.diff(synsets.entry_starts)
    totals = np.add.reduceat(counts[synsets.entry_senses], starts).repeat(sizes)
    order = np.zeros(len(counts))
    numbers = np.arange(len(counts)) - starts.repeat(sizes)
    order[synsets.entry_senses] = -_ORDER_WEIGHT * np.log1p(numbers) / (1 + totals)
    features = np.stack([np.log1p(counts), counts > 0], axis=1)

    def loss(inverse_temperature: float, weights: np.ndarray) -> float:
        scores = (
            inverse_temperature * predictions.scores + (features @ weights)[predictions.ordinals]
        )
        right = np.where(predictions.right, scores, IMPOSSIBLE)
        return float(np.mean(logsumexp(scores, axis=1) - logsumexp(right, axis=1)))

    sharp, free = (0.1, 4), (0, 2)
    fitted = minimize(lambda x: loss(x[0], x[1:]), [0.7, 0.4, 0.1], bounds=[sharp, free, free]).x
    weights = share * fitted[1:]
    (inverse_temperature,) = minimize(lambda x: loss(x[0], weights), fitted[:1], bounds=[sharp]).x
    return (features @ weights + order) / inverse_temperature, round(
        1 / float(inverse_temperature), 3
    )
