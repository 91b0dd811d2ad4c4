"""Multinomial logistic regression on top of a model's own scores, with a ridge penalty."""

import numpy as np
from scipy import sparse

from workbench.model.progress import Progress
from workbench.training.encoder.synsets import SynsetIndex
from workbench.training.tuning.instances import TaggedVectors

_RIDGE = 3.0
_BIAS = 0.3
"""The constant input. It is small, as the disputed tags say little of how common a sense is."""
_STEPS = 25
_MOMENTUM = 0.7
_CURVATURE = 0.08
"""Of the loss for each tag of a sense, roughly. It scales the steps of each embedding."""


def fit_updates(
    uses: TaggedVectors, scores: np.ndarray, synsets: SynsetIndex, progress: Progress
) -> tuple[np.ndarray, np.ndarray]:
    """What to add to the vector and the prior of each row of `synsets`, given the pairs' logits.

    A row's update is a sum of embeddings, its own and its relatives', so that rare senses share.
    """
    mean = uses.vectors.mean(axis=0)
    spread = np.sqrt(uses.vectors.var(axis=0).sum())
    inputs = np.pad((uses.vectors - mean) / spread, ((0, 0), (0, 1)), constant_values=_BIAS)
    numbers, shares = synsets.relatives()
    bounds = np.arange(0, shares.size + 1, shares.shape[1])
    sums = sparse.csr_array((shares.ravel(), numbers.ravel(), bounds))
    sums.eliminate_zeros()
    rows, weights = synsets.sense_rows[uses.ordinals], uses.weights[uses.owners]
    mass = np.bincount(rows, weights * (uses.softmax(scores) + uses.right), len(numbers))
    rates = 0.8 / (_RIDGE + _CURVATURE * (sums.T @ (mass * shares.sum(axis=1))))
    embeddings, velocity = np.zeros((2, sums.shape[1], inputs.shape[1]), np.float32)
    for step in range(_STEPS):
        progress("Fitting the sense vectors", step, _STEPS)
        found = uses.softmax(scores + uses.dots(inputs, sums @ embeddings, rows))
        errors = (found - uses.normalised(found * uses.right)) * weights
        by_row = sparse.csr_array((errors, (rows, uses.owners)), (len(numbers), len(inputs)))
        gradient = sums.T @ (by_row @ inputs) + _RIDGE * embeddings
        velocity = _MOMENTUM * velocity - rates[:, None].astype(np.float32) * gradient
        embeddings += velocity
    updates = sums @ embeddings
    vectors = updates[:, :-1] / spread
    return vectors, _BIAS * updates[:, -1] - vectors @ mean
