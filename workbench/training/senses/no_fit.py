"""Fits the network that tells when none of a word's trained senses fits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from workbench.analysis.senses.no_fit import OUTCOMES, NoFitHead
from workbench.analysis.senses.trained_senses import TrainedEntry, TrainedSenses
from workbench.neural.vectors import softmax
from workbench.training.senses.new_senses import NewSense
from workbench.training.senses.uses import TaggedUse

BASE_RATES = 0.01, 0.004
"""The mean probability of each way of not fitting, on words that people did find a sense for."""
_PROTOTYPES = 384
"""Four times as many add at most .005 to the AUROC, and a tenth to the time of tagging."""
_HIDDEN = 64
_STEPS = 700
_NEW_SENSE_WEIGHT = 3
_BATCH = 384


class Case(NamedTuple):
    """A use with a list of senses to judge."""

    use: TaggedUse
    offered: TrainedEntry
    whole: TrainedEntry
    outcome: int
    """An index of `OUTCOMES`."""


def cases_of(uses: Sequence[TaggedUse], senses: TrainedSenses) -> list[Case]:
    """Each use with all its word's senses, and again with the right ones taken out."""
    cases = []
    for use in uses:
        entry = senses.entry(use.lemma, use.pos)
        right = np.isin(senses.wordnet.keys(use.lemma, use.pos), use.keys)
        if entry and use.swapped:
            cases.append(Case(use, entry, entry, 2))
        elif entry and right.any():
            cases.append(Case(use, entry, entry, 0))
            cases += [] if right.all() else [Case(use, entry.only(~right), entry, 1)]
    return cases


def features_of(cases: Sequence[Case], head: NoFitHead) -> np.ndarray:
    batches = (zip(*cases[at : at + 256], strict=True) for at in range(0, len(cases), 256))
    return np.concatenate([
        head.features(np.stack([use.vector for use in uses]), offered, whole)
        for uses, offered, whole, _ in batches
    ])  # fmt: skip


def _fixed_weights(senses: TrainedSenses) -> dict[str, np.ndarray]:
    """The prototypes, and the matrix that evens out the variance of the sense vectors."""
    counts = np.bincount(senses.heads.sense_rows, senses.wordnet.sense_counts)[1:]
    rows = 1 + np.argsort(-counts, kind="stable")
    spread = np.sort(rows[_PROTOTYPES:])[:: len(rows) // _PROTOTYPES - 1][:_PROTOTYPES]
    variances, axes = np.linalg.eigh(np.cov(senses.vectors(rows[::3]).T))
    whitening = axes / np.sqrt(variances / variances.mean() + 0.1)
    return {
        "prototypes": np.stack([rows[:_PROTOTYPES], spread]).astype(np.int32),
        "whitening": whitening.astype(np.float16),
    }


def _fit_network(features: np.ndarray, outcomes: np.ndarray) -> dict[str, np.ndarray]:
    import torch

    from workbench.training.optimiser import minimise

    torch.manual_seed(0)
    mean, deviation = features.mean(axis=0), features.std(axis=0) + 1e-6
    inputs, labels = torch.tensor((features - mean) / deviation), torch.tensor(outcomes)
    first = torch.nn.Linear(features.shape[1], _HIDDEN)
    last = torch.nn.Linear(_HIDDEN, len(OUTCOMES))
    network = torch.nn.Sequential(first, torch.nn.ReLU(), last)
    batches = torch.randint(len(labels), (_STEPS, _BATCH))
    losses = (torch.nn.functional.cross_entropy(network(inputs[b]), labels[b]) for b in batches)
    minimise(network.parameters(), losses, _STEPS, 0.01, 0.1)
    hidden = first.weight.numpy(force=True).T / deviation[:, None]
    return {
        "hidden": hidden,
        "hidden_bias": first.bias.numpy(force=True) - mean @ hidden,
        "output": last.weight.numpy(force=True).T,
        "output_bias": last.bias.numpy(force=True),
    }


def _sharpness(cases: Sequence[Case], no_fit: np.ndarray) -> float:
    """The inverse temperature that gives back the confidence which `no_fit` takes off on average.

    The model was calibrated on text that has its share of poor fits, so they would count twice.
    """

    def confidences(sharpness: float) -> np.ndarray:
        return np.array([c.whole.probabilities(c.use.vector, sharpness).max() for c in cases])

    before = confidences(1).mean()
    return brentq(lambda s: np.mean(confidences(s) * (1 - no_fit)) - before, 1, 3, xtol=0.005)


def fit_no_fit(
    uses: Sequence[TaggedUse], new: Sequence[NewSense], senses: TrainedSenses
) -> dict[str, np.ndarray]:
    """The weights of a `NoFitHead`."""
    weights, cases = _fixed_weights(senses), cases_of(uses, senses)
    tagged = [case for case in cases if case.outcome == 0]
    for sense, modern, plain, _ in new:
        if entry := senses.entry(sense.lemma, sense.pos):
            for outcome, found in ((0, plain), (2, modern)):
                cases += [Case(use, entry, entry, outcome) for use in found] * _NEW_SENSE_WEIGHT
    head = NoFitHead(weights, senses)
    features, outcomes = features_of(cases, head), np.array([case.outcome for case in cases])
    weights |= _fit_network(features, outcomes)
    # In training half of all lists are wrong. Prior correction brings that down to real text's.
    features = features[outcomes == 0][: len(tagged)]
    logits = head.logits(features)

    def excess(shift: float, outcome: int) -> float:
        return softmax(logits[:, [0, outcome]] + [0, shift])[:, 1].mean() - BASE_RATES[outcome - 1]

    shifts = [0, *(brentq(excess, -30, 30, (outcome,)) for outcome in (1, 2))]
    weights["output_bias"] += np.array(shifts, np.float32)
    sharpness = _sharpness(tagged, head.probabilities(features))
    return weights | {"sharpness": np.full(1, sharpness, np.float32)}
