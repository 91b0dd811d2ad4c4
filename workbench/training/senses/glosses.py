"""Fits the three linear heads that score senses by their glosses."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from workbench.analysis.senses.gloss_features import (
    addition_features,
    misfit_features,
    ranking_features,
)
from workbench.analysis.senses.scorer import Senses, SenseScorer
from workbench.lexicon.sense_table import modern_senses
from workbench.lexicon.wordnet import WordNet
from workbench.model.inventory import DictionarySense
from workbench.neural.vectors import softmax, unit
from workbench.training.senses.new_senses import NewSense
from workbench.training.senses.uses import TaggedUse

Dictionary = dict[tuple[str, str], dict[DictionarySense, set[str]]]
"""Each entry's senses, with the keys of WordNet 3.0 that each covers."""
_PLAIN_PER_WORD = 6
_MISFIT_ODDS = 0.025
"""The prior odds that a table lacks a use's sense."""


class TableCase(NamedTuple):
    """A use, the senses that a dictionary has for its word, and which of those are right."""

    use: TaggedUse
    senses: Senses
    right: np.ndarray


def read_dictionary(path: Path, wordnet: WordNet) -> Dictionary:
    """A sense table with one more column, `wordnet`, for the numbers of WordNet's senses."""
    lines = (line for line in path.read_text("utf-8").splitlines() if not line.startswith("#"))
    dictionary: Dictionary = defaultdict(dict)
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        entry, numbers = (row["lemma"], row["pos"]), row["wordnet"].split(",")
        sense = DictionarySense(row["id"], *entry, row["gloss"], (row["example"],))
        keys = enumerate(wordnet.keys(*entry), 1)
        dictionary[entry][sense] = {key for number, key in keys if str(number) in numbers}
    return dict(dictionary)


def _by_entry(uses: Sequence[TaggedUse]) -> dict[tuple[str, str], list[TaggedUse]]:
    found = defaultdict(list)
    for use in uses:
        if not use.swapped:
            found[use.lemma, use.pos].append(use)
    return found


def table_cases(
    uses: Sequence[TaggedUse], dictionary: Dictionary, most: int | None = None
) -> Iterator[TableCase]:
    """Up to `most` uses of each word, where its tag tells the senses apart."""
    by_entry = _by_entry(uses)
    for entry, senses in dictionary.items():
        for use in by_entry[entry][:most]:
            right = np.array([not keys.isdisjoint(use.keys) for keys in senses.values()])
            if right.any() and not right.all():
                yield TableCase(use, tuple(senses), right)


def with_examples(senses: Sequence[DictionarySense], most: int) -> Senses:
    return tuple(replace(sense, examples=sense.examples[:most]) for sense in senses)


def _conditional_logit(lists: Sequence[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Weights that make each list's right rows likeliest, with a little shrinkage."""
    longest = max(len(right) for _, right in lists)
    features = np.stack([np.pad(rows, ((0, longest - len(rows)), (0, 0))) for rows, _ in lists])
    right = np.stack([np.pad(right, (0, longest - len(right))) for _, right in lists])
    real = np.arange(longest) < np.array([len(rows) for rows, _ in lists])[:, None]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        p = softmax(np.where(real, features @ weights, -np.inf))
        hits = (p * right).sum(axis=1, keepdims=True) + 1e-12
        gradient = np.einsum("us,usf->f", p - p * right / hits, features)
        return 5 * weights @ weights - np.log(hits).sum(), 10 * weights + gradient

    return minimize(loss, np.zeros(features.shape[2]), jac=True, method="L-BFGS-B").x


def _logistic(rows: Sequence[tuple[np.ndarray, bool]]) -> np.ndarray:
    """Weights that give the log likelihood ratio. The rows have their own constant column."""
    fit = LogisticRegression(C=30, fit_intercept=False, class_weight="balanced", solver="newton-cg")
    return fit.fit(*zip(*rows, strict=True)).coef_[0]


def fit_table_heads(cases: Sequence[TableCase], scorer: SenseScorer) -> dict[str, np.ndarray]:
    """Each case is seen with all, none and some of its examples, and with no WordNet to lend."""
    lists, misfits = [], []
    for number, (use, senses, right) in enumerate(cases):
        bare = with_examples(senses, 0)
        mixed = tuple(
            pair[(number + at) % 2] for at, pair in enumerate(zip(senses, bare, strict=True))
        )
        for glosses in map(scorer.glosses, (senses, bare, mixed)):
            for entry in (scorer.trained.entry(use.lemma, use.pos), None):
                lists.append((ranking_features(use.vector, glosses, entry), right))
            misfits.append((misfit_features(use.vector, glosses), False))
            misfits.append((misfit_features(use.vector, glosses.only(~right)), True))
    misfit = _logistic(misfits)
    misfit[0] += np.log(_MISFIT_ODDS)
    return {"ranking": _conditional_logit(lists), "misfit": misfit}


def fit_addition(
    new: Sequence[NewSense], uses: Sequence[TaggedUse], scorer: SenseScorer
) -> np.ndarray:
    """The `uses` in the corpora are further plain ones, of these words and of the supplement's."""
    by_entry, supplement = _by_entry(uses), modern_senses()
    rows: list[tuple[np.ndarray, bool]] = []

    def add(sense: DictionarySense, found: Sequence[TaggedUse], meant: bool) -> None:
        if found and (entry := scorer.trained.entry(sense.lemma, sense.pos)):
            seen = scorer.glosses((sense,)), unit(entry.vectors), entry.is_borrowed
            rows.extend((addition_features(use.vector, *seen)[0], meant) for use in found)

    for sense, modern, plain, mixed in new:
        others = [*plain, *mixed, *by_entry[sense.lemma, sense.pos][:_PLAIN_PER_WORD]]
        for count in range(len(sense.examples) + 1):
            (shown,) = with_examples([sense], count)
            add(shown, modern, True)
            add(shown, others, False)
    for word, found in by_entry.items():
        for sense in supplement.senses(*word):
            add(sense, found[:_PLAIN_PER_WORD], False)
    return _logistic(rows)
