"""Yarowsky's (1995) bootstrapping: a decision list grown from seeds over untagged text."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from workbench.analysis.taggers.tagger import Entry
from workbench.analysis.taggers.trained import TaggerParameters
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.model.tags import canonical_key
from workbench.training.taggers.counting import (
    WordExamples,
    rule_cells,
    sense_counts,
    train_by_word,
)
from workbench.training.taggers.examples import Occurrence, SenseInventory, by_entry
from workbench.training.taggers.matrices import Cell
from workbench.training.taggers.recipe import Training

Seeds = Mapping[str, Sequence[str]]
"""For each sense (`bass#2`, a key, or a label of one's own), words that signal it."""

_ROUNDS = 12
_LABELLED = 0.8
"""The share of the untagged uses that the last round labels. The rest are too doubtful."""
_SMOOTHING = 20
"""How many average uses are added to each sense's own."""


def _seed_senses(inventory: SenseInventory, entry: Entry, seeds: Seeds) -> dict[str, Sequence[str]]:
    """The seeds that are of this word, by key or label."""
    keys = inventory.wordnet.keys(*entry)
    found = {}
    for written, words in seeds.items():
        sense = canonical_key(written)
        lemma, _, number = sense.rpartition("#")
        if not (lemma or "%" in sense) or sense in keys:
            found[sense] = words
        elif lemma == entry[0]:
            if not (number.isdecimal() and 1 <= int(number) <= len(keys)):
                raise WorkbenchError(
                    f"There is no {sense} as {entry[1]}. Give a number from 1 to {len(keys)}, or "
                    f"name the part of speech, as --word {lemma}.n."
                )
            found[keys[int(number) - 1]] = words
    return found


def _seeded(word: WordExamples, seeds: Seeds) -> np.ndarray:
    """The tagged uses' senses, and a seed's for each use that has only that sense's seeds."""
    hits = np.zeros((len(word.uses), len(word.senses)), bool)
    for sense, words in seeds.items():
        wanted = {text.lower() for text in words}
        for at, (_, line, target) in enumerate(word.uses):
            forms = [form.lower() for form in line.sentence.forms]
            first, last = target.tokens[0] - 1, target.tokens[-1]
            pairs = " ".join(forms[max(first - 1, 0) : last]), " ".join(forms[first : last + 1])
            around = {*forms, *pairs, *(lemma for lemma, _ in line.topic)}
            hits[at, word.senses.index(sense)] = not wanted.isdisjoint(around)
    signalled = np.where(hits.sum(axis=1) == 1, hits.argmax(axis=1), -1)
    return np.where(word.labels >= 0, word.labels, signalled)


def _one_sense_per_discourse(labels: np.ndarray, texts: np.ndarray, senses: int) -> np.ndarray:
    """Where two or more of a text's uses, and three quarters, have one sense, all take it."""
    votes = np.zeros((texts.max() + 1, senses))
    np.add.at(votes, (texts[labels >= 0], labels[labels >= 0]), 1)
    agreed = (votes.max(axis=1) >= 2) & (votes.max(axis=1) >= 0.75 * votes.sum(axis=1))
    return np.where(agreed[texts], votes.argmax(axis=1)[texts], labels)


def bootstrap(word: WordExamples, seeded: np.ndarray, discourse: bool = True) -> np.ndarray:
    """A sense for the uses that the seeds lead to, and -1 for the rest. The seeds never change.

    Each round learns from the labels so far, and labels afresh a larger share of the surest uses.
    Two things keep one sense from overrunning the others, as it does with a plain threshold: the
    senses grow in the proportions of their seeds, and a use is judged by the sum of its features'
    log-likelihood ratios, and not by the strongest alone.
    """
    untagged, senses = seeded < 0, len(word.senses)
    shares = np.bincount(seeded[~untagged], minlength=senses) / np.count_nonzero(~untagged)
    if not untagged.any() or np.count_nonzero(shares) < 2:
        return seeded
    texts = np.unique([id(use.text) for use in word.uses], return_inverse=True)[1]
    usual, labels = word.matrix.sum(axis=0) / len(seeded), seeded
    for done in range(1, _ROUNDS + 1):
        sizes = np.bincount(labels[labels >= 0], minlength=senses)[:, None]
        ratios = (sense_counts(word, labels) / usual + _SMOOTHING) / (sizes + _SMOOTHING)
        scores = np.where(shares > 0, word.matrix @ np.log(ratios).T, -np.inf)
        best, margins = scores.argmax(axis=1), np.diff(np.sort(scores)[:, -2:]).ravel()
        quotas = np.ceil(untagged.sum() * shares * _LABELLED * (done / _ROUNDS) ** 2).astype(int)
        labels = seeded.copy()
        for sense in np.flatnonzero(shares):
            found = np.flatnonzero(untagged & (best == sense) & (margins > 0))
            labels[found[np.argsort(-margins[found], kind="stable")[: quotas[sense]]]] = sense
        if discourse:
            labels = np.where(untagged, _one_sense_per_discourse(labels, texts, senses), seeded)
    return labels


def train_yarowsky(
    inventory: SenseInventory, uses: Sequence[Occurrence], training: Training, progress: Progress
) -> TaggerParameters:
    """The seeds are the uses that are tagged, and those near a seed word."""
    seeds = training.seeds
    words = by_entry(use for use in uses if use.sense or use.target.decision is None)
    if any("#" not in sense and "%" not in sense for sense in seeds) and len(words) > 1:
        raise WorkbenchError(
            "Seeds with labels of your own are for one word. Name it, as --word bass.n."
        )
    signals = {entry: _seed_senses(inventory, entry, seeds) for entry in words}
    for entry, found in signals.items():
        if not set(found) <= set(inventory.senses(entry)):
            inventory.labels[entry] = (*dict.fromkeys([*inventory.labels.get(entry, ()), *found]),)
    words = {e: its for e, its in words.items() if signals[e] or any(use.sense for use in its)}
    bootstrapped = []

    def learn(word: WordExamples) -> Iterator[Cell]:
        seeded = _seeded(word, signals[word.uses[0].entry])
        if (seeded >= 0).any():
            bootstrapped.append(word.uses[0].entry)
            yield from rule_cells(word, bootstrap(word, seeded, training.discourse))

    trained = train_by_word(inventory, words, learn, training, progress)
    if not bootstrapped:
        raise WorkbenchError(
            "No word with several senses is tagged or stands near a seed. Tag a few uses of each "
            "sense, or give seeds, as bass#2=guitar,player."
        )
    return trained
