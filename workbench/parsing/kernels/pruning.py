"""Pruning: drops the chains of connectors that nothing in the sentence could link to.

This is the power pruning of Sleator and Temperley (1991), on the halves of disjuncts instead of on
whole ones. Sweeps in turn rightward and leftward find how near each chain's first connector could
link. A half lives while it can link, and while some half that it goes with can too.
"""

from typing import NamedTuple

import numpy as np

from workbench.parsing.kernels.arrays import (
    LEFT,
    TABLE,
    TAIL,
    WORD,
    Connectors,
    ConstraintMasks,
    Grammar,
)
from workbench.parsing.kernels.jit import kernel, step
from workbench.parsing.kernels.offers import (
    DEAD,
    LONGEST,
    OPEN,
    SHALLOW,
    Offers,
    find_lengths,
    may_link,
    offer,
    shortest_over,
)

AS_END, AS_HALF = 1, 2


class PruningState(NamedTuple):
    """The state of each entry's chains, in runs `2 * entry + side`."""

    start: np.ndarray
    size: np.ndarray
    live: np.ndarray
    """The first `size` of each run are the chains that still live, in order."""
    use: np.ndarray
    distance: np.ndarray
    """The shortest link that its connector could make, as the end of a half and as a half."""


@kernel
def prune(
    connectors: Connectors, tables: Grammar, entries: np.ndarray, masks: ConstraintMasks,
    unlinked: int,
) -> tuple[np.ndarray, ...]:  # fmt: skip
    """The `PruningState`, where a linkage has the masks' labels and so many unlinked words."""
    start = np.zeros(2 * len(entries) + 1, np.int32)
    size = np.empty(2 * len(entries), np.int32)
    for run in range(len(size)):
        source = 2 * entries[run // 2, TABLE] + run % 2
        size[run] = tables.chain_start[source + 1] - tables.chain_start[source]
        start[run + 1] = start[run] + size[run]
    live, use = np.empty(start[-1], np.uint16), np.zeros(start[-1], np.uint8)
    distance = np.full((start[-1], 2), DEAD, np.uint8)
    chains = PruningState(start, size, live, use, distance)
    kinds, words = len(connectors.type), entries[-1, WORD] + 1
    offers = Offers(
        np.empty((kinds, words, 4), np.uint8), np.empty(kinds, np.bool_),
        np.full((kinds, 4), DEAD, np.uint8), np.empty(kinds, np.int32),
        np.empty((kinds, 4), np.int64), np.full(kinds, -1, np.int32),
    )  # fmt: skip
    rows = np.zeros(len(tables.row_start), np.uint8)
    matched = np.zeros((words, tables.matched.shape[1]), np.int64)
    _list_right_chains(connectors, tables, entries, masks, chains, offers, matched)
    cells = np.empty(1 << 16, np.int32)
    for sweep in range(12):
        before = _living(size)
        _sweep(connectors, tables, entries, masks, chains, sweep, unlinked, offers, rows, cells)
        if sweep > 1 and 20 * _living(size) > 19 * before - 20:
            break
    return start, size, live, use, distance


@step
def _living(size: np.ndarray) -> int:
    total = 0
    for run in range(len(size)):
        total += size[run]
    return total


@step
def _list_right_chains(
    connectors: Connectors, tables: Grammar, entries: np.ndarray, masks: ConstraintMasks,
    chains: PruningState, offers: Offers, matched: np.ndarray,
) -> None:  # fmt: skip
    """To start with, a right chain lives if each connector has a match on a word of its own."""
    for entry in range(len(entries) - 1, -1, -1):
        word, table, run = entries[entry, WORD], entries[entry, TABLE], 2 * entry + 1
        source, base = tables.chain_start[2 * table + 1], chains.start[run]
        chain = kept = 0
        while chain < chains.size[run]:
            length = 1 if entries[entry, TAIL + 1] >= 0 else 0
            if chain:
                connector = tables.chain_connector[source + chain]
                if offers.at[connector] != word:
                    offers.at[connector] = word
                    offers.lengths[connector, 0] = _matches(
                        connectors, masks, matched, connector, word
                    )
                inner = chains.distance[base + tables.chain_next[source + chain], 0]
                length = shortest_over(offers.lengths[connector, 0], inner)
                if length == DEAD:
                    chain = tables.chain_skip[source + chain]
                    continue
            chains.distance[base + chain, 0] = chains.distance[base + chain, 1] = length
            chains.live[base + kept] = chain
            chain, kept = chain + 1, kept + 1
        chains.size[run] = kept
        for block in range(matched.shape[1]):
            matched[word, block] |= tables.matched[table, block]


@step
def _matches(
    connectors: Connectors, masks: ConstraintMasks, matched: np.ndarray, connector: int, word: int
) -> int:
    """A bit for the distance to each later word that has a match for the connector."""
    lengths = 0
    for other in range(word + 1, min(len(matched), word + connectors.limit[connector] + 1)):
        if matched[other, connector >> 6] >> (connector & 63) & 1 and may_link(
            connectors, masks, connector, word, other
        ):
            lengths |= 1 << min(other - word, LONGEST)
    return lengths


@step
def _sweep(
    connectors: Connectors, tables: Grammar, entries: np.ndarray, masks: ConstraintMasks,
    chains: PruningState, sweep: int, unlinked: int, offers: Offers, rows: np.ndarray,
    cells: np.ndarray,
) -> None:  # fmt: skip
    """Tests each word's chains on one side against the offers of the words already passed.

    The first sweep is `fresh`: every left chain lives, and none is listed yet.
    """
    side, fresh = sweep % 2, sweep == 0
    for connector in range(len(offers.at)):
        offers.offered[connector], offers.at[connector] = False, -1
    count = 0
    for turn in range(len(entries)):
        entry = turn if side == LEFT else len(entries) - 1 - turn
        _measure(connectors, tables, entries, masks, chains, entry, side, fresh, unlinked, offers)
        _pair_up(tables, entries, chains, entry, side, rows, cells)
        count = _gather(
            connectors, tables, entries, chains, entry, 1 - side, offers.own, offers.seen, count
        )
        word, following = entries[entry, WORD], entry + 1 - 2 * side
        if 0 <= following < len(entries) and entries[following, WORD] != word:
            offer(connectors, offers, word, count)
            count = 0


@step
def _measure(
    connectors: Connectors, tables: Grammar, entries: np.ndarray, masks: ConstraintMasks,
    chains: PruningState, entry: int, side: int, fresh: bool, unlinked: int, offers: Offers,
) -> None:  # fmt: skip
    """One of a link's connectors is shallow, and one is open unless the words between can go."""
    word, base = entries[entry, WORD], chains.start[2 * entry + side]
    source = tables.chain_start[2 * entries[entry, TABLE] + side]
    lengths, near = offers.lengths, ~(-2 << min(unlinked + 1, LONGEST))
    at = kept = 0
    while at < chains.size[2 * entry + side]:
        chain = at if fresh else chains.live[base + at]
        connector = tables.chain_connector[source + chain] if chain else entries[entry, TAIL + side]
        as_end = as_half = DEAD if connector >= 0 else 0
        if connector >= 0 and offers.offered[connector]:
            if offers.at[connector] != word:
                find_lengths(connectors, masks, offers, connector, word, 2 * side - 1)
            inner = chains.distance[base + tables.chain_next[source + chain], 0] if chain else 0
            free = near if inner == 0 and not connectors.multi[connector] else -1
            as_half = shortest_over(lengths[connector, 0] & free | lengths[connector, OPEN], inner)
            as_end = shortest_over(
                lengths[connector, SHALLOW] & free | lengths[connector, OPEN | SHALLOW], inner
            )
        chains.distance[base + chain, 0], chains.distance[base + chain, 1] = as_end, as_half
        chains.use[base + chain] = 0
        if as_half != DEAD:
            chains.live[base + kept] = chain
            kept += 1
        at = tables.chain_skip[source + chain] if fresh and as_end == DEAD else at + 1
    chains.size[2 * entry + side] = kept


@step
def _pair_up(
    tables: Grammar, entries: np.ndarray, chains: PruningState, entry: int, side: int,
    rows: np.ndarray, cells: np.ndarray,
) -> None:  # fmt: skip
    """Keeps the halves that have a living partner, and their ends. `rows` notes rows tried."""
    left, right = chains.start[2 * entry], chains.start[2 * entry + 1]
    source = tables.chain_start[2 * entries[entry, TABLE]]
    base = chains.start[2 * entry + 1 - side]
    for at in range(base, base + chains.size[2 * entry + 1 - side]):
        chains.use[base + chains.live[at]] = 0
    for at in range(left, left + chains.size[2 * entry]):
        chain = chains.live[at]
        row = tables.chain_row[source + chain]
        if row < 0 or chains.distance[left + chain, 1] == DEAD:
            continue
        if rows[row] == 0:
            count = living_cells(tables, chains, entry, row, cells)
            for index in range(count):
                chains.use[right + tables.cell_chain[cells[index]]] = AS_HALF
            rows[row] = 1 | AS_HALF if count else 1
        chains.use[left + chain] = rows[row] & AS_HALF
    for at in range(left, left + chains.size[2 * entry]):
        rows[tables.chain_row[source + chains.live[at]]] = 0
    for run in range(2 * entry, 2 * entry + 2):
        _drop_unused(tables, tables.chain_start[2 * entries[entry, TABLE] + run % 2], chains, run)


@step
def living_cells(
    tables: Grammar, chains: PruningState, entry: int, row: int, cells: np.ndarray
) -> int:
    """Lists the cells of a row whose right chains live as halves. A long row is searched."""
    base, size = chains.start[2 * entry + 1], chains.size[2 * entry + 1]
    low, end, count = tables.row_start[row], tables.row_start[row + 1], 0
    if end - low < 8 * size:
        for cell in range(low, end):
            cells[count] = cell
            count += chains.distance[base + tables.cell_chain[cell], 1] != DEAD
        return count
    for at in range(base, base + size):
        chain, high = chains.live[at], end
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if tables.cell_chain[middle] < chain else (low, middle)
        if low < end and tables.cell_chain[low] == chain:
            cells[count] = low
            count += chains.distance[base + chain, 1] != DEAD
    return count


@step
def _drop_unused(tables: Grammar, source: int, chains: PruningState, run: int) -> None:
    base, kept = chains.start[run], 0
    for at in range(base + chains.size[run] - 1, base - 1, -1):
        chain = chains.live[at]
        if chain and chains.use[base + chain]:
            chains.use[base + tables.chain_next[source + chain]] |= AS_END
    for at in range(base, base + chains.size[run]):
        chain = chains.live[at]
        if not chains.use[base + chain] & AS_HALF:
            chains.distance[base + chain, 1] = DEAD
        if chains.use[base + chain]:
            chains.live[base + kept] = chain
            kept += 1
    chains.size[run] = kept


@step
def _gather(
    connectors: Connectors, tables: Grammar, entries: np.ndarray, chains: PruningState, entry: int,
    side: int, own: np.ndarray, seen: np.ndarray, count: int,
) -> int:  # fmt: skip
    """Adds an entry's connectors to its word's `own`, and lists new ones in `seen`."""
    base = chains.start[2 * entry + side]
    source = tables.chain_start[2 * entries[entry, TABLE] + side]
    tail = entries[entry, TAIL + side]
    for at in range(base, base + chains.size[2 * entry + side]):
        chain = chains.live[at]
        connector = tables.chain_connector[source + chain] if chain else tail
        if connector < 0:
            continue
        if own[connector, 0] == DEAD:
            seen[count] = connector
            count += 1
        as_half = chains.distance[base + chain, 1]
        nearest = min(as_half, chains.distance[base + chain, 0])
        own[connector, 0] = min(own[connector, 0], nearest)
        own[connector, SHALLOW] = min(own[connector, SHALLOW], as_half)
        last = chain == 0 or (tables.chain_next[source + chain] == 0 and tail < 0)
        if connectors.multi[connector] or not last:
            own[connector, OPEN] = min(own[connector, OPEN], nearest)
            own[connector, OPEN | SHALLOW] = min(own[connector, OPEN | SHALLOW], as_half)
    return count
