"""Evaluating conditions on all the tokens of a block of sentences at once."""

from collections.abc import Callable
from functools import cache, cached_property

import numpy as np

from workbench.search.index.corpus import NOWHERE, Corpus, Edges
from workbench.search.index.tables import Column, Mask, Numbers
from workbench.search.index.values import Value
from workbench.search.query.syntax import And, Condition, Edge, Layer, Not, Test

Selector = Callable[[Column], Mask]
"""Says which of a column's codes have some value."""
Matching = Callable[[str, Value], Selector]
"""For an attribute and a value. It is remembered for the length of a search."""

_FEW = 4
"""So many comparisons are quicker than one look-up in a table."""


def evaluate(condition: Condition, holds: Callable[[Test], Mask], size: int) -> Mask:
    """The array may be one that `holds` gave, so do not change it."""
    if isinstance(condition, Test):
        return holds(condition)
    if isinstance(condition, Not):
        return ~evaluate(condition.part, holds, size)
    every = isinstance(condition, And)
    found = np.full(size, every)
    for part in condition.parts:
        (np.logical_and if every else np.logical_or)(found, evaluate(part, holds, size), out=found)
        if every and not found.any():
            break
    return found


class Block:
    """A run of sentences. Its positions count from its own start."""

    def __init__(self, corpus: Corpus, sentences: range, matching: Matching) -> None:
        self.corpus, self.sentences, self.matching = corpus, sentences, matching
        starts = corpus.starts[sentences.start : sentences.stop + 1]
        self.start, self.size = int(starts[0]), int(starts[-1] - starts[0])
        self.starts = starts - self.start
        self._masks: dict[Condition, Mask] = {}
        self._arcs: dict[Edge, tuple[Numbers, Numbers]] = {}
        self._edges: dict[Layer, Edges] = {}

    @cached_property
    def homes(self) -> Numbers:
        """Each token's sentence, from 0."""
        return np.repeat(np.arange(len(self.sentences)), np.diff(self.starts))

    def column(self, name: str) -> Column:
        return self.corpus.tokens[name][self.start : self.start + self.size]

    def edges(self, layer: Layer) -> Edges:
        """The root's head and the wall are at negative positions."""
        if layer not in self._edges:
            found = self.corpus.edges(layer, self.sentences)
            ends = found.sources - self.start, found.targets - self.start
            self._edges[layer] = Edges(*ends, found.labels)
        return self._edges[layer]

    def mask(self, condition: Condition) -> Mask:
        if condition not in self._masks:
            self._masks[condition] = evaluate(condition, self._holds, self.size)
        return self._masks[condition]

    def _holds(self, test: Test) -> Mask:
        select = self.matching(test.attribute, test.value)
        if test.attribute != "link":
            return select(self.column(self.corpus.attributes[test.attribute].column))
        links, found = self.edges("link"), np.zeros(self.size, bool)
        chosen = select(links.labels)
        for ends in (links.sources[chosen], links.targets[chosen]):
            found[ends[ends >= 0]] = True
        return found

    def arcs(self, edge: Edge) -> tuple[Numbers, Numbers]:
        """The sources and targets of those with the edge's labels."""
        if edge not in self._arcs:
            in_tree = edge.layer == "deprel"
            labels = self.column("deprel") if in_tree else self.edges(edge.layer).labels
            chosen = self.matching(edge.layer, edge.label)(labels)
            rows = np.flatnonzero((~chosen if edge.negated else chosen) & (labels != 0))
            if in_tree:
                heads = self.column("head")[rows]
                found = np.where(heads, self.starts[self.homes[rows]] + heads - 1, NOWHERE), rows
            else:
                found = self.edges(edge.layer).sources[rows], self.edges(edge.layer).targets[rows]
            self._arcs[edge] = found
        return self._arcs[edge]


def _selector(wanted: Mask) -> Selector:
    if len(codes := np.flatnonzero(wanted).tolist()) > _FEW:
        return wanted.take

    def select(column: Column) -> Mask:
        found = np.zeros(len(column), bool)
        for code in codes:
            found |= column == code
        return found

    return select


def remembered(corpus: Corpus) -> Matching:
    return cache(lambda name, value: _selector(corpus.attributes.matching(name, value)))
