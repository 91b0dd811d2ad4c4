"""Fits the three linear heads that score senses by their glosses."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
from workbench.analysis.senses.scorer import SenseScorer
from workbench.analysis.senses.trained_senses import TrainedEntry, softmax, unit
from workbench.lexicon.inventory import Inventory
from workbench.lexicon.wordnet import WordNet
from workbench.model.inventory import DictionarySense
from workbench.training.senses.uses import Use

Dictionary = dict[tuple[str, str], dict[DictionarySense, set[str]]]
"""Each entry's senses, with the keys of WordNet 3.0 that each covers."""
_USES_PER_WORD = 40
_PSEUDO_WORDS = 400
_MISFIT_ODDS = 0.025
"""The prior odds that a table lacks a use's sense."""


class TableCase(NamedTuple):
    """A use, the senses that a dictionary has for its word, and which of those are right."""

    use: Use
    senses: list[DictionarySense]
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


def _by_entry(uses: Sequence[Use]) -> dict[tuple[str, str], list[Use]]:
    found = defaultdict(list)
    for use in uses:
        if not use.swapped:
            found[use.lemma, use.pos].append(use)
    return found


def table_cases(
    uses: Sequence[Use], dictionary: Dictionary, most: int | None = None
) -> Iterator[TableCase]:
    """Up to `most` uses of each word, where its tag tells the senses apart."""
    by_entry = _by_entry(uses)
    for entry, senses in dictionary.items():
        for use in by_entry[entry][:most]:
            right = np.array([not keys.isdisjoint(use.keys) for keys in senses.values()])
            if right.any() and not right.all():
                yield TableCase(use, list(senses), right)


def without_examples(senses: Sequence[DictionarySense]) -> list[DictionarySense]:
    return [replace(sense, examples=()) for sense in senses]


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
    """Each case is seen with and without examples, and with and without WordNet to borrow from."""
    lists, misfits = [], []
    for use, senses, right in cases:
        for glosses in map(scorer.directions, (senses, without_examples(senses))):
            for entry in (scorer.trained.entry(use.lemma, use.pos), None):
                lists.append((ranking_features(use.vector, glosses, entry), right))
                misfits.append((misfit_features(use.vector, glosses, entry), False))
                misfits.append((misfit_features(use.vector, glosses[~right], entry), True))
    misfit = _logistic(misfits)
    misfit[[0, 2]] += np.log(_MISFIT_ODDS)  # The two constant columns.
    return {"ranking": _conditional_logit(lists), "misfit": misfit}


def _pseudo_senses(
    uses: Sequence[Use], inventory: Inventory
) -> Iterator[tuple[DictionarySense, Use, list[Use]]]:
    """A sense given to the word that was swapped in: its use there, and real uses of that word."""
    by_entry = _by_entry(uses)
    swapped = [use for use in uses if use.swapped and by_entry[use.lemma, use.pos]]
    for use in swapped[:: max(len(swapped) // _PSEUDO_WORDS, 1)]:
        if sense := inventory.sense(use.keys[0]):
            word = re.compile(rf"\b{re.escape(sense.lemma)}(?=s?\b)")
            examples = [word.sub(use.lemma, e) for e in sense.examples if word.search(e)]
            added = DictionarySense("", use.lemma, use.pos, sense.gloss, tuple(examples[:2]))
            yield added, use, by_entry[use.lemma, use.pos][:3]


def fit_addition(
    uses: Sequence[Use], dictionary: Dictionary, scorer: SenseScorer, inventory: Inventory
) -> np.ndarray:
    """From pseudo-words, and from real senses taken out of WordNet and put back by a gloss."""

    def row(use: Use, added: DictionarySense, whole: TrainedEntry, kept: np.ndarray) -> np.ndarray:
        assert scorer.head
        entry = whole.only(kept)
        (no_fit,) = scorer.head.probabilities(
            scorer.head.features(use.vector[None], [entry], [whole])
        )
        rivals = unit(entry.vectors), entry.probabilities(use.vector), no_fit
        return addition_features(use.vector, scorer.directions([added]), *rivals)[0]

    rows = []
    for added, meant, others in _pseudo_senses(uses, inventory):
        if whole := scorer.trained.entry(added.lemma, added.pos):
            every = np.arange(len(whole.rows))
            rows += [(row(use, added, whole, every), use is meant) for use in (meant, *others)]
    for use, senses, right in table_cases(uses, dictionary, _USES_PER_WORD // 4):
        whole, keys = scorer.trained.entry(use.lemma, use.pos), dictionary[use.lemma, use.pos]
        for sense, is_meant in zip(senses, right, strict=True):
            kept = ~np.isin(inventory.keys(use.lemma, use.pos), list(keys[sense]))
            # An added sense is seldom the word's main one, so the main one is never taken out.
            if whole and kept[0]:
                forms = sense, *without_examples([sense])
                rows += [(row(use, form, whole, kept), is_meant) for form in forms]
    return _logistic(rows)


def fit_gloss_heads(
    uses: Sequence[Use], dictionary: Dictionary, scorer: SenseScorer, inventory: Inventory
) -> Mapping[str, np.ndarray]:
    cases = list(table_cases(uses, dictionary, _USES_PER_WORD))
    addition = fit_addition(uses, dictionary, scorer, inventory)
    heads = fit_table_heads(cases, scorer) | {"addition": addition}
    return {name: weights.astype(np.float32) for name, weights in heads.items()}
