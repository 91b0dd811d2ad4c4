"""Lazy k-best enumeration of a forest's valid linkages, by Lawler's (1972) partition.

A part of the search fixes the edges of some nodes, and one more node's edge is no better than a
given one. Its best derivation takes the best edge everywhere else. The rest of the part then splits
by the first free node at which a derivation differs from that one.
"""

import heapq

import numpy as np

from workbench.parsing.kernels.arrays import BARRED, BARS, GIVES, NEEDS, Forest, LinkageBatch
from workbench.parsing.kernels.bits import slot_of, table_size
from workbench.parsing.kernels.jit import kernel, step
from workbench.parsing.kernels.postprocessing import (
    COLUMNS,
    DISJUNCT,
    END,
    ITEM,
    LABEL,
    lay_out,
    violating_link,
)  # fmt: skip

ENOUGH, EXHAUSTED, STUCK = range(3)
_NODE, _EDGE, _PARENT, _WANTED, _STACK, _STACK_PARENT = range(6)
"""The rows of a path, which has a column for each node of a derivation, top down."""
_UNKNOWN = -2


@kernel
def list_best(
    rules: np.ndarray, forest: Forest, regret: np.ndarray, tags: np.ndarray, link_keys: np.ndarray,
    skipped: np.ndarray, words: int, wanted: int, thorough: int, patience: int,
) -> tuple[int, tuple[np.ndarray, ...], np.ndarray]:  # fmt: skip
    """Why it stopped, a `LinkageBatch` valued by regret, and each link's violations.

    After `thorough` invalid derivations in a row, it leaves out those that keep the cause of a
    failure. After `patience` in a row it is STUCK, and the violations are theirs.
    """
    batch = LinkageBatch(
        np.empty((wanted, 3 * words), np.int32), np.zeros((wanted + 1, words), np.int32),
        np.empty(wanted, np.int64), np.empty(wanted),
    )  # fmt: skip
    rows = np.zeros((table_size(wanted + len(skipped)), 2), np.int64)
    for key in skipped:
        slot = slot_of(rows, key)
        rows[slot, 0], rows[slot, 1] = key, wanted
    link_table, violations = (
        np.empty((2 * words, COLUMNS), np.int64),
        np.zeros(len(forest.links), np.int32),
    )
    # The edge after each in order of regret, and after them each node's first.
    after = np.full(len(regret) + len(forest.start), _UNKNOWN, np.int32)
    fixed, gives = np.full(len(forest.start), -1, np.int64), np.zeros(len(forest.start), np.int64)
    path, items = np.empty((6, 3 * words), np.int64), np.empty(3 * words, np.int32)
    root = len(forest.start) - 2
    choices = [(root, root)]
    # A part is its loss, the run of `choices` that it fixes, and its one more node and edge.
    heap = [(0.0, 0, 0, root, _next_edge(forest, regret, after, root, fixed[root]))]
    found = failures = 0
    while heap and found < wanted and failures < patience:
        loss, first, last, node, edge = heapq.heappop(heap)
        worse = _next_edge(forest, regret, after, node, edge)
        if worse >= 0:
            heapq.heappush(heap, (loss + (regret[worse] - regret[edge]), first, last, node, worse))
        start = len(choices)
        for at in range(first, last + 1):
            choices.append(choices[at] if at < last else (node, edge))
            fixed[choices[-1][0]] = choices[-1][1]
        length = _descend(forest, regret, after, fixed, path, items)

        count = lay_out(forest, items, link_table, words)
        key = 1
        for link in range(count):
            key += link_keys[forest.joints[link_table[link, ITEM], 0]]
        slot = slot_of(rows, key)
        violation = violating_link(rules, link_table, words, count) if rows[slot, 0] == 0 else -1
        if violation >= 0:
            violations[forest.joints[link_table[violation, ITEM], 0]] += 1
            failures += 1
            if failures > thorough:
                _mark_cause(rules, forest, gives, link_table, violation, path, items, length)
        else:
            if rows[slot, 0] == 0:
                rows[slot, 0], rows[slot, 1] = key, found
                for position in range(len(items)):
                    batch.items[found, position] = items[position]
                batch.key[found], batch.value[found] = key, loss
                found += 1
                if failures:
                    failures = 0
                    violations[:] = 0
            for word in range(words):
                if link_table[word, DISJUNCT] >= 0:
                    batch.tags[rows[slot, 1], word] |= tags[link_table[word, DISJUNCT]]

        for position in range(length):
            node, edge = path[_NODE, position], path[_EDGE, position]
            if fixed[node] < 0 and path[_WANTED, position]:
                worse = _next_edge(forest, regret, after, node, edge)
                if worse >= 0:
                    heapq.heappush(heap, (loss + regret[worse], start, len(choices), node, worse))
                    choices.append((node, edge))
            fixed[node] = -1
    outcome = EXHAUSTED if not heap else ENOUGH if found == wanted else STUCK
    listed = (batch.items[:found], batch.tags[:found], batch.key[:found], batch.value[:found])
    return outcome, listed, violations


@step
def _descend(
    forest: Forest, regret: np.ndarray, after: np.ndarray, fixed: np.ndarray, path: np.ndarray,
    items: np.ndarray,
) -> int:  # fmt: skip
    """Writes the best derivation that has the fixed edges, and gives its number of nodes."""
    path[_STACK, 0], path[_STACK_PARENT, 0], depth, length = len(forest.start) - 2, 0, 1, 0
    while depth:
        depth -= 1
        node = path[_STACK, depth]
        edge = fixed[node]
        if edge < 0:
            edge = _next_edge(forest, regret, after, node, edge)
        path[_NODE, length], path[_EDGE, length], items[length] = node, edge, forest.item[edge]
        path[_PARENT, length], path[_WANTED, length] = path[_STACK_PARENT, depth], 1
        for side in range(1, -1, -1):
            if forest.children[edge, side]:
                path[_STACK, depth], path[_STACK_PARENT, depth] = (
                    forest.children[edge, side],
                    length,
                )
                depth += 1
        length += 1
    items[length] = -1
    return length


@step
def _next_edge(forest: Forest, regret: np.ndarray, after: np.ndarray, node: int, edge: int) -> int:
    """The node's next edge in order of regret: its first after -1, and -1 after its last."""
    memo = edge if edge >= 0 else len(regret) + node
    if after[memo] == _UNKNOWN:
        floor, least, after[memo] = regret[edge] if edge >= 0 else -1.0, np.inf, -1
        for other in range(forest.start[node], forest.start[node + 1]):
            later = regret[other] > floor or (regret[other] == floor and other > edge)
            if later and regret[other] < least:
                least, after[memo] = regret[other], other
    return np.int64(after[memo])  # type: ignore[return-value]


@step
def _mark_cause(
    rules: np.ndarray, forest: Forest, gives: np.ndarray, link_table: np.ndarray, violation: int,
    path: np.ndarray, items: np.ndarray, length: int,
) -> None:  # fmt: skip
    """Keeps as wanted only the nodes at which a change is likely to mend the broken rule.

    They are the links at the violating link's ends, those that its rules name, the nodes that could
    give what it needs, and all the nodes above these.
    """
    if not gives[-1]:
        _fill_gives(rules, forest, gives)
    needs, barred = (
        rules[link_table[violation, LABEL], NEEDS],
        rules[link_table[violation, LABEL], BARRED],
    )
    left, right, link = link_table[violation, END], link_table[violation, END + 1], 0
    for position in range(length):
        wanted = gives[path[_NODE, position]] & needs != 0
        if items[position] >= len(forest.disjuncts):
            wanted |= rules[link_table[link, LABEL], BARS] & barred != 0
            for side in range(2):
                wanted |= (
                    link_table[link, END + side] == left or link_table[link, END + side] == right
                )
            link += 1
        path[_WANTED, position] = wanted
    for position in range(length - 1, 0, -1):
        path[_WANTED, path[_PARENT, position]] |= path[_WANTED, position]


@step
def _fill_gives(rules: np.ndarray, forest: Forest, gives: np.ndarray) -> None:
    """What the links under each node could give. The spare last place marks it as done."""
    for node in range(1, len(gives) - 1):
        for edge in range(forest.start[node], forest.start[node + 1]):
            gives[node] |= gives[forest.children[edge, 0]] | gives[forest.children[edge, 1]]
            joint = forest.item[edge] - len(forest.disjuncts)
            if joint >= 0:
                gives[node] |= rules[forest.links[forest.joints[joint, 0], 2], GIVES]
    gives[-1] = 1
