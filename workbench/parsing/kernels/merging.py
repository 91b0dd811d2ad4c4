"""Pairs up the halves that survive pruning. A disjunct that several entries have becomes one."""

import numpy as np

from workbench.parsing.kernels.arrays import (
    ENTRY,
    PROFILE,
    TABLE,
    TAIL,
    WORD,
    Chains,
    Disjuncts,
    Grammar,
    TagRules,
)  # fmt: skip
from workbench.parsing.kernels.jit import kernel, step
from workbench.parsing.kernels.pruning import AS_HALF, PruningState, living_cells

_Arrays = tuple[np.ndarray, ...]


@kernel
def merge(
    tables: Grammar,
    rules: TagRules,
    entries: np.ndarray,
    survivors: PruningState,
    tags: np.ndarray,
) -> tuple[_Arrays, _Arrays, _Arrays]:
    """The left `Chains`, the right `Chains`, and the `Disjuncts` that the words' `tags` allow."""
    room = len(tags) + 1
    for run in range(len(survivors.size)):
        room += survivors.size[run]
    start = np.empty((2, len(tags) + 2), np.int32)
    fields = np.empty((2, 5, room), np.int32)
    features = np.zeros((2, room), np.int64)
    number = np.empty(len(survivors.live), np.int32)
    for side in range(2):
        _merge_chains(tables, rules, entries, survivors, side, start[side], fields[side],
                      features[side], number)  # fmt: skip
    lefts, rights = start[0, -1], start[1, -1]
    left = Chains(start[0], fields[0, 0, :lefts], fields[0, 1, :lefts], fields[0, 2, :lefts])
    right = Chains(start[1], fields[1, 0, :rights], fields[1, 1, :rights], fields[1, 2, :rights])

    ends, pairs = np.zeros(lefts + 1, np.int32), np.empty((0, 4), np.int32)
    cells = np.empty(1 << 16, np.int32)
    for _ in range(2):
        _pairs(tables, rules, entries, survivors, tags, number, features, ends, pairs, cells)
        if len(pairs) == 0:
            for chain in range(lefts):
                ends[chain + 1] += ends[chain]
            pairs = np.empty((ends[-1] + 1, 4), np.int32)
    size = len(pairs)
    found = Disjuncts(
        np.zeros(lefts + 1, np.int32), np.empty(size, np.int32), np.empty(size, np.int32),
        np.zeros(size + 1, np.int32), np.empty((size, 3), np.int32),
    )  # fmt: skip
    _group(ends, pairs, found, np.zeros(rights, np.int32))
    return left[:], right[:], found[:]


@step
def _merge_chains(
    tables: Grammar, rules: TagRules, entries: np.ndarray, survivors: PruningState, side: int,
    start: np.ndarray, fields: np.ndarray, features: np.ndarray, number: np.ndarray,
) -> None:  # fmt: skip
    """Puts each word's chains in a trie, and notes each survivor's `number` there."""
    connectors, ends, words, child, sibling = fields[0], fields[1], fields[2], fields[3], fields[4]
    count = entry = 0
    for word in range(len(start) - 1):
        start[word] = empty = count
        connectors[empty], ends[empty], words[empty], child[empty] = -1, empty, word, -1
        count += 1
        while entry < len(entries) and entries[entry, WORD] == word:
            base = survivors.start[2 * entry + side]
            source = tables.chain_start[2 * entries[entry, TABLE] + side]
            for at in range(base, base + survivors.size[2 * entry + side]):
                chain = survivors.live[at]
                end = number[base + tables.chain_next[source + chain]] if chain else empty
                connector = (
                    tables.chain_connector[source + chain] if chain else entries[entry, TAIL + side]
                )
                same = child[end] if connector >= 0 else empty
                while same >= 0 and connectors[same] != connector:
                    same = sibling[same]
                if same < 0:
                    same, count = count, count + 1
                    connectors[same], ends[same], words[same] = connector, end, word
                    child[same], sibling[same], child[end] = -1, child[end], same
                    features[same] = features[end] | rules.features[connector]
                number[base + chain] = same
            entry += 1
    start[-1] = count


@step
def _pairs(
    tables: Grammar, rules: TagRules, entries: np.ndarray, survivors: PruningState,
    tags: np.ndarray, number: np.ndarray, features: np.ndarray, ends: np.ndarray, pairs: np.ndarray,
    cells: np.ndarray,
) -> None:  # fmt: skip
    """With no `pairs`, counts each left chain's pairs. Then fills in their runs, from the ends."""
    for entry in range(len(entries) - 1, -1, -1):
        base, partners = survivors.start[2 * entry], survivors.start[2 * entry + 1]
        source = tables.chain_start[2 * entries[entry, TABLE]]
        for at in range(base, base + survivors.size[2 * entry]):
            chain = survivors.live[at]
            if not survivors.use[base + chain] & AS_HALF:
                continue
            left, row = number[base + chain], tables.chain_row[source + chain]
            count = living_cells(tables, survivors, entry, row, cells)
            if len(pairs) == 0:
                ends[left] += count
                continue
            for cell in cells[:count]:
                ends[left] -= 1
                pair, right = ends[left], number[partners + tables.cell_chain[cell]]
                index = rules.profile_start[entries[entry, PROFILE]]
                while rules.condition[rules.profile_rules[index]] & ~(
                    features[0, left] | features[1, right]
                ):
                    index += 1
                rule = rules.profile_rules[index]
                pairs[pair, 0] = right if rules.mask[rule] & tags[entries[entry, WORD]] else -1
                pairs[pair, 1] = entries[entry, ENTRY]
                pairs[pair, 2] = tables.chain_cost[source + chain] + tables.cell_cost[cell]
                pairs[pair, 3] = rule


@step
def _group(start: np.ndarray, pairs: np.ndarray, found: Disjuncts, slot: np.ndarray) -> None:
    """Makes one disjunct of the pairs that have the same two chains."""
    count = 0
    for left in range(len(start) - 1):
        first = count
        for pair in range(start[left], start[left + 1]):
            right = pairs[pair, 0]
            if right >= 0:
                if slot[right] <= first:
                    found.left[count], found.right[count] = left, right
                    count += 1
                    slot[right] = count
                pairs[pair, 0] = slot[right] - 1
                found.reading_start[slot[right] - 1] += 1
        found.start[left + 1] = count
    for disjunct in range(count):
        found.reading_start[disjunct + 1] += found.reading_start[disjunct]
    for pair in range(start[-1] - 1, -1, -1):
        disjunct = pairs[pair, 0]
        if disjunct >= 0:
            found.reading_start[disjunct] -= 1
            for column in range(3):
                found.readings[found.reading_start[disjunct], column] = pairs[pair, column + 1]
