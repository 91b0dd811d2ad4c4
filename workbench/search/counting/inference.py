"""Prediction-powered inference (Angelopoulos and others, 2023) for a share of a finite population.

The estimate is the mean prediction over all lines, plus the mean error on the checked ones. The
predictions are first calibrated by Platt scaling, which makes it the logistic regression estimator
of survey sampling (Lehtonen and Veijanen, 1998). The usual normal interval is far too narrow when a
sample holds few errors, so this one is Jeffreys's, carried over to residuals: half a line of each
kind of error is added, and a beta distribution is fitted by its moments.

Each array has a row for each share that is estimated.
"""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from workbench.search.index.tables import Column, Mask, Numbers

LEVEL = 0.95
LOGITS = np.linspace(-9, 9, 73)
"""Probabilities are rounded to these, so that a population of any size is a short histogram."""

_PRIOR = 0.03, 4.0
"""The precisions with which the calibration's intercept is drawn to 0, and its slope to 1."""
_NEWTON_STEPS = 10
_TINY = 1e-9


def logit_bins(p: Column) -> Numbers:
    """The indices of the nearest `LOGITS`."""
    p = np.clip(p, _TINY, 1 - _TINY)
    places = np.rint((np.log(p / (1 - p)) - LOGITS[0]) / (LOGITS[1] - LOGITS[0]))
    return np.asarray(places.clip(0, len(LOGITS) - 1), np.int64)


def _sum(values: Column) -> Column:
    return np.asarray(values.sum(-1, keepdims=True))


def _sigmoid(x: Column) -> Column:
    return np.asarray(0.5 + 0.5 * np.tanh(x / 2))


def _calibrate(y: Column, x: Column, weights: Column) -> tuple[Column, Column, Column]:
    """Platt scaling by Newton's method: the intercept, the slope and each line's leverage."""
    intercept, slope = np.zeros((len(y), 1)), np.ones((len(y), 1))
    for _ in range(_NEWTON_STEPS):
        p = _sigmoid(intercept + slope * x)
        curvature, errors = weights * p * (1 - p), weights * (y - p)
        a, b = _sum(curvature) + _PRIOR[0], _sum(curvature * x)
        c = _sum(curvature * x * x) + _PRIOR[1]
        g, h = _sum(errors) - _PRIOR[0] * intercept, _sum(errors * x) - _PRIOR[1] * (slope - 1)
        determinant = a * c - b * b
        shift, turn = (c * g - b * h) / determinant, (a * h - b * g) / determinant
        damping = np.maximum(1, np.maximum(abs(shift) / 2, abs(turn) * 2))
        intercept, slope = intercept + shift / damping, slope + turn / damping
    return intercept, slope, curvature * (c - 2 * b * x + a * x * x) / determinant


@dataclass(frozen=True, slots=True, eq=False)
class Shares:
    """Estimated shares of a population, with all that their intervals depend on."""

    population: int
    checked: int
    effective: float
    """How many equally weighted lines the checked ones are worth."""
    seen: Column
    """The checked lines that have each label."""
    estimate: Column
    variance: Column
    """Of one line's residual."""
    missed: Column
    """The residual of a line that has the label unexpectedly."""
    mistaken: Column
    """That of a line which unexpectedly lacks it."""

    def interval(self, checked: float | None = None) -> tuple[Column, Column]:
        """At `LEVEL`. With `checked`, as it would be if so many lines were, and were like these."""
        from scipy.special import betaincinv

        growth = 1 if checked is None else checked / self.checked
        unchecked = self.population - self.checked * growth
        if unchecked < 0.5:
            return self.estimate, self.estimate
        seen, lines = self.seen * growth, self.effective * growth
        # The checked lines are known, so only the share among the rest is uncertain.
        rest = ((self.estimate * self.population - seen) / unchecked).clip(0, 1)
        up, down = self.missed / 2 / (lines + 1), self.mistaken / 2 / (lines + 1)
        squares = lines * self.variance + (self.missed**2 + self.mistaken**2) / 2
        variance = (
            (squares / (lines + 1) - (up + down) ** 2) / (lines + 2) * self.population / unchecked
        )
        # Near 0 or 1, the one kind of error must not cancel the other, or no doubt would be left.
        mean = (rest + up + down).clip(up, 1 + down).clip(_TINY, 1 - _TINY)
        size = np.maximum(mean * (1 - mean) / np.maximum(variance, _TINY**2) - 1, 0.01)
        tails = (1 - LEVEL) / 2, (1 + LEVEL) / 2
        low, high = (betaincinv(mean * size, (1 - mean) * size, tail) for tail in tails)
        # One line proves no more than itself (Brown, Cai and DasGupta, 2001).
        low = np.where(seen <= 1, 0, np.minimum(low, rest))
        high = np.where(seen >= self.checked * growth - 1, 1, np.maximum(high, rest))
        low, high = ((seen + unchecked * bound) / self.population for bound in (low, high))
        return np.minimum(low, self.estimate), np.maximum(high, self.estimate)

    def lines_for(self, width: float) -> int:
        """How many checked lines, in all, should make every interval at most so wide."""

        def is_enough(checked: int) -> bool:
            low, high = self.interval(checked)
            return bool((high - low).max() <= width)

        return bisect_left(range(self.population), True, lo=self.checked, key=is_enough)


def prediction_powered(
    labels: Mask, bins: Numbers, histogram: Column, weights: Column | None = None
) -> Shares:
    """`labels` and `bins` have a column for each checked line: whether it has the label, and the
    `logit_bins` of its prediction. `histogram` counts the bins of all lines, these among them.
    `weights` are in proportion to how many lines each checked one stands for.
    """
    y, x, checked = labels.astype(float), LOGITS[bins], labels.shape[1]
    population = round(float(histogram[0].sum()))
    weights = np.ones(checked) if weights is None else weights
    weights = weights / weights.sum()
    intercept, slope, leverage = _calibrate(y, x, weights * checked)
    p = _sigmoid(intercept + slope * x)
    bias = _sum(weights * (y - p))
    estimate = (_sum(histogram * _sigmoid(intercept + slope * LOGITS)) / population + bias)[:, 0]
    seen = labels.sum(1)
    estimate = estimate.clip(seen / population, (population - checked + seen) / population)
    # A line adds to the variance only for the unchecked lines that it stands for.
    others = np.maximum(weights * population - 1, _TINY)
    exposure = weights * others
    residuals = (y - p - bias) ** 2 / (1 - leverage.clip(0, 0.8))

    def mean_prediction(among: Column) -> Column:
        return np.asarray(((among * p).sum(1) + _TINY * estimate) / (among.sum(1) + _TINY))

    return Shares(
        population,
        checked,
        float(others.sum() / exposure.sum()),
        seen,
        estimate,
        residuals @ exposure / exposure.sum(),
        1 - mean_prediction(1 - y),
        -mean_prediction(y),
    )


def plain_share(labels: Mask, population: int, weights: Column | None = None) -> Shares:
    """From the checked lines alone, with no predictions."""
    even = len(LOGITS) // 2
    histogram = np.zeros((len(labels), len(LOGITS)))
    histogram[:, even] = population
    return prediction_powered(labels, np.full(labels.shape, even), histogram, weights)
