"""Gives targets their probabilities: of each sense, from any inventory, and that none fits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from workbench.analysis.learning import word_vector
from workbench.analysis.senses.gloss_features import (
    Glosses,
    addition_features,
    misfit_features,
    ranking_features,
)
from workbench.analysis.senses.gloss_vectors import GlossReader
from workbench.analysis.senses.no_fit import NoFitHead
from workbench.analysis.senses.trained_senses import TrainedEntry, TrainedSenses
from workbench.lexicon.inventory import Inventory
from workbench.model.analysis import Target
from workbench.model.inventory import MODERN, DictionarySense
from workbench.neural.head_files import read_head
from workbench.neural.output import EncoderOutput
from workbench.neural.vectors import softmax
from workbench.neural.weights import model_folder

if TYPE_CHECKING:
    from workbench.neural.model import Model

Senses = tuple[DictionarySense, ...]
SENSE_HEADS = "sense-heads.safetensors"
ADDED_ODDS = 0.3
"""The prior odds of a sense that someone thought worth adding, against all the word's others."""
_SUPPLEMENT_ODDS = 0.15
"""The same for the supplement's, which nobody chose for this text."""
_RARE_ODDS = 0.02
"""The same for a newer wordnet's own senses, most of which are rare."""
_USUAL_NO_FIT = 0.02
_REMEMBERED_LISTS = 8192


def load_sense_heads(model: str | Path) -> dict[str, np.ndarray]:
    """A model with none gets those of `fast` for glosses, and no `NoFitHead`."""
    folder = model_folder(model)
    if not (folder / SENSE_HEADS).exists():
        return {name: load_sense_heads("fast")[name] for name in ("ranking", "misfit", "addition")}
    return read_head(folder / SENSE_HEADS)[0]


def _scored(target: Target, keys: Sequence[str], p: np.ndarray, no_fit: float) -> Target:
    senses = tuple(zip(keys, (p / p.sum(dtype=float)).tolist(), strict=True))
    return replace(target, senses=senses, no_fit=float(no_fit))


def _fits(no_fit: float, not_added: float) -> float:
    """The probability of the senses that were there before some were added.

    A high `no_fit` is mostly the evidence for the added senses, and must not count twice.
    """
    return float(min(1 - no_fit, not_added * (1 - min(no_fit, _USUAL_NO_FIT))))


class SenseScorer:
    """Scores WordNet 3.0's senses by their trained vectors, and any others by their glosses."""

    def __init__(
        self, inventory: Inventory, model: "Model", weights: Mapping[str, np.ndarray]
    ) -> None:
        self._inventory, self._weights = inventory, weights
        self.trained = TrainedSenses(model.heads, inventory.wordnet30)
        self.head = NoFitHead(weights, self.trained) if "prototypes" in weights else None
        self._reader = GlossReader(model, inventory.wordnet30)
        self.glosses = lru_cache(_REMEMBERED_LISTS)(self._glosses)

    def _rows(self, sense: DictionarySense) -> np.ndarray:
        entry = self.trained.entry(sense.lemma, sense.pos)
        keys = self._inventory.wordnet30.keys(sense.lemma, sense.pos)
        if entry and sense.wordnet_key in keys:
            return entry.vectors[[keys.index(sense.wordnet_key)]]
        return self._reader.vectors(sense)

    def _glosses(self, senses: Senses) -> Glosses:
        """A sense of WordNet 3.0 is given by its trained vector."""
        return Glosses.of([self._rows(sense) for sense in senses])

    def score(self, targets: Sequence[Target], encoded: EncoderOutput) -> tuple[Target, ...]:
        """The targets with the inventory's senses, and their probabilities."""
        words = [word_vector(target, encoded) for target in targets]
        return self.score_words(targets, words)

    def score_words(
        self, targets: Sequence[Target], words: Sequence[np.ndarray]
    ) -> tuple[Target, ...]:
        entries = [self.trained.entry(target.lemma, target.pos) for target in targets]
        known = [at for at, entry in enumerate(entries) if entry]
        no_fit = np.zeros(len(targets))
        if known and self.head:
            found = np.stack([words[at] for at in known]), list(filter(None, entries))
            no_fit[known] = self.head.probabilities(self.head.features(*found))
        return tuple(map(self._score, targets, words, entries, no_fit))

    def _score(
        self, target: Target, word: np.ndarray, trained: TrainedEntry | None, no_fit: float
    ) -> Target:
        inventory, entry = self._inventory, (target.lemma, target.pos)
        if trained:
            p = trained.probabilities(word, self._weights["sharpness"][0] if self.head else 1)
            target = _scored(target, inventory.wordnet30.keys(*entry), p, no_fit)
        else:
            target = replace(target, senses=(), no_fit=1.0)
        if not inventory.is_wordnet(*entry):
            target = self._moved(target, word, inventory.senses(*entry))
        if target.senses and (withheld := tuple(inventory.withheld(*entry))):
            shares = self._added_shares(word, inventory.senses(*entry), withheld)
            return replace(target, no_fit=1 - _fits(target.no_fit, shares[0]))
        return target

    def _moved(self, target: Target, word: np.ndarray, senses: Senses) -> Target:
        """From probabilities over WordNet 3.0's senses to those over another list."""
        trained = dict(target.senses)
        shared = tuple(sense for sense in senses if sense.wordnet_key in trained)
        if not shared:
            return self.from_glosses(target, word, senses)
        # A sense that the model knows and the list lacks is one more way not to fit.
        p = np.array([trained[sense.wordnet_key] for sense in shared]) + 1e-12
        no_fit = 1 - (1 - target.no_fit) * min(p.sum(), 1)
        target = _scored(target, [sense.key for sense in shared], p, no_fit)
        added = tuple(sense for sense in senses if sense.wordnet_key not in trained)
        target = self.with_added(target, word, shared, added)
        by_key = dict(target.senses)
        return replace(target, senses=tuple((sense.key, by_key[sense.key]) for sense in senses))

    def from_glosses(self, target: Target, word: np.ndarray, senses: Senses) -> Target:
        """`target` with these senses alone, none of which the model was trained on."""
        if not senses:
            return replace(target, senses=(), no_fit=1.0)
        glosses, entry = self.glosses(senses), self.trained.entry(target.lemma, target.pos)
        p = softmax(ranking_features(word, glosses, entry) @ self._weights["ranking"])
        _, no_fit = softmax(np.array([0, misfit_features(word, glosses) @ self._weights["misfit"]]))
        return _scored(target, [sense.key for sense in senses], p, no_fit)

    def with_added(self, target: Target, word: np.ndarray, senses: Senses, added: Senses) -> Target:
        """`target`, which is scored on `senses`, with `added` after them. Those keep their odds."""
        if not added:
            return target
        if not senses:
            return self.from_glosses(target, word, added)
        shares = self._added_shares(word, senses, added)
        fits = _fits(target.no_fit, shares[0])
        p = np.concatenate([[fits * p + 1e-12 for _, p in target.senses], shares[1:]])
        return _scored(target, [s.key for s in (*senses, *added)], p, max(shares[0] - fits, 0))

    def _added_shares(self, word: np.ndarray, senses: Senses, added: Senses) -> np.ndarray:
        """The probability that none of `added` is meant, and then that each is."""
        entry, rivals = self.trained.entry(senses[0].lemma, senses[0].pos), self.glosses(senses)
        borrowed = bool(senses[0].wordnet_key and entry and entry.is_borrowed)
        rows = addition_features(word, self.glosses(added), rivals.directions, borrowed)
        priors = {self._inventory.wordnet.name: _RARE_ODDS, MODERN: _SUPPLEMENT_ODDS}
        odds = [priors.get(sense.source, ADDED_ODDS) for sense in added]
        return softmax(np.append(0, rows @ self._weights["addition"] + np.log(odds)))
