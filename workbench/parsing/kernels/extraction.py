"""Reads the packed forest off the recognised regions, from the whole sentence downward."""

from typing import NamedTuple

import numpy as np

from workbench.parsing.kernels.arrays import FREE, Chains, Connectors, ConstraintMasks, Disjuncts
from workbench.parsing.kernels.bits import lowest_bit, slot_of
from workbench.parsing.kernels.jit import kernel, step
from workbench.parsing.kernels.recognition import END, FIRST, LINK, OFFSET, REST, SPAN, Regions, has

_NODES, _EDGES, _JOINTS, _OPENED = range(4)
_JOINT = 2


class RawForest(NamedTuple):
    """A forest in the order found, dead ends and all. Node 0 is the leaf and node 1 the root."""

    nodes: np.ndarray
    """Kind, right chain, left chain and unlinked words of each region."""
    start: np.ndarray
    edges: np.ndarray
    """Two children, and a disjunct or the complement (~) of a joint."""
    joints: np.ndarray
    """Left word, right word, label, left word's connector and right word's connector."""
    counts: np.ndarray
    table: np.ndarray


def with_room(edges: int, earlier: RawForest | None = None) -> RawForest:
    """An empty forest, or a larger copy of one that `extract` has filled."""
    most = edges // 4
    forest = RawForest(
        np.empty((most, 4), np.int32), np.zeros(most + 1, np.int32), np.empty((edges, 3), np.int32),
        np.empty((most, 5), np.int32), np.array([2, 0, 0, 1]), np.zeros((2 * most, 2), np.int64),
    )  # fmt: skip
    for new, old in zip(forest[:-1], earlier or (), strict=False):
        new[: len(old)] = old
    return forest


@kernel
def extract(
    connectors: Connectors, left: Chains, right: Chains, disjuncts: Disjuncts,
    masks: ConstraintMasks, regions: Regions, level: int, forest: RawForest,
) -> bool:  # fmt: skip
    """Goes on with the forest that has exactly `level` unlinked words. False if it needs room."""
    useful = np.empty((level + 1, 2, len(left.word), len(left.word) // 64 + 1), np.int64)
    known = np.zeros((level + 1, 2, len(left.word)), np.bool_)
    _index(forest)
    _grow(connectors, left, right, disjuncts, masks, regions, level, forest, useful, known)
    return not _full(forest)


@step
def _index(forest: RawForest) -> None:
    nodes, joints = forest.nodes, forest.joints
    for node in range(2, forest.counts[_NODES]):
        key = _node_key(nodes[node, 0], nodes[node, 1], nodes[node, 2], nodes[node, 3])
        slot = slot_of(forest.table, key)
        forest.table[slot, 0], forest.table[slot, 1] = key, node
    for joint in range(forest.counts[_JOINTS]):
        key = _joint_key(joints[joint, 0], joints[joint, 1], joints[joint, 3], joints[joint, 4])
        slot = slot_of(forest.table, key)
        forest.table[slot, 0], forest.table[slot, 1] = key, joint


@step
def _node_key(kind: int, right: int, left: int, unlinked: int) -> int:
    return (((right << 22 | left) << 8 | unlinked) << 2) | kind


@step
def _joint_key(word: int, later_word: int, connector: int, partner: int) -> int:
    return ((((word << 8 | later_word) << 16 | connector) << 16 | partner) << 2) | _JOINT


@step
def _grow(
    connectors: Connectors, left: Chains, right: Chains, disjuncts: Disjuncts,
    masks: ConstraintMasks, regions: Regions, level: int, forest: RawForest, useful: np.ndarray,
    known: np.ndarray,
) -> None:  # fmt: skip
    """Opens the nodes in turn. One that fills the forest is opened afresh the next time."""
    counts, end = forest.counts, left.start[-2]
    counts[_EDGES] = forest.start[counts[_OPENED]]
    while counts[_OPENED] < counts[_NODES]:
        node = counts[_OPENED]
        if node == 1:
            for disjunct in range(disjuncts.start[1]):
                if has(regions, level, SPAN, disjuncts.right[disjunct], end):
                    whole = _span(left, right, forest, disjuncts.right[disjunct], end, level)
                    _edge(forest, whole, 0, disjunct)
        elif forest.nodes[node, 0] == LINK:
            _open_link(connectors, left, right, regions, forest, node)
        else:
            _open_span(left, right, disjuncts, masks, regions, forest, node, useful, known)
        if _full(forest):
            return
        counts[_OPENED] += 1
        forest.start[node + 1] = counts[_EDGES]


@step
def _full(forest: RawForest) -> bool:
    counts = forest.counts
    return counts[_EDGES] >= len(forest.edges) or (
        counts[_NODES] + counts[_JOINTS] >= len(forest.nodes) - 1
    )


@step
def _edge(forest: RawForest, first: int, second: int, item: int) -> None:
    edge = forest.counts[_EDGES]
    if first >= 0 and second >= 0 and edge < len(forest.edges):
        forest.edges[edge, 0], forest.edges[edge, 1], forest.edges[edge, 2] = first, second, item
        forest.counts[_EDGES] += 1


@step
def _node(forest: RawForest, kind: int, right: int, left: int, unlinked: int) -> int:
    key = _node_key(kind, right, left, unlinked)
    slot = slot_of(forest.table, key)
    if forest.table[slot, 0] == 0:
        if _full(forest):
            return -1
        node = forest.counts[_NODES]
        forest.counts[_NODES] += 1
        forest.table[slot, 0], forest.table[slot, 1] = key, node
        forest.nodes[node, 0], forest.nodes[node, 1] = kind, right
        forest.nodes[node, 2], forest.nodes[node, 3] = left, unlinked
    return forest.table[slot, 1]


@step
def _span(
    left: Chains, right: Chains, forest: RawForest, one: int, other: int, unlinked: int
) -> int:
    """A span's node: the leaf if both chains are empty, or -1 if its words do not add up."""
    between = left.word[other] - right.word[one] - 1
    if right.connector[one] < 0 and left.connector[other] < 0:
        return 0 if between == unlinked else -1
    return _node(forest, SPAN, one, other, unlinked) if unlinked < between else -1


@step
def _open_link(
    connectors: Connectors, left: Chains, right: Chains, regions: Regions, forest: RawForest,
    node: int,
) -> None:  # fmt: skip
    """Under a link, each chain moves on to its next connector, and a multi-connector may stay."""
    one, other, unlinked = forest.nodes[node, 1], forest.nodes[node, 2], forest.nodes[node, 3]
    first, second = right.connector[one], left.connector[other]
    key = _joint_key(right.word[one], left.word[other], first, second)
    slot = slot_of(forest.table, key)
    if forest.table[slot, 0] == 0:
        joint = forest.joints[forest.counts[_JOINTS]]
        joint[0], joint[1] = right.word[one], left.word[other]
        joint[2], joint[3], joint[4] = connectors.label[first, second], first, second
        forest.table[slot, 0], forest.table[slot, 1] = key, forest.counts[_JOINTS]
        forest.counts[_JOINTS] += 1
    for stays in range(1 + connectors.multi[first]):
        for other_stays in range(1 + connectors.multi[second]):
            inner = one if stays else right.next[one]
            other_inner = other if other_stays else left.next[other]
            if has(regions, unlinked, SPAN, inner, other_inner):
                child = _span(left, right, forest, inner, other_inner, unlinked)
                _edge(forest, child, 0, ~forest.table[slot, 1])


@step
def _open_span(
    left: Chains, right: Chains, disjuncts: Disjuncts, masks: ConstraintMasks, regions: Regions,
    forest: RawForest, node: int, useful: np.ndarray, known: np.ndarray,
) -> None:  # fmt: skip
    """A span splits at the word that its left end links to, or else its right end.

    Many spans share a right end. Its row of `useful` loses the halves that lead nowhere near it.
    """
    one, other, unlinked = forest.nodes[node, 1], forest.nodes[node, 2], forest.nodes[node, 3]
    word, end, linked = right.word[one], left.word[other], right.connector[one] >= 0
    sequel = REST if linked else LINK
    for before in range(unlinked + 1):
        after = unlinked - before
        halves = useful[after, int(linked), other]
        if not known[after, int(linked), other]:
            known[after, int(linked), other] = True
            for block in range((left.start[end] + 63) >> 6):
                halves[block] = -1
        row = regions.rows[before, LINK, one]
        for block in range(row[FIRST], min(row[END], (left.start[end] + 63) >> 6)):
            bits = regions.bits[row[OFFSET] + block] & halves[block]
            while bits:
                half, bit = 64 * block + lowest_bit(bits), bits & -bits
                bits ^= bit
                middle = left.word[half]
                if middle - word <= before or end - middle <= after:
                    continue
                first, may_span = -2, linked and masks.span[middle, end] == FREE
                for disjunct in range(disjuncts.start[half], disjuncts.start[half + 1]):
                    rest = disjuncts.right[disjunct]
                    if not has(regions, after, sequel, rest, other):
                        continue
                    links = right.connector[rest] >= 0 and has(regions, after, LINK, rest, other)
                    spans = may_span and has(regions, after, SPAN, rest, other)
                    if (links or spans) and first == -2:
                        if linked:
                            first = _node(forest, LINK, one, half, before)
                        else:
                            first = _span(left, right, forest, one, half, before)
                    if links and first >= 0:
                        _edge(forest, first, _node(forest, LINK, rest, other, after), disjunct)
                    if spans and first >= 0:
                        _edge(
                            forest, first, _span(left, right, forest, rest, other, after), disjunct
                        )
                if first == -2:
                    halves[block] ^= bit
