"""The thesis's experiments with its maximum-entropy tagger, on `give` and ten nouns of SemCor."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from workbench.analysis.taggers.maxent.settings import THESIS, MaxentSettings
from workbench.analysis.taggers.tagger import Floats
from workbench.formats.reports import Cell, Plot, Report, Table
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.training.taggers.examples import Occurrence, SenseInventory, Text, uses_in
from workbench.training.taggers.maxent.design import VARIANCES, context_features, design
from workbench.training.taggers.maxent.fitting import MaxentProblem, fit
from workbench.training.taggers.maxent.training import borrowed_examples

_NOUNS = "dog eye family information instruction party report suggestion vote work"
WORDS = (("give", "VERB"), *((noun, "NOUN") for noun in _NOUNS.split()))

_TRAINING_SHARE = 0.7
_REPAIRED = MaxentSettings(("context", "distribution"), iterations=31, tagged_contexts=True)
_OTHERS = {
    "one model, repaired": _REPAIRED,
    "one model, repaired, more features": replace(
        _REPAIRED, features=("context", "distribution", "window", "classes")
    ),
}
"""Neither has WordNet's tag counts, which were counted on the test sentences too."""


def _alone(use: Occurrence) -> Occurrence:
    """With the other words of its sentence untagged."""
    targets = tuple(t if t is use.target else replace(t, decision=None) for t in use.line.targets)
    return use._replace(line=replace(use.line, targets=targets))


def _ranks(problem: MaxentProblem, weights: Floats) -> np.ndarray:
    """Each right sense's, from 1. A tie goes to the lower sense number."""
    scores, right = problem.scores(weights).round(5), problem.right[problem.examples]
    ahead = (scores > scores[right]) | ((scores == scores[right]) & (np.arange(len(right)) < right))
    return 1 + np.bincount(problem.examples, ahead)


def _history(
    problem: MaxentProblem, training: np.ndarray, test: np.ndarray, settings: MaxentSettings
) -> np.ndarray:
    """Iterations, from 0, by test examples: the ranks."""
    asked = problem.of_examples(test)
    found = [_ranks(asked, np.zeros(len(problem.precisions)))]
    fit(
        problem.of_examples(training),
        settings.trainer,
        settings.iterations,
        lambda _, weights: found.append(_ranks(asked, weights)),
    )
    return np.array(found + found[-1:] * (settings.iterations + 1 - len(found)))


def _models(
    inventory: SenseInventory,
    training: Sequence[Occurrence],
    test: Sequence[Occurrence],
    progress: Progress,
) -> Iterator[tuple[str, np.ndarray]]:
    examples = [use for use in training if inventory.is_ambiguous(use.entry)]
    learning, asked = np.arange(len(examples)), len(examples) + np.arange(len(test))

    def problem_for(settings: MaxentSettings) -> tuple[MaxentProblem, np.ndarray]:
        """A feature that only test examples bear out is never trained, and keeps a weight of 0."""
        contexts = context_features(inventory, training, settings, 1)
        made = design(inventory, [*examples, *test], contexts, settings, 1, progress)
        return made.problem, made.kinds

    whole, kinds = problem_for(THESIS)
    without = whole.with_features(np.flatnonzero(kinds == list(VARIANCES).index("context")))
    own = dict(borrowed_examples(inventory, examples, THESIS.similarity, WORDS))
    for name, problem in (("", whole), (", no distribution", without)):
        progress(f"Training one model{name}", 0, 0)
        yield f"one model{name}", _history(problem, learning, asked, THESIS)
        ranks = np.tile(
            _ranks(problem, np.zeros(len(problem.precisions)))[asked], (THESIS.iterations + 1, 1)
        )
        for done, (entry, its) in enumerate(own.items()):
            progress(f"Training per word{name}", done, len(own))
            if len(places := np.flatnonzero([use.entry == entry for use in test])):
                small = problem.of_examples(np.concatenate([its, asked[places]])).compact()[0]
                numbers = np.arange(len(its) + len(places))
                ranks[:, places] = _history(small, numbers[: len(its)], numbers[len(its) :], THESIS)
        yield f"per word{name}", ranks
    for name, settings in _OTHERS.items():
        yield name, _history(problem_for(settings)[0], learning, asked, settings)


def _accuracy(ranks: np.ndarray) -> float | None:
    return 100 * float(np.mean(ranks == 1)) if len(ranks) else None


def _mean(ranks: np.ndarray) -> float | None:
    return float(ranks.mean()) if len(ranks) else None


def eleven_words(
    wordnet: WordNet, texts: Sequence[Text], seed: int = 0, progress: Progress = silent
) -> Report:
    """`texts` hold the parsed sentences that use the words. All their tagged words are examples."""
    inventory, rng = SenseInventory(wordnet, ()), random.Random(seed)
    learned = {id(line) for text in texts for line in text.lines if rng.random() < _TRAINING_SHARE}
    uses = inventory.examples(uses_in(texts))
    training = [use for use in uses if id(use.line) in learned]
    test = [use for use in uses if id(use.line) not in learned and use.entry in WORDS]
    if not training or not test:
        raise WorkbenchError("Too few sentences use the eleven words. Give semcor.zip.")
    both = dict(_models(inventory, training, [*test, *map(_alone, test)], progress))
    histories = {name: ranks[:, : len(test)] for name, ranks in both.items()}
    first = np.array([1 + inventory.senses(use.entry).index(use.sense) for use in test])
    of_word = {word: np.array([use.entry == (word, pos) for use in test]) for word, pos in WORDS}
    seen = {use.sense for use in training}
    nouns, unseen = ~of_word["give"], np.array([use.sense not in seen for use in test])

    def row(name: str, ranks: np.ndarray, untagged: np.ndarray) -> list[Cell]:
        figures = _accuracy(ranks), _accuracy(ranks[nouns]), _mean(ranks), _accuracy(untagged)
        return [name, *figures, _accuracy(ranks[unseen]), _mean(ranks[unseen])]

    rows = [row("first sense", first, first)]
    rows += [row(name, *np.split(ranks[-1], 2)) for name, ranks in both.items()]
    # As in the thesis, which it flatters: each word's best model and iteration on the test.
    tried = np.vstack([both[name][1:] for name in both if name.startswith("per word")])
    best = np.ones(2 * len(test))
    for its in of_word.values():
        chosen = (tried[:, : len(test)][:, its] == 1).sum(axis=1).argmax()
        best[np.tile(its, 2)] = tried[chosen, np.tile(its, 2)]
    rows.append(row("per word, chosen on the test", *np.split(best, 2)))
    finals = {"first sense": first} | {name: ranks[-1] for name, ranks in histories.items()}
    by_word: list[list[Cell]] = [
        [name, *(_accuracy(ranks[its]) for its in of_word.values())]
        for name, ranks in finals.items()
    ]
    counts: list[Cell] = ["test examples", *(int(its.sum()) for its in of_word.values())]
    steps = list(range(THESIS.iterations + 1))
    accuracies = {n: (steps, (100 * (r == 1).mean(axis=1)).tolist()) for n, r in histories.items()}
    mean_ranks = {n: (steps, r.mean(axis=1).tolist()) for n, r in histories.items()}
    title = (
        f"Accuracy on {len(test):,} test examples, {unseen.sum()} of them of unseen senses, "
        f"after {THESIS.iterations} iterations on {len(training):,} tags"
    )
    columns = (
        "model",
        "all",
        "nouns",
        "mean rank",
        "untagged contexts",
        "unseen senses",
        "their mean rank",
    )
    return [
        Table("models", title, columns, rows),
        Table("words", "Accuracy by word", ("model", *of_word), [counts, *by_word]),
        Plot("accuracy", "Accuracy on the test examples", "Iteration", "Percent", accuracies),
        Plot("rank", "The right sense's mean rank", "Iteration", "Rank", mean_ranks),
    ]
