"""Lists a forest's valid linkages lazily, best first.

A derivation is the best one with some detours (Eppstein 1998): at a position in its top-down order
it takes a worse edge, and then the best again. Each has one parent, which lacks its last detour.
"""

import heapq

import numpy as np

from workbench.parsing.kernels.arrays import Forest, Panel
from workbench.parsing.kernels.bits import slot_of, table_size
from workbench.parsing.kernels.jit import kernel, step
from workbench.parsing.kernels.postprocessing import COLUMNS, DISJUNCT, ITEM, culprit, lay_out

ENOUGH, EXHAUSTED, STUCK = range(3)
_PARENT, _POSITION, _NODE, _EDGE = range(4)
_UNKNOWN = -2


@kernel
def list_best(
    rules: np.ndarray, forest: Forest, regret: np.ndarray, tags: np.ndarray, link_keys: np.ndarray,
    skipped: np.ndarray, words: int, wanted: int, patience: int,
) -> tuple[int, tuple[np.ndarray, ...], np.ndarray]:  # fmt: skip
    """Why it stopped, a `Panel` valued by regret, and each link's blame.

    It is STUCK after `patience` invalid derivations in a row, and the blame is for those.
    """
    panel = Panel(
        np.empty((wanted, 3 * words), np.int32), np.zeros((wanted + 1, words), np.int32),
        np.empty(wanted, np.int64), np.empty(wanted),
    )  # fmt: skip
    rows = np.zeros((table_size(wanted + len(skipped)), 2), np.int64)
    for key in skipped:
        slot = slot_of(rows, key)
        rows[slot, 0], rows[slot, 1] = key, wanted
    sheet, blame = np.empty((2 * words, COLUMNS), np.int64), np.zeros(len(forest.links), np.int32)
    # The edge after each in order of regret, and after them each node's first.
    after = np.full(len(regret) + len(forest.start), _UNKNOWN, np.int32)
    path, items = np.empty((3, 3 * words), np.int32), np.empty(3 * words, np.int32)
    detours, heap = [(-1, -1, -1, -1)], [(0.0, 0)]
    found = failures = 0
    while heap and found < wanted and failures < patience:
        loss, number = heapq.heappop(heap)
        parent, last, node, edge = detours[number]
        for position in range(len(items)):
            path[0, position] = -1
        ancestor = number
        while ancestor > 0:
            ancestor, position, _, taken = detours[ancestor]
            path[0, position] = taken
        length = _descend(forest, regret, after, path, items)
        for position in range(max(last, 0), length):
            node, edge = path[1, position], path[0, position]
            worse = _next_edge(forest, regret, after, node, edge)
            if worse >= 0:
                detours.append((parent if position == last else number, position, node, worse))
                heapq.heappush(heap, (loss + (regret[worse] - regret[edge]), len(detours) - 1))

        count = lay_out(forest, items, sheet, words)
        key = 1
        for link in range(count):
            key += link_keys[forest.joints[sheet[link, ITEM], 0]]
        slot = slot_of(rows, key)
        if rows[slot, 0] == 0:
            guilty = culprit(rules, sheet, words, count)
            if guilty >= 0:
                blame[forest.joints[sheet[guilty, ITEM], 0]] += 1
                failures += 1
                continue
            rows[slot, 0], rows[slot, 1] = key, found
            for position in range(len(items)):
                panel.items[found, position] = items[position]
            panel.key[found], panel.value[found] = key, loss
            found += 1
            if failures:
                failures = 0
                blame[:] = 0
        for word in range(words):
            if sheet[word, DISJUNCT] >= 0:
                panel.tags[rows[slot, 1], word] |= tags[sheet[word, DISJUNCT]]
    outcome = EXHAUSTED if not heap else ENOUGH if found == wanted else STUCK
    listed = (panel.items[:found], panel.tags[:found], panel.key[:found], panel.value[:found])
    return outcome, listed, blame


@step
def _descend(
    forest: Forest, regret: np.ndarray, after: np.ndarray, path: np.ndarray, items: np.ndarray
) -> int:
    """Completes a derivation from its detours. `path` has its edges, its nodes, and a stack."""
    path[2, 0], depth, length = len(forest.start) - 2, 1, 0
    while depth:
        depth -= 1
        node = path[1, length] = path[2, depth]
        if path[0, length] < 0:
            path[0, length] = _next_edge(forest, regret, after, node, path[0, length])
        edge = path[0, length]
        items[length], length = forest.item[edge], length + 1
        for side in range(1, -1, -1):
            if forest.children[edge, side]:
                path[2, depth], depth = forest.children[edge, side], depth + 1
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
    return after[memo]
