"""A run of words that is parsed as one: a whole sentence, or a chunk of one past the budget."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from workbench.model.decisions import PosDecision
from workbench.model.linkage import Link, Linkage, Parse
from workbench.model.tags import UPOS
from workbench.parsing.constraints import Constraint, LinkConstraints, unconstrained
from workbench.parsing.dictionary import Dictionary
from workbench.parsing.forests import ForestBuilder, ForestLevel, OverBudgetError
from workbench.parsing.grammar.notation import COST_UNIT
from workbench.parsing.kernels.inside_outside import COST
from workbench.parsing.linkage_statistics import LinkageStatistics
from workbench.parsing.lookup import entry_rows
from workbench.parsing.parse_builder import ParseBuilder
from workbench.parsing.scores import Marginals, Scores
from workbench.parsing.weighted_forest import WeightedForest
from workbench.parsing.words import ParserWord

_REMEMBERED = 3
_MOST_INVALID_LEVELS = 4
"""Accepted links that post-processing refuses at so many levels are taken to be impossible."""


class ClauseSolution(NamedTuple):
    """The lowest level with a valid linkage that obeys some decisions. None if nothing links."""

    constraints: LinkConstraints
    level: ForestLevel | None


class Clause:
    """Parses one chunk of a sentence, and caches its forests and solutions between decisions."""

    def __init__(
        self,
        dictionary: Dictionary,
        forms: Sequence[str],
        words: list[ParserWord],
        expected: Sequence[str],
    ) -> None:
        self.words = words
        self._dictionary, self._forms, self._expected = dictionary, forms, expected
        self._heads = [0, *(word.head for word in words), -1]
        self._forests: dict[bytes, ForestBuilder] = {}
        self._lowest: dict[bytes, int] = {}
        self._entries: dict[tuple[frozenset[tuple[int, str]], frozenset[int]], np.ndarray] = {}
        self._found: dict[frozenset[Constraint], ClauseSolution | None] = {}
        self._last_statistics: (
            tuple[ForestLevel, Scores, WeightedForest, LinkageStatistics] | None
        ) = None
        self._last_parse: tuple[ClauseSolution, tuple[Scores, int, bool, bool], Parse] | None = None

    def find(self, decisions: Sequence[Constraint], scores: Scores) -> ClauseSolution | None:
        """None if the decisions cannot all hold. Raises OverBudgetError."""
        key = frozenset(decisions)
        if key not in self._found:
            if len(self._found) >= _REMEMBERED:
                del self._found[next(earlier for earlier in self._found if earlier)]
            self._found[key] = self._find(decisions, scores)
        return self._found[key]

    def _find(self, decisions: Sequence[Constraint], scores: Scores) -> ClauseSolution | None:
        constraints = LinkConstraints(self._dictionary, self._heads, decisions)
        if not constraints.possible:
            return None
        entries = self._entries_for(decisions)
        key = entries.tobytes()
        free = unconstrained(self._dictionary, len(self._heads))
        forests = self._forests.setdefault(key, ForestBuilder(self._dictionary, entries, free))
        for tried, level in enumerate(forests.levels(constraints, self._lowest.get(key, 0)), 1):
            if not decisions:
                self._lowest.setdefault(key, level.unlinked)
            if self._statistics(constraints, level, scores)[1].count:
                return ClauseSolution(constraints, level)
            if constraints.wants_links and tried == _MOST_INVALID_LEVELS:
                break
        return None if constraints.wants_links else ClauseSolution(constraints, None)

    def best_by_level(
        self,
        fixed_tags: Sequence[PosDecision],
        scores: Scores,
        plausible: tuple[np.ndarray, np.ndarray],
        also: Sequence[Link],
        lenient: frozenset[int],
        more: int,
    ) -> Iterator[Linkage]:
        """The best linkage at each level, up to `more` levels above the one that the grammar needs.

        It has only `plausible` links and those of `also`, which prunes most disjuncts. The
        `lenient` tokens may also use the entries of a typical word of their class.
        """
        dictionary = self._dictionary
        constraints = LinkConstraints(dictionary, self._heads, fixed_tags)
        constraints.allow_only(*plausible, also)
        entries = self._entries_for(fixed_tags, lenient)
        forests = ForestBuilder(dictionary, entries, constraints.masks)
        builder = ParseBuilder(dictionary, self._forms, self.words, scores, constraints.token_tags)
        with suppress(OverBudgetError):
            for level in forests.levels(
                constraints, 0, min(self._lowest.values(), default=0) + more
            ):
                weights = WeightedForest(dictionary, self.words, constraints, level, scores)
                if linkage := builder.best(weights):
                    yield linkage

    def _entries_for(
        self, decisions: Sequence[Constraint], lenient: frozenset[int] = frozenset()
    ) -> np.ndarray:
        decided = frozenset(
            (d.token, d.pos) for d in decisions if isinstance(d, PosDecision) and d.accepted
        )
        if (decided, lenient) not in self._entries:
            wanted: dict[int, set[int]] = {}
            for token, pos in (*enumerate(self._expected, 1), *decided):
                if pos:
                    wanted.setdefault(token, set()).add(UPOS.index(pos))
            rows = entry_rows(self._dictionary, self._forms, self.words, wanted, lenient)
            self._entries[decided, lenient] = rows
        return self._entries[decided, lenient]

    def _statistics(
        self, constraints: LinkConstraints, level: ForestLevel, scores: Scores
    ) -> tuple[WeightedForest, LinkageStatistics]:
        last = self._last_statistics
        if not (last and last[0] is level and last[1] is scores):
            weights = WeightedForest(self._dictionary, self.words, constraints, level, scores)
            statistics = LinkageStatistics(self._dictionary, level, weights, constraints.rejected)
            last = self._last_statistics = level, scores, weights, statistics
        return last[2:]

    def parse(
        self, found: ClauseSolution, scores: Scores, top: int, checkers: bool, tallies: bool
    ) -> Parse:
        """The latest is kept, as a decision on a long sentence changes only one of its clauses."""
        last, asked = self._last_parse, (scores, top, checkers, tallies)
        if not (last and last[0] is found and last[1] == asked):
            last = self._last_parse = found, asked, self._parse(found, *asked)
        return last[2]

    def _parse(
        self, found: ClauseSolution, scores: Scores, top: int, checkers: bool, tallies: bool
    ) -> Parse:
        constraints, level = found
        builder = ParseBuilder(
            self._dictionary, self._forms, self.words, scores, constraints.token_tags
        )
        if level:
            weights, statistics = self._statistics(constraints, level, scores)
            if statistics.count and not tallies:
                return builder.counted(level.unlinked, weights, statistics)
            if statistics.count:
                return builder.parse(level.unlinked, weights, statistics, top, checkers)
        return builder.unlinked(checkers)

    def marginals(self, found: ClauseSolution, scores: Scores) -> Marginals:
        if not found.level:
            none = np.zeros(0, np.int64)
            return Marginals(none, none, none, np.zeros(0), 0.0, 0.0)
        weights = WeightedForest(
            self._dictionary, self.words, found.constraints, found.level, scores
        )
        disjuncts, links = weights.fractions()
        return Marginals(
            *weights.reported_links(), links[weights.keys != 0],
            float(disjuncts @ weights.readings[:, COST]) / COST_UNIT,
            weights.constant + weights.best + float(np.log(weights.masses[-1])),
        )  # fmt: skip
