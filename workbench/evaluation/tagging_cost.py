"""The thesis's third experiment: how much of a person's work a tagger's shortlist saves."""

from collections.abc import Mapping, Sequence

import numpy as np

from workbench.analysis.taggers.tagger import Floats, ranked
from workbench.formats.reports import Cell, Plot, Report, Table
from workbench.model.errors import WorkbenchError
from workbench.training.taggers.examples import Text, uses_in

_FRACTIONS = np.arange(21) / 20
_THRESHOLDS = np.array([0.001, 0.003, 0.01, 0.02, 0.05, *np.arange(1, 11) / 10])


def relative_cost(shown: Floats, missed: Floats) -> Floats:
    """A person reads a share of the other senses, and all when the right one is missed."""
    return shown + missed - shown * missed


def _curves(texts: Sequence[Text]) -> tuple[int, list[tuple[Floats, Floats]]]:
    """The number of words. Then by fraction and by threshold, the shares shown and the costs."""
    others, ranks, listed = [], [], []
    for use in uses_in(texts):
        target = use.target
        if use.sense and target.decision and len(target.senses) > 1:
            right = [key in target.decision.keys for key in ranked(target)]
            probs = np.array([p for _, p in target.senses])
            others.append(len(right) - 1)
            ranks.append(right.index(True) if any(right) else len(right))
            listed.append((probs[:, None] >= _THRESHOLDS * probs.max()).sum(axis=0) - 1)
    if not others:
        raise WorkbenchError("No tagged word there has several senses. Give a tagged corpus.")
    rank, rest = np.array(ranks)[:, None], np.array(others)[:, None]
    curves = []
    for shown in (np.floor(_FRACTIONS * rest + 0.5), np.array(listed)):
        shares = shown.sum(axis=0) / rest.sum()
        curves.append((shares, relative_cost(shares, (rank > shown).mean(axis=0))))
    return len(ranks), curves


def tagging_cost(tagged: Mapping[str, Sequence[Text]]) -> Report:
    """From each tagger's name, and the texts with its probabilities and the right senses."""
    rows: list[list[Cell]] = []
    fractions, thresholds, words = {}, {}, 0
    for name, texts in tagged.items():
        words, ((_, by_a), (shown, by_t)) = _curves(texts)
        a, t = by_a.argmin(), by_t.argmin()
        figures = by_a[0], by_a[a], _FRACTIONS[a], by_t[t], _THRESHOLDS[t], shown[t]
        rows.append([name, *map(float, figures)])
        fractions[name] = _FRACTIONS.tolist(), by_a.tolist()
        thresholds[name] = _THRESHOLDS.tolist(), by_t.tolist()
    columns = (
        "tagger",
        "best sense alone",
        "least by fraction",
        "at a",
        "least by threshold",
        "at t",
        "share shown",
    )
    return [
        Table(
            "costs",
            f"The relative cost of tagging {words:,} words with several senses",
            columns,
            rows,
            3,
        ),
        Plot(
            "by-fraction",
            "Showing the best sense and a fraction of the rest",
            "Fraction a",
            "Relative cost",
            fractions,
        ),
        Plot(
            "by-threshold",
            "Showing the senses with t times the best probability",
            "Threshold t",
            "Relative cost",
            thresholds,
        ),
    ]
