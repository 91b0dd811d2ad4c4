"""Seeded ancestral sampling of valid linkages, each weighted for its other derivations.

One linkage can have several derivations: `@MV+` and `MV+` may make the same link. The disjuncts
that could stand in for each other are twins: they have the same link types in the same order.
"""

import numpy as np

from workbench.parsing.kernels.arrays import Chains, Connectors, Disjuncts, Forest, LinkageBatch
from workbench.parsing.kernels.bits import scramble, slot_of, table_size
from workbench.parsing.kernels.jit import kernel, step
from workbench.parsing.kernels.postprocessing import (
    COLUMNS,
    DISJUNCT,
    FARTHEST,
    ITEM,
    LABEL,
    NEXT,
    lay_out,
    thread,
    violating_link,
)  # fmt: skip

_GOLDEN = 0x1E3779B97F4A7C15


@kernel
def draw(
    connectors: Connectors, rules: np.ndarray, left: Chains, right: Chains, disjuncts: Disjuncts,
    forest: Forest, running: np.ndarray, scores: np.ndarray, tags: np.ndarray,
    link_keys: np.ndarray, wanted: int, most: int,
) -> tuple[tuple[np.ndarray, ...], int]:  # fmt: skip
    """A `LinkageBatch` of `wanted` draws, or fewer after `most` tries, and the number of tries.

    Derivations come in proportion to the masses in `running`, which are from `scores`. A draw's
    weight is the part of its linkage's mass that the best derivation has.
    """
    words = len(left.start) - 2
    batch = LinkageBatch(
        np.empty((wanted, 3 * words), np.int32), np.zeros((wanted, words), np.int32),
        np.empty(wanted, np.int64), np.empty(wanted),
    )  # fmt: skip
    twin = np.empty(len(forest.disjuncts), np.int32)
    _find_twins(connectors, left, right, disjuncts, forest, twin,
                np.zeros((table_size(len(twin)), 2), np.int64))  # fmt: skip
    link_table, stack = np.empty((2 * words, COLUMNS), np.int64), np.empty(3 * words, np.int32)
    found = tries = 0
    while found < wanted and tries < most:
        tries += 1
        _descend(forest, running, scramble(tries), stack, batch.items[found])
        count = lay_out(forest, batch.items[found], link_table, words)
        if violating_link(rules, link_table, words, count) < 0:
            batch.key[found] = 1
            for link in range(count):
                batch.key[found] += link_keys[forest.joints[link_table[link, ITEM], 0]]
            thread(rules, link_table, words, count, 0)
            batch.value[found] = _weight(connectors, left, right, disjuncts, forest, twin, scores,
                                         tags, link_table, stack, batch.tags[found])  # fmt: skip
            found += 1
    return (batch.items[:found], batch.tags[:found], batch.key[:found], batch.value[:found]), tries


@step
def _descend(
    forest: Forest, running: np.ndarray, seed: int, stack: np.ndarray, items: np.ndarray
) -> None:
    stack[0], depth, length = len(forest.start) - 2, 1, 0
    while depth:
        depth -= 1
        edge, last = forest.start[stack[depth]], forest.start[stack[depth] + 1] - 1
        if edge < last:
            seed += _GOLDEN
            point = (scramble(seed) & (2**53 - 1)) / 2**53 * running[last]
            while edge < last:
                middle = (edge + last) >> 1
                edge, last = (edge, middle) if point < running[middle] else (middle + 1, last)
        items[length], length = forest.item[edge], length + 1
        for side in range(1, -1, -1):
            if forest.children[edge, side]:
                stack[depth], depth = forest.children[edge, side], depth + 1
    items[length] = -1


@step
def _find_twins(
    connectors: Connectors, left: Chains, right: Chains, disjuncts: Disjuncts, forest: Forest,
    twin: np.ndarray, table: np.ndarray,
) -> None:  # fmt: skip
    """Joins twins in rings. -1 marks a disjunct with no twin, and one way to make its links."""
    for item in range(len(twin)):
        key, disjunct = forest.disjuncts[item, 0] + 1, forest.disjuncts[item, 1]
        twin[item] = -1
        for side in range(2):
            chains = right if side else left
            chain, kind = disjuncts.right[disjunct] if side else disjuncts.left[disjunct], -1
            while chains.connector[chain] >= 0:
                if connectors.type[chains.connector[chain]] == kind:
                    twin[item] = item
                else:
                    kind = connectors.type[chains.connector[chain]]
                    key = key * _GOLDEN + kind + 1
                chain = chains.next[chain]
            key = scramble(key + 1) | 1
        slot = slot_of(table, key)
        if table[slot, 0] == 0:
            table[slot, 0], table[slot, 1] = key, item
        else:
            first = table[slot, 1]
            twin[item], twin[first] = twin[first] if twin[first] >= 0 else first, item


@step
def _weight(
    connectors: Connectors, left: Chains, right: Chains, disjuncts: Disjuncts, forest: Forest,
    twin: np.ndarray, scores: np.ndarray, tags: np.ndarray, link_table: np.ndarray,
    ways: np.ndarray, allowed: np.ndarray,
) -> float:  # fmt: skip
    """Takes each word's twins apart from the others', and fills in the tags that they allow."""
    weight = 1.0
    for word in range(len(allowed)):
        drawn = link_table[word, DISJUNCT]
        if drawn >= 0 and twin[drawn] < 0:
            allowed[word] = tags[drawn]
        elif drawn >= 0:
            item, best, total = drawn, 0.0, 0.0
            while True:
                disjunct, count = forest.disjuncts[item, 1], 1
                for side in range(2):
                    chain = disjuncts.left[disjunct] if side else disjuncts.right[disjunct]
                    link = link_table[word, FARTHEST + side]
                    if count and link >= 0:
                        count *= _ways(connectors, left if side else right, chain, forest,
                                       link_table, link, side, ways)  # fmt: skip
                if count:
                    gain = scores[item] - scores[drawn]
                    mass = np.exp(gain) if gain else 1.0
                    best, total = max(best, mass), total + count * mass
                    allowed[word] |= tags[item]
                item = twin[item]
                if item == drawn:
                    break
            weight *= best / total
    return weight


@step
def _ways(
    connectors: Connectors, chains: Chains, chain: int, forest: Forest, link_table: np.ndarray,
    link: int, side: int, ways: np.ndarray,
) -> int:  # fmt: skip
    """In how many ways a chain makes a word's links, given the connectors at their other ends.

    `ways[i]` counts those in which the latest link is made by the chain's connector `i`.
    """
    first, place = True, 0
    while link >= 0:
        partner = forest.joints[link_table[link, ITEM], 2 - side]
        rest, place, before = chain, 0, 1 if first else 0
        while chains.connector[rest] >= 0:
            connector, here = chains.connector[rest], 0 if first else ways[place]
            fits = connectors.label[connector, partner] == link_table[link, LABEL]
            ways[place] = before + here * connectors.multi[connector] if fits else 0
            rest, place, before = chains.next[rest], place + 1, here
        first, link = False, link_table[link, NEXT + side]
    return ways[place - 1]
