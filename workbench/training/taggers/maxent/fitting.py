"""Finding a maximum-entropy model's weights, by L-BFGS or by improved iterative scaling."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import optimize, sparse

from workbench.analysis.taggers.tagger import Floats
from workbench.training.taggers.matrices import one_hot

Watch = Callable[[int, Floats], None]
"""Called after each iteration, with its number from 1 and the weights."""

_NEWTON_STEPS = 8
_GRID = 1.15
"""Numbers of firing features are rounded up to powers of this. Any upper bound leads to the same
optimum, and thousands of distinct numbers would make each iteration slow."""


@dataclass(frozen=True)
class MaxentProblem:
    """A conditional log-linear model's training data. A row is a candidate sense of an example.

    The matrix of rows by features is kept as the product `cues @ features`: a cue such as "this
    synset, with the determiner `the`" is on many rows and fires hundreds of features.
    """

    cues: sparse.csr_array
    features: sparse.csr_array
    starts: np.ndarray
    """Each example's first row, and then the number of rows."""
    right: np.ndarray
    """Each example's right row."""
    base: Floats
    """Each row's score with no feature."""
    sets: np.ndarray | None
    """For the maximum normalisation: the first row of each row's set of similar senses."""
    precisions: Floats
    """One over each weight's prior variance, or 0."""

    def scores(self, weights: Floats) -> Floats:
        return self.cues @ (self.features @ weights.astype(np.float32)) + self.base

    def totals(self, by_row: np.ndarray) -> Floats:
        """For each feature, the sum over the rows on which it fires."""
        return (self.features.T @ (self.cues.T @ by_row.astype(np.float32))).astype(float)

    @cached_property
    def observed(self) -> Floats:
        return self.totals(np.bincount(self.right, minlength=len(self.base)))

    @cached_property
    def examples(self) -> np.ndarray:
        """Each row's."""
        return np.arange(len(self.right)).repeat(np.diff(self.starts))

    def probabilities(self, scores: Floats) -> tuple[Floats, Floats]:
        """Each row's share of its example's normaliser, and the log of each normaliser."""
        highest = np.maximum.reduceat(scores, self.starts[:-1])
        masses = np.exp(scores - highest[self.examples])
        if self.sets is not None:
            best = np.full(len(scores), -np.inf)
            np.maximum.at(best, self.sets, scores)
            leads = scores == best[self.sets]
            masses *= leads / np.bincount(self.sets, leads)[self.sets]
        sums = np.add.reduceat(masses, self.starts[:-1])
        return masses / sums[self.examples], highest + np.log(sums)

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """The negative log posterior, and its gradient."""
        scores = self.scores(weights)
        errors, normalisers = self.probabilities(scores)
        errors[self.right] -= 1
        pull = self.precisions * weights
        value = (normalisers - scores[self.right]).sum() + pull @ weights / 2
        return value, self.totals(errors) + pull

    def curvature(self, weights: Floats) -> Floats:
        """An estimate of the loss's second derivative in each weight."""
        probs = self.probabilities(self.scores(weights))[0]
        return self.totals(probs * (1 - probs)) + self.precisions

    def with_features(self, columns: np.ndarray) -> "MaxentProblem":
        return replace(
            self, features=self.features[:, columns], precisions=self.precisions[columns]
        )

    def of_examples(self, examples: np.ndarray) -> "MaxentProblem":
        sizes = np.diff(self.starts)[examples]
        starts = np.append(0, sizes.cumsum())
        shifts = self.starts[examples] - starts[:-1]
        rows = np.arange(starts[-1]) + shifts.repeat(sizes)
        sets = None if self.sets is None else self.sets[rows] - shifts.repeat(sizes)
        right, base = self.right[examples] - shifts, self.base[rows]
        return replace(self, cues=self.cues[rows], starts=starts, right=right, base=base, sets=sets)

    def compact(self) -> tuple["MaxentProblem", np.ndarray]:
        """For a few examples: with only the features that they bear out, and those features."""
        matrix = self.cues @ self.features
        columns = np.unique(matrix[self.right].indices)
        same, precisions = one_hot(np.arange(len(columns)), len(columns)), self.precisions[columns]
        return replace(self, cues=matrix[:, columns], features=same, precisions=precisions), columns


def fit_lbfgs(problem: MaxentProblem, iterations: int, watch: Watch) -> Floats:
    # In these units common and rare features converge together, in a third of the iterations.
    scale = np.maximum(problem.curvature(np.zeros(len(problem.precisions))), 0.1) ** -0.5
    done = 0

    def loss(scaled: Floats) -> tuple[float, Floats]:
        value, gradient = problem.loss(scaled * scale)
        return value, gradient * scale

    def step(scaled: Floats) -> None:
        nonlocal done
        done += 1
        watch(done, scaled * scale)

    options = {"maxiter": iterations, "maxcor": 6, "ftol": 1e-8}
    start = np.zeros(len(scale))
    result = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", callback=step, options=options
    )
    return result.x * scale


def fit_iis(problem: MaxentProblem, iterations: int, watch: Watch) -> Floats:
    """Each weight w moves by the d that solves `sum(a[m] exp(d m)) = observed - (w + d) precision`.

    `a[m]` is the feature's expected count on the rows where m features fire. Newton's method is
    run on the logarithms of the two sides, so nothing overflows.
    """
    weights, precisions = np.zeros(len(problem.precisions)), problem.precisions
    firing = np.rint(problem.scores(weights + 1) - problem.base).astype(int)
    bounds = np.unique(np.ceil(_GRID ** np.arange(np.log(firing.max() + 1) / np.log(_GRID) + 1)))
    by_firing = one_hot(bounds.searchsorted(firing), len(bounds))
    for iteration in range(1, iterations + 1):
        probs = problem.probabilities(problem.scores(weights))[0]
        by_firing.data = np.maximum(probs, 1e-30).astype(np.float32)
        expected = sparse.csr_array(problem.features.T @ (problem.cues.T @ by_firing))
        starts, counts = expected.indptr[:-1], bounds[expected.indices]
        owners = np.arange(len(weights)).repeat(np.diff(expected.indptr))
        logs, moves = np.log(expected.data, dtype=float), np.zeros(len(weights))
        for _ in range(_NEWTON_STEPS):
            terms = logs + moves[owners] * counts
            highest = np.maximum.reduceat(terms, starts)
            masses = np.exp(terms - highest[owners])
            sums = np.add.reduceat(masses, starts)
            room = problem.observed - (weights + moves) * precisions
            slopes = np.add.reduceat(masses * counts, starts) / sums + precisions / room
            change = (np.log(room) - highest - np.log(sums)) / slopes
            # The right side must stay positive.
            moves += np.minimum(change, room / np.maximum(2 * precisions, 1e-9))
            if np.abs(change).max() < 1e-5:
                break
        weights = weights + moves
        watch(iteration, weights)
    return weights


def fit(
    problem: MaxentProblem, trainer: str, iterations: int, watch: Watch = lambda *_: None
) -> Floats:
    """A feature that never fires on a right sense keeps a weight of 0."""
    weights, seen = np.zeros(len(problem.precisions)), np.flatnonzero(problem.observed)

    def all_weights(some: Floats) -> Floats:
        weights[seen] = some
        return weights

    if len(seen):
        smaller = problem if len(seen) == len(weights) else problem.with_features(seen)
        train = fit_iis if trainer == "iis" else fit_lbfgs
        all_weights(train(smaller, iterations, lambda done, some: watch(done, all_weights(some))))
    return weights
