"""Training the taggers that only count: naive Bayes and decision lists, a word at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from workbench.analysis.taggers.features import ALWAYS, COOCCURRING, window_features
from workbench.analysis.taggers.naive_bayes import UNSEEN
from workbench.analysis.taggers.tagger import Entry, Floats
from workbench.analysis.taggers.trained import TaggerConfig, TaggerParameters, outcome
from workbench.model.progress import Progress
from workbench.training.taggers.examples import Occurrence, SenseInventory, by_entry
from workbench.training.taggers.matrices import Cell, SparseRows, weights_of
from workbench.training.taggers.recipe import Training

_BAYES_SMOOTHING = 0.3
_RULE_SMOOTHING = 0.1
"""Added to a rule's right uses and to its wrong ones."""
_LOOSE = 6


class WordExamples(NamedTuple):
    """One word's training examples, as a sparse feature matrix and labels."""

    uses: Sequence[Occurrence]
    senses: Sequence[str]
    features: np.ndarray
    matrix: sparse.csr_array
    """Uses by features."""
    labels: np.ndarray
    """Each use's sense as a place in `senses`, or -1."""
    placed: np.ndarray
    """Whether each feature is of a fixed place."""

    def outcome(self, sense: int) -> str:
        return outcome(self.uses[0].target, self.senses[sense])


def word_examples(
    uses: Sequence[Occurrence], senses: Sequence[str], least: int = 1
) -> WordExamples:
    """With the features that at least `least` of the uses have."""
    rows = SparseRows()
    for use in uses:
        rows.add(window_features(use.line, use.target))
    matrix = rows.matrix()
    kept = np.flatnonzero(matrix.sum(axis=0) >= least)
    labels = np.array([senses.index(use.sense) if use.sense in senses else -1 for use in uses])
    features = np.array(list(rows.names), object)[kept]
    placed = np.array([not name.startswith(COOCCURRING) for name in features], bool)
    return WordExamples(uses, senses, features, matrix[:, kept], labels, placed)


def sense_counts(word: WordExamples, labels: np.ndarray) -> Floats:
    """Senses by features, over the uses that have a label."""
    return (word.matrix.T @ (labels[:, None] == np.arange(len(word.senses)))).T.astype(float)


def _rules(word: WordExamples, labels: np.ndarray) -> tuple[np.ndarray, Floats]:
    """Each feature's best sense, and the smoothed log-likelihood ratio of that to all others."""
    counts = sense_counts(word, labels)
    best = counts.max(axis=0)
    # A word anywhere nearby is one of dozens, so it agrees with a sense by chance more often.
    added = _RULE_SMOOTHING * np.where(word.placed, 1, _LOOSE)
    return counts.argmax(axis=0), np.log((best + added) / (counts.sum(axis=0) - best + added))


def rule_cells(word: WordExamples, labels: np.ndarray) -> Iterator[Cell]:
    """The default rule, and the rules that come before it."""
    counts = np.bincount(labels[labels >= 0], minlength=len(word.senses))
    senses, ratios = _rules(word, labels)
    default = max(np.log((counts.max() + 0.5) / (counts.sum() - counts.max() + 0.5)), 0.01)
    useful = ratios > default
    # A rule for the default sense matters only if it can come before a rule for another.
    useful &= ratios >= ratios[useful & (senses != counts.argmax())].min(initial=np.inf)
    for sense in np.flatnonzero(counts).tolist():
        its = useful & (senses == sense)
        yield word.outcome(sense), [ALWAYS, *word.features[its]], [counts[sense], *ratios[its]]


def _bayes_cells(word: WordExamples) -> Iterator[Cell]:
    from sklearn.naive_bayes import MultinomialNB

    counts = np.bincount(word.labels)
    if np.count_nonzero(counts) == 1 or not len(word.features):
        yield from ((word.outcome(s), [ALWAYS], [counts[s]]) for s in set(word.labels.tolist()))
        return
    bayes = MultinomialNB(alpha=_BAYES_SMOOTHING).fit(word.matrix, word.labels)
    for sense, seen, logs in zip(
        bayes.classes_, bayes.feature_count_, bayes.feature_log_prob_, strict=True
    ):
        unseen = np.log(_BAYES_SMOOTHING / (seen + _BAYES_SMOOTHING).sum())
        features = [ALWAYS, UNSEEN, *word.features[seen > 0]]
        yield word.outcome(sense), features, [counts[sense], unseen, *(logs[seen > 0] - unseen)]


def train_by_word(
    inventory: SenseInventory,
    words: Mapping[Entry, Sequence[Occurrence]],
    learn: Callable[[WordExamples], Iterable[Cell]],
    training: Training,
    progress: Progress,
) -> TaggerParameters:
    """A tagger of what `learn` makes of each word with several senses."""
    least = training.least

    def cells() -> Iterator[Cell]:
        for done, (entry, uses) in enumerate(words.items()):
            progress("Training", done, len(words))
            if inventory.is_ambiguous(entry):
                yield from learn(word_examples(uses, inventory.senses(entry), least))

    examples = sum(bool(use.sense) for uses in words.values() for use in uses)
    description = TaggerConfig(training.method, {"least": least}, inventory.saved(), examples)
    return TaggerParameters(description, weights_of(cells()).arrays("weights"))


def train_naive_bayes(
    inventory: SenseInventory, uses: Sequence[Occurrence], training: Training, progress: Progress
) -> TaggerParameters:
    words = by_entry(inventory.examples(uses))
    return train_by_word(inventory, words, _bayes_cells, training, progress)


def train_decision_list(
    inventory: SenseInventory, uses: Sequence[Occurrence], training: Training, progress: Progress
) -> TaggerParameters:
    def learn(word: WordExamples) -> Iterator[Cell]:
        return rule_cells(word, word.labels)

    words = by_entry(inventory.examples(uses))
    return train_by_word(inventory, words, learn, training, progress)
