"""Gives targets their probabilities: of each sense, from any inventory, and that none fits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from workbench.analysis.senses.gloss_features import (
    addition_features,
    gloss_direction,
    misfit_features,
    ranking_features,
)
from workbench.analysis.senses.gloss_vectors import GlossReader
from workbench.analysis.senses.no_fit import NoFitHead
from workbench.analysis.senses.trained_senses import TrainedSenses, softmax, unit
from workbench.analysis.targets import score_senses
from workbench.lexicon.inventory import Inventory
from workbench.model.analysis import Target
from workbench.model.inventory import DictionarySense
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import damaged, model_folder

if TYPE_CHECKING:
    from workbench.neural.model import Model

SENSE_HEADS = "sense-heads.safetensors"
ADDED_ODDS = 0.3
"""The prior odds of a sense that someone thought worth adding, against all the word's others."""
_RARE_ODDS = 0.02
"""The same for a newer wordnet's own senses, most of which are rare."""
_REMEMBERED_SENSES = 16384


def load_sense_heads(model: str | Path) -> dict[str, np.ndarray]:
    """A model with none gets those of `fast` that see only cosines, and no `NoFitHead`."""
    folder = model_folder(model)
    if not (folder / SENSE_HEADS).exists():
        return {name: load_sense_heads("fast")[name] for name in ("ranking", "misfit", "addition")}
    try:
        return {name: a.astype(np.float32) for name, a in load_file(folder / SENSE_HEADS).items()}
    except (OSError, SafetensorError) as error:
        raise damaged(folder, error) from error


def _scored(target: Target, keys: Sequence[str], p: np.ndarray, no_fit: float) -> Target:
    senses = tuple(zip(keys, (p / p.sum(dtype=float)).tolist(), strict=True))
    return replace(target, senses=senses, no_fit=float(no_fit))


class SenseScorer:
    """Scores WordNet 3.0's senses by their trained vectors, and any others by their glosses."""

    def __init__(
        self, inventory: Inventory, model: "Model", weights: Mapping[str, np.ndarray]
    ) -> None:
        self._inventory, self._weights = inventory, weights
        self.trained = TrainedSenses(model.heads, inventory.wordnet30)
        self.head = NoFitHead(weights, self.trained) if "prototypes" in weights else None
        self._reader = GlossReader(model, inventory.wordnet30)
        self._direction = lru_cache(_REMEMBERED_SENSES)(self._read_direction)

    def _read_direction(self, sense: DictionarySense) -> np.ndarray:
        entry = self.trained.entry(sense.lemma, sense.pos)
        keys = self._inventory.wordnet30.keys(sense.lemma, sense.pos)
        if entry and sense.wordnet_key in keys:
            return unit(entry.vectors[keys.index(sense.wordnet_key)])
        return gloss_direction(self._reader.vectors(sense))

    def directions(self, senses: Sequence[DictionarySense]) -> np.ndarray:
        """A unit vector for each: its trained one, or else its gloss's."""
        return np.stack([self._direction(sense) for sense in senses])

    def score(self, targets: Sequence[Target], encoded: EncoderOutput) -> tuple[Target, ...]:
        """Targets that list the inventory's senses, with their probabilities."""
        if not targets:
            return ()
        words = encoded.words[[target.tokens[0] - 1 for target in targets]]
        for at, target in enumerate(targets):
            if len(target.tokens) > 1:
                words[at] = encoded.words[[token - 1 for token in target.tokens]].mean(axis=0)
        in_wordnet = score_senses(self._inventory.wordnet30, targets, encoded, self._no_fit(targets, words))
        return tuple(map(self._in_inventory, in_wordnet, words))

    def _no_fit(self, targets: Sequence[Target], words: np.ndarray) -> list[float]:
        entries = [self.trained.entry(target.lemma, target.pos) for target in targets]
        known = [at for at, entry in enumerate(entries) if entry]
        no_fit = np.ones(len(targets))
        no_fit[known] = 0
        if known and self.head:
            features = self.head.features(words[known], list(filter(None, entries)))
            no_fit[known] = self.head.probabilities(features)
        return no_fit.tolist()

    def _in_inventory(self, target: Target, word: np.ndarray) -> Target:
        """From probabilities over WordNet 3.0's senses to those over the inventory's."""
        inventory, entry = self._inventory, (target.lemma, target.pos)
        if not inventory.is_wordnet(*entry):
            senses = inventory.senses(*entry)
            trained = dict(target.senses)
            if shared := [sense for sense in senses if sense.wordnet_key in trained]:
                # A sense that the model knows and the inventory lacks is one that does not fit.
                p = np.array([trained[sense.wordnet_key] for sense in shared]) + 1e-12
                no_fit = 1 - (1 - target.no_fit) * min(p.sum(), 1)
                target = _scored(target, [sense.key for sense in shared], p, no_fit)
                added = [sense for sense in senses if sense.wordnet_key not in trained]
                scored = self.with_added(target, word, shared, added)
                by_key = dict(scored.senses)
                target = replace(scored, senses=tuple((s.key, by_key[s.key]) for s in senses))
            else:
                target = self.from_glosses(target, word, senses)
        if target.senses and (withheld := inventory.withheld(*entry)):
            shares = self._added_shares(target, word, inventory.senses(*entry), withheld)
            return replace(target, no_fit=float(1 - (1 - target.no_fit) * shares[0]))
        return target

    def from_glosses(
        self, target: Target, word: np.ndarray, senses: Sequence[DictionarySense]
    ) -> Target:
        """`target` with these senses alone, none of which the model was trained on."""
        if not senses:
            return replace(target, senses=(), no_fit=1.0)
        seen = word, self.directions(senses), self.trained.entry(target.lemma, target.pos)
        p = softmax(ranking_features(*seen) @ self._weights["ranking"])
        no_fit = 1 / (1 + np.exp(-misfit_features(*seen) @ self._weights["misfit"]))
        return _scored(target, [sense.key for sense in senses], p, no_fit)

    def with_added(
        self,
        target: Target,
        word: np.ndarray,
        senses: Sequence[DictionarySense],
        added: Sequence[DictionarySense],
    ) -> Target:
        """`target`, which is scored on `senses`, with `added` after them. Theirs keep their odds."""
        if not added:
            return target
        if not senses:
            return self.from_glosses(target, word, added)
        shares = self._added_shares(target, word, senses, added)
        confidences = np.array([p for _, p in target.confidences]) + 1e-12
        p = np.concatenate([shares[0] * confidences, shares[1:]])
        return _scored(target, [s.key for s in (*senses, *added)], p, shares[0] * target.no_fit)

    def _added_shares(
        self,
        target: Target,
        word: np.ndarray,
        senses: Sequence[DictionarySense],
        added: Sequence[DictionarySense],
    ) -> np.ndarray:
        """The probability that none of `added` is meant, and then that each is."""
        p = np.array([p for _, p in target.senses])
        rows = addition_features(
            word, self.directions(added), self.directions(senses), p, target.no_fit
        )
        wordnet = self._inventory.wordnet.name
        odds = [_RARE_ODDS if sense.source == wordnet else ADDED_ODDS for sense in added]
        return softmax(np.append(0, rows @ self._weights["addition"] + np.log(odds)))
