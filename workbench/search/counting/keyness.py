"""Keyness: the lemmas or senses that set one subcorpus apart from another."""

from functools import partial
from typing import Any

import numpy as np

from workbench.editing.suggestions.states import StateBuilder
from workbench.formats.charts.chart import ChartSpec, Series
from workbench.model.descriptions import VERDICTS
from workbench.model.errors import WorkbenchError
from workbench.search.counting.counts import needs_tags
from workbench.search.counting.frequencies import COUNTABLE, Factor, attribute_factor
from workbench.search.counting.parts import Part
from workbench.search.counting.results import (
    TEXT,
    UNCHECKED,
    CountPlot,
    Grid,
    Lines,
    Result,
    number_column,
    rounded,
)
from workbench.search.counting.statistics import MILLION, log_likelihood, log_ratio
from workbench.search.index.attributes import OF_TARGETS
from workbench.search.index.corpus import Corpus
from workbench.search.matches import Matches

_BARS_A_SIDE = 10


def check_attribute(by: str) -> None:
    if by not in COUNTABLE:
        raise WorkbenchError(f"Keyness is by a word's attribute, such as lemma or sense: not {by}.")


def _is_item(by: str, value: str) -> bool:
    """Punctuation is none, and nor is a name or a word that takes no sense."""
    if by == "sense":
        return value.partition("\t")[0] not in ("", *VERDICTS)
    return any(map(str.isalnum, value))


class Keyness(Result):
    """Every item of either side, by log-likelihood: the focus's own first, and the other's last."""

    def __init__(
        self, states: StateBuilder, corpus: Corpus, by: str, focus: Part, reference: Part | None
    ) -> None:
        """With no `reference`, it is the rest of the corpus."""
        super().__init__(states.project)
        check_attribute(by)
        self._corpus, self._by = corpus, by
        self._parts = focus, reference or focus.rest
        self.query = f"keyness by {by}: {focus.name} against {self._parts[1].name}"
        self._sizes = [int(corpus.lengths[part.sentences].sum()) for part in self._parts]
        for part, size in zip(self._parts, self._sizes, strict=True):
            if not size:
                raise WorkbenchError(f"There is no text in {part.name}, so nothing to compare.")
        sides = [np.flatnonzero(np.repeat(p.sentences, corpus.lengths)) for p in self._parts]
        if by in OF_TARGETS:  # A multiword counts once.
            sides = [at[corpus.tokens["first"][at] == corpus.token_of(at)] for at in sides]
        found = attribute_factor(corpus, by, np.concatenate(sides))
        self._sides, self._codes = sides, np.split(found.codes, [len(sides[0])])
        counts = np.array([np.bincount(c, minlength=len(found.values)) for c in self._codes])
        items = np.flatnonzero([_is_item(by, value) for value in found.values])
        g2, ratio = (f(*counts[:, items], *self._sizes) for f in (log_likelihood, log_ratio))
        is_more = counts[0, items] * self._sizes[1] > counts[1, items] * self._sizes[0]
        order = np.argsort(np.where(is_more, -g2, g2), kind="stable")
        self._factor = Factor(by, items[order], found.values)
        self._counts, self._g2, self._ratio = counts[:, items[order]], g2[order], ratio[order]
        self._own = int(is_more.sum())
        self._rates = MILLION * self._counts / np.array(self._sizes)[:, None]
        self.basis = UNCHECKED if needs_tags([by]) else TEXT
        self.warning = (
            f"The counts rest on unchecked tags: the model "
            f"“{states.analyses.settings.model}” gave each {by} that is not confirmed."
        ) * (self.basis == UNCHECKED)

    @property
    def summary(self) -> str:
        (one, other), sizes = self._parts, self._sizes
        shared = " They share some text." * bool((one.sentences & other.sentences).any())
        focus = f"Focus: {one.name}, {sizes[0]:,} tokens."
        return f"{focus} Reference: {other.name}, {sizes[1]:,} tokens.{shared}"

    @property
    def notes(self) -> list[str]:
        key = (
            "G² is the log-likelihood: over 3.84, p < .05, and over 15.13, p < .0001. "
            "The log ratio is binary, and takes 0 as 0.5."
        )
        notes = [f"Query: {self.query}", self.summary, *self.remarks, self.warning, key]
        return list(filter(None, notes))

    def lines(self, side: int | None, row: int) -> Lines:
        """Of the focus, of the reference, or with None of both."""
        sides = (0, 1) if side is None else (side,)
        own = [self._sides[s][self._codes[s] == self._factor.codes[row]] for s in sides]
        at, where = np.unique(np.concatenate(own)), " and ".join(self._parts[s].name for s in sides)
        return Matches(self._corpus, at, at + 1, at), f"{self.name(self._factor, row)} · {where}"

    def columns(self) -> dict[str, list[Any]]:
        length = len(self._g2)
        return self.label_values(self._factor, np.arange(length)) | {
            "count": self._counts[0].tolist(),
            "per_million": rounded(self._rates[0], 2),
            "reference_count": self._counts[1].tolist(),
            "reference_per_million": rounded(self._rates[1], 2),
            "log_likelihood": rounded(self._g2, 3),
            "log_ratio": rounded(self._ratio, 3),
            "rests_on": [self.basis] * length,
            "query": [self.query] * length,
        }

    @property
    def _title(self) -> str:
        return f"Key {self._by}s of {self._parts[0].name}, against {self._parts[1].name}"

    def grid(self) -> Grid:
        columns = self.label_columns([self._factor], np.arange(len(self._g2)))
        for side, title in enumerate(("Focus", "Reference")):
            lines = partial(self.lines, side)
            columns.append(number_column(title, self._counts[side], ",", lines))
            columns.append(number_column("Per million", self._rates[side], ",.1f", lines))
        columns.append(number_column("G²", self._g2, ",.2f", partial(self.lines, None)))
        columns.append(number_column("Log ratio", self._ratio, "+.2f", partial(self.lines, None)))
        return Grid(self._title, columns, len(self._g2), self.notes)

    def plot(self) -> CountPlot:
        rows = range(len(self._g2))
        shown = [*rows[: self._own][:_BARS_A_SIDE], *rows[self._own :][-_BARS_A_SIDE:]]
        key = f"The bars are the {_BARS_A_SIDE} of each side with the highest G²."
        chart = ChartSpec(
            "bars",
            self._title,
            "",
            "Log ratio (above 0: commoner in the focus)",
            [self.described([self._factor], row, 34) for row in shown],
            np.arange(len(shown), dtype=float),
            [Series("", self._ratio[shown])],
            notes=[*self.notes, key],
        )
        return CountPlot(chart, lambda _, at: self.lines(None, shown[at]))
