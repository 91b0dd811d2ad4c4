"""The `noun-groups` experiment: every algorithm with every measure, on labelled groups."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workbench.formats.reports import Cell, Plot, Report, Table
from workbench.formats.tables.word_lists import LabelledNoun, read_labelled_groups
from workbench.lexicon.similarity.catalogue import ALGORITHMS, DEFAULT, MEASURES
from workbench.lexicon.similarity.groups import NounGroup, support_of, thresholds
from workbench.lexicon.similarity.learned.grouping import LEAST_SUPPORT, group_features
from workbench.lexicon.similarity.measures import measure_named
from workbench.lexicon.similarity.results import GroupedNoun
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.training.similarity_fitting import FOLDS, fit_groups

Labels = Sequence[Sequence[LabelledNoun]]
_COLUMNS = ("accuracy", "precision", "recall", "F1", "no-sense accuracy", "senses considered")
_QUANTILES = np.linspace(0.02, 0.26, 13)


class GroupScore(NamedTuple):
    """The thesis's statistics, and F1. All but the last are percentages."""

    accuracy: float
    precision: float
    recall: float
    f1: float
    no_sense: float
    considered: float
    """The senses with any support, for each noun that was given one."""


def score_groups(labels: Labels, answers: Iterable[Sequence[GroupedNoun]]) -> GroupScore:
    both = [pair for each in zip(labels, answers, strict=True) for pair in zip(*each, strict=True)]
    answered = [(label, noun, noun.sense) for label, noun in both if noun.sense]
    right = sum(sense.key in label.keys for label, _, sense in answered)
    possible = sum(bool(label.keys) for label, _ in both)
    rightly_left = sum(not label.keys and not noun.sense for label, noun in both)
    considered = sum(support > 0 for _, noun, _ in answered for support in noun.support)
    return GroupScore(
        100 * (right + rightly_left) / len(both),
        100 * right / max(len(answered), 1),
        100 * right / max(possible, 1),
        200 * right / max(len(answered) + possible, 1),
        100 * rightly_left / max(len(both) - possible, 1),
        considered / max(len(answered), 1),
    )


def groups_of(labels: Labels, measure: str, progress: Progress) -> list[NounGroup]:
    chosen = measure_named(measure, progress=progress)
    return [NounGroup([label.noun for label in group], chosen) for group in labels]


def usable_labels(path: Path, progress: Progress) -> Labels:
    """The groups with two known nouns or more, as one noun alone has nothing to go by."""
    labels = read_labelled_groups(path)
    groups = groups_of(labels, DEFAULT, progress)
    usable = [each for each, group in zip(labels, groups, strict=True) if len(group.words) > 1]
    if len(usable) < FOLDS:
        raise WorkbenchError(f"{path} has under {FOLDS} groups of two known nouns. Add more.")
    return usable


def _held_out(labels: Labels, groups: list[NounGroup]) -> list[list[GroupedNoun]]:
    """Our algorithm's answer for each group, when it is fitted on the other folds alone."""
    evidence = list(map(group_features, groups))
    examples = list(zip(groups, evidence, labels, strict=True))
    models = [
        fit_groups([example for at, example in enumerate(examples) if at % FOLDS != fold])
        for fold in range(FOLDS)
    ]
    return [
        group.labelled(evidence[at].support(models[at % FOLDS]), LEAST_SUPPORT)
        for at, group in enumerate(groups)
    ]


def _run(
    labels: Labels, groups: list[NounGroup], name: str, least: float | None = None
) -> GroupScore:
    return score_groups(labels, (g.labelled(support_of(g, name, least)) for g in groups))


def _best_threshold(labels: Labels, groups: list[NounGroup]) -> tuple[float, float]:
    """The best threshold for `related`, of those that leave out a few nouns, and its F1."""
    highest = [np.maximum.reduceat(g.similarities.max(axis=1), g.starts) for g in groups]
    tried = {float(f"{x:.2g}") for x in np.quantile(np.concatenate(highest), _QUANTILES)}
    f1, least = max((_run(labels, groups, "related", x).f1, x) for x in tried)
    return least, f1


def noun_groups_experiment(path: Path, progress: Progress) -> Report:
    labels, measures = usable_labels(path, progress), (DEFAULT, *MEASURES)
    scores: dict[tuple[str, str], GroupScore] = {}
    tuning: list[list[Cell]] = []
    for done, measure in enumerate(measures):
        progress("Labelling groups", done, len(measures))
        groups = groups_of(labels, measure, progress)
        if measure == DEFAULT:
            answers = _held_out(labels, groups)
            scores[DEFAULT, measure] = score_groups(labels, answers)
            folds = [score_groups(labels[at::FOLDS], answers[at::FOLDS]) for at in range(FOLDS)]
            scores["first", ""] = _run(labels, groups, "first")
        for algorithm in list(ALGORITHMS)[1:]:
            scores[algorithm, measure] = _run(labels, groups, algorithm)
        least, f1 = _best_threshold(labels, groups)
        tuning.append([measure, f"{thresholds()[measure]:g}", f"{least:g}", f1])
    series = {
        algorithm: (measures, [scores[algorithm, measure].f1 for measure in measures])
        for algorithm in list(ALGORITHMS)[1:]
    }
    return [
        Table(
            "algorithms",
            f"{len(labels)} groups. The default algorithm is scored on groups held out of its fit.",
            ["algorithm", "measure", *_COLUMNS],
            [[*names, *score] for names, score in scores.items()],
        ),
        Table(
            "folds",
            "The default algorithm on each held-out fold",
            ["fold", *_COLUMNS],
            [[number, *score] for number, score in enumerate(folds, 1)],
        ),
        Table(
            "thresholds",
            "The thresholds of `related`",
            ["measure", "shipped", "best on these groups", "its F1"],
            tuning,
        ),
        Plot("f1", "Noun groups", "Measure", "F1", series, "bars"),
    ]
