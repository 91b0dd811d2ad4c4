"""Seeded random samples of a query's lines, and which of their lines count as checked.

Each line has a *permanent random number*, a hash of the seed and its place, and a sample is the
lines with the lowest. So a larger sample holds a smaller, and one stays random when documents are
added or a subcorpus is chosen.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import numpy as np

from workbench.editing.project import Project
from workbench.model.errors import WorkbenchError
from workbench.search.counting.frequencies import COUNTABLE, metadata_factor
from workbench.search.counting.wording import query_text, reads_senses
from workbench.search.engine import search
from workbench.search.index.tables import Column, Mask, Numbers, offsets
from workbench.search.matches import Matches
from workbench.search.plain import Query

_SETTING = "samples"
MOST_SEED = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Sample:
    """A saved sample: a simple random one, or stratified by a metadata field."""

    query: Query
    size: int
    """In each stratum."""
    seed: int = 0
    by: str = ""

    def check(self) -> None:
        if self.size < 1 or not 0 <= self.seed <= MOST_SEED:
            raise WorkbenchError(f"A sample has 1 line or more, and a seed is 0 to {MOST_SEED}.")
        if self.by in COUNTABLE:
            raise WorkbenchError(f"Sample by a metadata field. {self.by} is a word's attribute.")
        if reads_senses(self.query.parsed()):
            raise WorkbenchError(
                "This query asks for senses, so checking a sample would change its lines. "
                "Ask for the word, and count by sense."
            )

    def is_of(self, query: Query) -> bool:
        return self.query.parsed() == query.parsed() or query_text(self.query) == query_text(query)


def saved_samples(project: Project) -> list[Sample]:
    try:
        return msgspec.json.decode(project.recall(_SETTING) or "[]", type=list[Sample])
    except msgspec.DecodeError as error:
        raise WorkbenchError(f"The samples in {project.path.name} are damaged: {error}.") from None


def _finds_just(query: Query, matches: Matches, scope: Mask) -> bool:
    corpus, first = matches.corpus, np.zeros_like(scope)
    first[matches.sentences[:1]] = True
    with suppress(WorkbenchError):  # It may name a field that is gone.
        if len(search(corpus, query.parsed(), first)):  # Which rules out most at little cost.
            return search(corpus, query.parsed(), scope).same_as(matches)
    return False


def sample_of(project: Project, query: Query, matches: Matches, scope: Mask) -> Sample | None:
    """The query's own, or else that of a query which finds the same lines in these sentences."""
    saved = saved_samples(project)
    own = next((sample for sample in saved if sample.is_of(query)), None)
    if own or reads_senses(query.parsed()):
        return own
    return next((sample for sample in saved if _finds_just(sample.query, matches, scope)), None)


def _others(project: Project, query: Query) -> list[Sample]:
    return [sample for sample in saved_samples(project) if not sample.is_of(query)]


def _store(project: Project, samples: Sequence[Sample]) -> None:
    project.remember(_SETTING, msgspec.json.encode(samples).decode())


def save_sample(project: Project, sample: Sample) -> None:
    """In place of any other of the same query."""
    sample.check()
    _store(project, [*_others(project, sample.query), sample])


def forget_sample(project: Project, query: Query) -> None:
    _store(project, _others(project, query))


class Draw:
    """A sample among some matches.

    In each stratum, its lines count up to the first that is unchecked. Were later ones to count,
    a person who skipped the hard lines would bias the estimate.
    """

    def __init__(self, sample: Sample, matches: Matches) -> None:
        self.sample, self.matches = sample, matches
        self.strata = np.zeros(len(matches), np.int64)
        if sample.by:
            self.strata = metadata_factor(matches.corpus, sample.by).codes[matches.sentences]
        self.sizes = np.bincount(self.strata)
        """Of each stratum, in matches."""
        order = np.lexsort((matches.random_numbers(sample.seed), self.strata))
        ranks = np.arange(len(order)) - np.repeat(offsets(self.sizes)[:-1], self.sizes)
        rows, ranks = order[ranks < sample.size], ranks[ranks < sample.size]
        in_turn = np.argsort(ranks, kind="stable")  # So that every stratum fills up evenly.
        self.rows: Numbers = rows[in_turn]
        """The sampled matches, in the order in which to check them."""
        ranks, strata = ranks[in_turn], self.strata[self.rows]
        self.is_checked = matches.corpus.is_decided(matches.targets[self.rows], bulk=False)
        self.checked_sizes = np.minimum(self.sizes, sample.size)
        """For each stratum, how many of its lines count."""
        np.minimum.at(self.checked_sizes, strata[~self.is_checked], ranks[~self.is_checked])
        self.counted: Numbers = self.rows[ranks < self.checked_sizes[strata]]

    @property
    def lines(self) -> Matches:
        return self.matches[self.rows]

    def weights(self, rows: Numbers) -> Column:
        """How many matches each of these counted lines stands for."""
        return np.asarray(self.sizes[self.strata[rows]] / self.checked_sizes[self.strata[rows]])

    def covers(self, rows: Column | slice) -> bool:
        """Whether each of these matches had a chance to be among the lines that count."""
        return bool(self.checked_sizes[self.strata[rows]].all())
