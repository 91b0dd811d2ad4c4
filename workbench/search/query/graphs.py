"""Matching Grew's patterns, by joining columns of positions, the most selective node first.

Each way to give the nodes distinct tokens is a match.
"""

from collections.abc import Sequence

import numpy as np

from workbench.search.index.tables import Mask, Numbers, offsets, ranges
from workbench.search.query.conditions import Block
from workbench.search.query.syntax import (
    AttributeComparison,
    Clause,
    Edge,
    GraphQuery,
    Node,
    NodeRelation,
    names_in,
)

MOST_BINDINGS = 1_000_000
_ORIGIN = ""
"""The column that says which match of the pattern a row of `with` or `without` extends."""

Bindings = dict[str, Numbers]
"""A column of positions for each node, and a row for each match."""


class TooManyBindings(Exception):
    """A join would outgrow the memory. Fewer sentences at a time may do."""


def node_names(clauses: Sequence[Clause]) -> list[str]:
    """Those with brackets first, each in the order written. The first is the target word."""
    declared = sorted(clauses, key=lambda clause: not isinstance(clause, Node))
    return list(dict.fromkeys(name for clause in declared for name in names_in(clause)))


def _taken(bindings: Bindings, rows: Numbers | Mask) -> Bindings:
    return {name: column[rows] for name, column in bindings.items()}


def _candidates(block: Block, name: str, clauses: Sequence[Clause]) -> Mask:
    """The tokens that meet a node's conditions, and that have arcs of the kinds that it needs."""
    mask = np.ones(block.size, bool)
    for clause in clauses:
        if isinstance(clause, Node) and clause.name == name:
            mask &= block.mask(clause.condition)
    for clause in clauses:
        if isinstance(clause, Edge) and name in names_in(clause) and mask.any():
            ends = block.arcs(clause)[name != clause.source]
            has_arc = np.zeros(block.size, bool)
            has_arc[ends[ends >= 0]] = True
            mask &= has_arc
    return mask


def _dominates(block: Block, above: Numbers, below: Numbers) -> Mask:
    heads, found = block.edges("deprel").sources, np.zeros(len(above), bool)
    rows = np.arange(len(above))
    for _ in range(np.diff(block.starts).max()):  # Decisions that await analysis may form a cycle.
        below = heads[below]
        found[rows[below == above[rows]]] = True
        if not len(rows := rows[below >= 0]):
            break
        below = below[below >= 0]
    return found


def _holds(
    block: Block, clause: Edge | NodeRelation | AttributeComparison, bindings: Bindings
) -> Mask:
    first, second = (bindings[name] for name in names_in(clause))
    match clause:
        case Edge():
            sources, targets = block.arcs(clause)
            return np.isin(first * block.size + second, sources * block.size + targets)
        case NodeRelation(operator="<"):
            return first + 1 == second
        case NodeRelation(operator="<<"):
            return first < second
        case NodeRelation():
            return _dominates(block, first, second)
    ones, strings = block.corpus.codes(clause.first_attribute, first + block.start)
    others, their_strings = block.corpus.codes(clause.second_attribute, second + block.start)
    shared = {"": 0, "_": 0}
    one, other = (
        np.array([shared.setdefault(s, len(shared)) for s in some], np.int64)[codes]
        for codes, some in ((ones, strings), (others, their_strings))
    )
    return ((one == other) == clause.same) & (one > 0) & (other > 0)


def _join(
    bindings: Bindings, name: str, keys: Numbers, index: Numbers, values: Numbers
) -> Bindings:
    """Extend each row by every one of `values` whose `index` is the row's key."""
    order = np.argsort(index, kind="stable")
    counts = np.bincount(index, minlength=keys.max() + 1)
    if counts[keys].sum() > MOST_BINDINGS:
        raise TooManyBindings
    rows = np.repeat(np.arange(len(keys)), counts[keys])
    return _taken(bindings, rows) | {
        name: values[order[ranges(offsets(counts)[keys], counts[keys])]]
    }


def _bind(block: Block, bindings: Bindings, name: str, mask: Mask, via: Clause | None) -> Bindings:
    """Give one more node its tokens: along an arc, next to a word, or anywhere in the sentence."""
    bound = [other for other in bindings if other != _ORIGIN]
    if isinstance(via, Edge):
        near, far = block.arcs(via)[:: 1 if name == via.target else -1]
        rows = np.flatnonzero((near >= 0) & (far >= 0))
        rows = rows[mask[far[rows]]]
        near, far = near[rows], far[rows]
        if via.layer != "deprel":  # Two arcs may join the same words.
            near, far = np.divmod(np.unique(near * block.size + far), block.size)
        keys = bindings[via.source if name == via.target else via.target]
        bindings = _join(bindings, name, keys, near, far)
    elif isinstance(via, NodeRelation):
        keys = bindings[via.first if name == via.second else via.second]
        beside = np.clip(keys + (1 if name == via.second else -1), 0, block.size - 1)
        fits = mask[beside] & (block.homes[beside] == block.homes[keys])
        bindings = _taken(bindings | {name: beside}, fits)
    elif bound:
        tokens = np.flatnonzero(mask)
        keys = block.homes[bindings[bound[0]]]
        bindings = _join(bindings, name, keys, block.homes[tokens], tokens)
    else:
        return {name: np.flatnonzero(mask)}
    distinct = np.logical_and.reduce([bindings[other] != bindings[name] for other in bound])
    return _taken(bindings, distinct)


def _extend(block: Block, bindings: Bindings, clauses: Sequence[Clause]) -> Bindings | None:
    """All the ways in which the rows extend to the clauses, or None if there is none."""
    masks = {}
    for name in node_names(clauses):
        masks[name] = _candidates(block, name, clauses)
        if not masks[name].any():
            return None
        if name in bindings:
            bindings = _taken(bindings, masks[name][bindings[name]])
    pending = [c for c in clauses if not isinstance(c, Node) and len(names_in(c)) == 2]
    while True:
        for clause in [c for c in pending if bindings.keys() >= set(names_in(c))]:
            bindings = _taken(bindings, _holds(block, clause, bindings))
            pending.remove(clause)
        if any(not len(column) for column in bindings.values()):
            return None
        if not (free := [name for name in masks if name not in bindings]):
            return bindings
        routes = {
            name: clause
            for clause in pending
            if isinstance(clause, Edge)
            or (isinstance(clause, NodeRelation) and clause.operator == "<")
            for name, other in (names_in(clause), names_in(clause)[::-1])
            if other in bindings
        }
        name = min(free, key=lambda name: (name not in routes, np.count_nonzero(masks[name])))
        bindings = _bind(block, bindings, name, masks[name], routes.get(name))
        if name in routes:
            pending.remove(routes[name])


def graph_matches(block: Block, query: GraphQuery) -> Bindings:
    """In the order of their target words, and then of the other nodes."""
    names = node_names(query.pattern)
    bindings = _extend(block, {}, query.pattern)
    if bindings is None:
        return dict.fromkeys(names, np.zeros(0, np.int64))
    for wanted, filters in ((True, query.required), (False, query.forbidden)):
        for clauses in filters:
            extends = np.zeros(len(bindings[names[0]]), bool)
            if found := _extend(block, bindings | {_ORIGIN: np.arange(len(extends))}, clauses):
                extends[found[_ORIGIN]] = True
            bindings = _taken(bindings, extends == wanted)
    order = np.lexsort([bindings[name] for name in reversed(names)])
    return {name: bindings[name][order] for name in names}
