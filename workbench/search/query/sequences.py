"""Matching CQL: a Glushkov automaton, run from every start in a block at once.

As in CQP's standard strategy, each start gives its shortest match, and a match that lies within
an earlier one is dropped.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from workbench.search.index.attributes import OF_TARGETS
from workbench.search.index.tables import Mask, Numbers
from workbench.search.query.conditions import Block
from workbench.search.query.syntax import (
    And,
    Chain,
    Choice,
    Condition,
    Pattern,
    Repeat,
    SequenceQuery,
    TokenPattern,
    tests_in,
)

_SPAN = 1 << 16
"""More than any sentence's length. A thread is its start times this, plus its target's distance."""
_UNMARKED = _SPAN - 1
_FEW = 5


class _Fragment(NamedTuple):
    """The states in which a part of the pattern may start and end, and if it may be empty."""

    first: frozenset[int] = frozenset()
    last: frozenset[int] = frozenset()
    optional: bool = True


def _needed(pattern: Pattern) -> list[Condition]:
    """Conditions that some token of every match meets."""
    match pattern:
        case TokenPattern(condition):
            return [condition]
        case Chain(parts):
            return [condition for part in parts for condition in _needed(part)]
        case Repeat(part, least) if least:
            return _needed(part)
    return []


class SequenceMatcher:
    """A CQL query as an automaton, with a state for each token of its pattern."""

    def __init__(self, query: SequenceQuery) -> None:
        self._query = query
        self._tokens: list[TokenPattern] = []
        self._follow: dict[int, set[int]] = defaultdict(set)
        self._whole = self._fragment(query.pattern)
        gaps = any(token.condition == And() for token in self._tokens)
        self._may_wander = gaps or len(self._tokens) > _FEW
        """Whether threads may run long, so that it pays to rule out sentences first."""

    def _joined(self, left: _Fragment, right: _Fragment) -> _Fragment:
        for state in left.last:
            self._follow[state] |= right.first
        return _Fragment(
            left.first | right.first if left.optional else left.first,
            left.last | right.last if right.optional else right.last,
            left.optional and right.optional,
        )

    def _fragment(self, pattern: Pattern) -> _Fragment:
        whole = _Fragment()
        match pattern:
            case TokenPattern():
                self._tokens.append(pattern)
                state = frozenset([len(self._tokens) - 1])
                return _Fragment(state, state, False)
            case Choice(parts):
                firsts, lasts, optional = zip(*map(self._fragment, parts), strict=True)
                return _Fragment(
                    whole.first.union(*firsts), whole.last.union(*lasts), any(optional)
                )
            case Chain(parts):
                for part in parts:
                    whole = self._joined(whole, self._fragment(part))
            case Repeat(part, least, most):
                for copy in reversed(range(most or max(least, 1))):  # x{1,3} is x (x (x)?)?
                    fragment = self._fragment(part)
                    if most is None and copy >= least - 1:
                        self._joined(fragment, fragment)
                    whole = self._joined(fragment, whole)
                    whole = whole._replace(optional=whole.optional or copy >= least)
        return whole

    def _possible(self, block: Block) -> Mask | None:
        """Where a match could start, by what its sentence holds. None if nowhere."""
        masks = list(map(block.mask, _needed(self._query.pattern)))
        if not all(mask.any() for mask in masks):
            return None
        possible = np.ones(block.size, bool)
        if self._may_wander:
            sentences = np.ones(len(block.sentences), bool)
            for mask in (mask for mask in masks if np.count_nonzero(mask) < len(sentences)):
                sentences &= np.bincount(block.homes[mask], minlength=len(sentences)) > 0
            possible = np.repeat(sentences, np.diff(block.starts))
        return possible & _opening(block)[:-1] if self._query.opens else possible

    def matches(self, block: Block) -> tuple[Numbers, Numbers, Numbers]:
        """Their starts, stops and target words."""
        none = np.zeros(0, np.int64)
        if (possible := self._possible(block)) is None:
            return none, none, none
        opening, done = _opening(block), np.zeros(block.size, bool)
        active = {
            state: np.flatnonzero(block.mask(self._tokens[state].condition) & possible) * _SPAN
            + (0 if self._tokens[state].marked else _UNMARKED)
            for state in self._whole.first
        }
        found, lengths, length = [none], [none], 0
        while active:
            length += 1
            ended = _merged([active[state] for state in self._whole.last & active.keys()])
            if self._query.closes:
                ended = ended[opening[ended // _SPAN + length]]
            done[ended // _SPAN] = True
            found.append(ended)
            lengths.append(np.full(len(ended), length))
            active = self._step(block, active, length, done, opening)
        threads = np.concatenate(found)
        order = np.argsort(threads, kind="stable")
        starts, marks = np.divmod(threads[order], _SPAN)
        stops = starts + np.concatenate(lengths)[order]
        kept = np.flatnonzero(np.diff(np.maximum.accumulate(stops), prepend=0))
        targets = starts + np.where(marks == _UNMARKED, 0, marks)
        return self._by_units(block, starts[kept], stops[kept], targets[kept])

    def _step(
        self, block: Block, active: dict[int, Numbers], length: int, done: Mask, opening: Mask
    ) -> dict[int, Numbers]:
        """The threads that take one more token, by the state that they come to."""
        arriving: dict[int, list[Numbers]] = defaultdict(list)
        for state, threads in active.items():
            if self._follow[state]:
                starts = threads // _SPAN
                threads = threads[~(done[starts] | opening[starts + length])]
                for following in self._follow[state]:
                    arriving[following].append(threads)
        after = {}
        for state, groups in arriving.items():
            token = self._tokens[state]
            mask = block.mask(token.condition)
            threads = _merged([some[mask[some // _SPAN + length]] for some in groups])
            if len(threads):
                marked = np.minimum(threads, threads // _SPAN * _SPAN + length)
                after[state] = marked if token.marked else threads
        return after

    def _by_units(
        self, block: Block, starts: Numbers, stops: Numbers, targets: Numbers
    ) -> tuple[Numbers, Numbers, Numbers]:
        """A query for one word by its sense finds a multiword once, and not at each token."""
        pattern = self._query.pattern
        tests = tests_in(pattern.condition) if isinstance(pattern, TokenPattern) else []
        if not len(starts) or OF_TARGETS.isdisjoint(test.attribute for test in tests):
            return starts, stops, targets
        tokens = block.column("first")[starts]
        units = np.where(tokens, block.starts[block.homes[starts]] + tokens - 1, starts)
        ends = np.zeros(block.size, np.int64)
        np.maximum.at(ends, units, stops)
        firsts = np.full(block.size, block.size)
        np.minimum.at(firsts, units, starts)
        kept = firsts[units] == starts
        return starts[kept], ends[units[kept]], targets[kept]


def _opening(block: Block) -> Mask:
    """Where a sentence starts, or the block ends."""
    opening = np.zeros(block.size + 1, bool)
    opening[block.starts] = True
    return opening


def _merged(groups: list[Numbers]) -> Numbers:
    """One thread for each start: that whose target word comes first."""
    if len(groups := [group for group in groups if len(group)]) < 2:
        return groups[0] if groups else np.zeros(0, np.int64)
    threads = np.sort(np.concatenate(groups), kind="stable")
    return threads[np.diff(threads // _SPAN, prepend=-1) > 0]
