"""Puts a forest in order, less dead ends and links that post-processing is sure to refuse."""

import numpy as np

from workbench.parsing.kernels.arrays import GIVES, NEEDS, Chains, Disjuncts, Forest
from workbench.parsing.kernels.extraction import RawForest
from workbench.parsing.kernels.jit import kernel, step

_ALIVE = 1 << 62
"""Set beside the rules' bits, for a node that has any derivation, or is in any."""


@kernel
def trim(
    rules: np.ndarray, left: Chains, right: Chains, disjuncts: Disjuncts, raw: RawForest
) -> tuple[np.ndarray, ...]:
    """The `Forest`. It has no edges if nothing is left."""
    nodes, edges, joints = raw.counts[0], raw.counts[1], raw.counts[2]
    words = len(left.start) - 1
    order = np.empty(nodes - 1, np.int32)
    _sort(left, right, raw, order, np.zeros(2 * words + 3, np.int32))
    inside, outside = np.empty(nodes, np.int64), np.empty(nodes, np.int64)
    kept = np.ones(edges, np.bool_)
    while _drop_hopeless(rules, raw, order, inside, outside, kept):
        pass
    forest = Forest(
        np.zeros(nodes + 1, np.int32), np.empty((edges, 2), np.int32), np.empty(edges, np.int32),
        np.empty((min(edges, len(disjuncts.left)), 2), np.int32),
        np.empty((joints, 3), np.int32), np.empty((joints, 3), np.int32),
    )  # fmt: skip
    nodes, edges, used, joints, links = _renumber(
        left, disjuncts, raw, order, kept, forest, np.zeros(nodes, np.int32),
        np.full(len(disjuncts.left) + joints, -1, np.int32), np.full((words, words), -1, np.int32),
        np.empty(joints, np.int32),
    )  # fmt: skip
    return (
        forest.start[: nodes + 1], forest.children[:edges], forest.item[:edges],
        forest.disjuncts[:used], forest.joints[:joints], forest.links[:links],
    )  # fmt: skip


@step
def _sort(left: Chains, right: Chains, raw: RawForest, order: np.ndarray, ends: np.ndarray) -> None:
    """Narrow regions first, a span before the link over it, and the root last."""
    order[-1] = 1
    for placing in range(2):
        for node in range(2, len(order) + 1):
            width = left.word[raw.nodes[node, 2]] - right.word[raw.nodes[node, 1]]
            rank = 2 * width + raw.nodes[node, 0]
            if placing:
                order[ends[rank]] = node
            ends[rank + 1 - placing] += 1
        for rank in range(len(ends) - 1):
            ends[rank + 1] += ends[rank]


@step
def _drop_hopeless(
    rules: np.ndarray, raw: RawForest, order: np.ndarray, inside: np.ndarray, outside: np.ndarray,
    kept: np.ndarray,
) -> bool:  # fmt: skip
    """Drops links that need another which no derivation with them has. Says whether any went.

    `inside` and `outside` hold what the links under a node, and around it, could give.
    """
    inside[0] = _ALIVE
    for node in order:
        gives = outside[node] = 0
        for edge in range(raw.start[node], raw.start[node + 1]):
            first, second, item = raw.edges[edge, 0], raw.edges[edge, 1], raw.edges[edge, 2]
            if kept[edge] and inside[first] and inside[second]:
                gives |= inside[first] | inside[second]
                if item < 0:
                    gives |= rules[raw.joints[~item, 2], GIVES]
            else:
                kept[edge] = False
        inside[node] = gives
    outside[1], dropped = _ALIVE, False
    for at in range(len(order) - 1, -1, -1):
        node = order[at]
        for edge in range(raw.start[node], raw.start[node + 1]):
            first, second, item = raw.edges[edge, 0], raw.edges[edge, 1], raw.edges[edge, 2]
            around = outside[node]
            if not (around and kept[edge]):
                kept[edge] = False
                continue
            if item < 0:
                label = raw.joints[~item, 2]
                around |= rules[label, GIVES]
                if rules[label, NEEDS] & ~(around | inside[first]):
                    kept[edge], dropped = False, True
                    continue
            outside[first] |= around | inside[second]
            outside[second] |= around | inside[first]
    return dropped


@step
def _renumber(
    left: Chains, disjuncts: Disjuncts, raw: RawForest, order: np.ndarray, kept: np.ndarray,
    forest: Forest, node_number: np.ndarray, item_number: np.ndarray, last_link: np.ndarray,
    earlier_link: np.ndarray,
) -> tuple[int, int, int, int, int]:  # fmt: skip
    """Copies what is kept. Gives the number of nodes, edges, disjuncts, joints and links.

    `item_number` has the disjuncts' new numbers from its start, and the joints' from its end.
    """
    nodes = 1
    edges = used = joints = links = 0
    for node in order:
        for edge in range(raw.start[node], raw.start[node + 1]):
            if not kept[edge]:
                continue
            item = raw.edges[edge, 2]
            if item_number[item] < 0 <= item:
                forest.disjuncts[used, 0] = left.word[disjuncts.left[item]]
                forest.disjuncts[used, 1] = item
                item_number[item], used = used, used + 1
            elif item_number[item] < 0:
                joint = raw.joints[~item]
                link = last_link[joint[0], joint[1]]
                while link >= 0 and forest.links[link, 2] != joint[2]:
                    link = earlier_link[link]
                if link < 0:
                    link, links = links, links + 1
                    earlier_link[link] = last_link[joint[0], joint[1]]
                    last_link[joint[0], joint[1]] = link
                    for column in range(3):
                        forest.links[link, column] = joint[column]
                forest.joints[joints, 0] = link
                forest.joints[joints, 1], forest.joints[joints, 2] = joint[3], joint[4]
                item_number[item], joints = joints, joints + 1
            forest.children[edges, 0] = node_number[raw.edges[edge, 0]]
            forest.children[edges, 1] = node_number[raw.edges[edge, 1]]
            forest.item[edges] = item_number[item] if item >= 0 else ~item_number[item]
            edges += 1
        if edges > forest.start[nodes]:
            node_number[node], nodes = nodes, nodes + 1
            forest.start[nodes] = edges
    for edge in range(edges):
        if forest.item[edge] < 0:
            forest.item[edge] = used + ~forest.item[edge]
    return nodes, edges, used, joints, links
