"""Recognition: which regions of the sentence can be linked up, as tables of bits.

The regions are those of Sleator and Temperley's cubic algorithm. For a right chain `r` of one word
and a left chain `l` of a later one, with at most `k` of the words between them unlinked:

    SPAN[k, r, l]  the words between can use up both chains, with no link from end to end
    LINK[k, r, l]  the chains' first connectors link, over a SPAN of what remains of them
    REST[k, r, l]  either, so far as the decisions allow the two words to go without a link

    SPAN[k, r] = union of REST[k - j, d.right] over disjuncts d with LINK[j, r, d.left]

For an empty `r` the roles change places: a SPAN to `d.left`, kept in its LINK row, is followed by a
LINK. A row holds every `l` of the sentence, so one machine word does 64 regions at once.
Most rows are empty and the rest mostly zeros, so a row is stored from its first bit to its last.
"""

from typing import NamedTuple

import numpy as np

from workbench.parsing.kernels.arrays import (
    CROSSES,
    FREE,
    Chains,
    Connectors,
    ConstraintMasks,
    Disjuncts,
)
from workbench.parsing.kernels.bits import lowest_bit
from workbench.parsing.kernels.jit import kernel, step

SPAN, LINK, REST = 0, 1, 2
OFFSET, FIRST, END = 0, 1, 2


class Regions(NamedTuple):
    """The three tables of each level, as rows of 64-bit blocks."""

    rows: np.ndarray
    """`[level, kind, right]`: each block from FIRST up to END is at `bits[OFFSET + block]`."""
    bits: np.ndarray
    """`bits[0]` is where the next row goes."""


def empty_regions(levels: int, rights: int, blocks: int) -> Regions:
    bits = np.empty(1 + levels * 3 * rights * blocks, np.int64)
    bits[0] = 1
    return Regions(np.zeros((levels, 3, rights, 3), np.int32), bits)


@kernel
def recognise(
    connectors: Connectors, left: Chains, right: Chains, disjuncts: Disjuncts,
    masks: ConstraintMasks, regions: Regions, level: int, gap: int,
) -> tuple[bool, int]:  # fmt: skip
    """Fills a level from those below. Says if the sentence parses, and the work done.

    Up to `gap` words in a row may be unlinked: `level`, except to ask whether any level parses.
    """
    words, blocks = len(left.start) - 2, len(left.word) // 64 + 1
    first = np.full(len(connectors.type), -1, np.int32)
    following = np.empty(len(left.word), np.int32)
    bare = np.empty(blocks, np.int64)
    span, link = np.zeros(blocks, np.int64), np.zeros(blocks, np.int64)
    used = np.full(len(right.word), -1, np.int32)
    work = 0
    for word in range(words - 1, -1, -1):
        _admit(connectors, left, masks, word, first, following, bare)
        for chain in range(right.start[word], right.start[word + 1]):
            work += blocks
            if _may_fill(right, regions.rows, level, chain):
                work += _fill_row(connectors, left, right, disjuncts, masks, regions, level, gap,
                                  chain, first, following, bare, used, span, link)  # fmt: skip
                _store_rows(regions, level, chain, left.start[word + 1] >> 6, span, link, bare)
    parses = False
    for disjunct in range(disjuncts.start[1]):
        parses |= has(regions, level, SPAN, disjuncts.right[disjunct], left.start[words])
    return parses, work


@step
def has(regions: Regions, level: int, kind: int, right: int, left: int) -> bool:
    rows, block = regions.rows, left >> 6
    if not rows[level, kind, right, FIRST] <= block < rows[level, kind, right, END]:
        return False
    return regions.bits[rows[level, kind, right, OFFSET] + block] >> (left & 63) & 1 != 0


@step
def _may_fill(right: Chains, rows: np.ndarray, level: int, chain: int) -> bool:
    """A chain's first connector cannot link until the rest of the chain has."""
    found = right.connector[chain] < 0 or rows[level, SPAN, right.next[chain], END] > 0
    for below in range(level):
        found |= rows[below, LINK, chain, END] > 0
    return found


@step
def _store_rows(
    regions: Regions, level: int, chain: int, first: int, span: np.ndarray, link: np.ndarray,
    bare: np.ndarray,
) -> None:  # fmt: skip
    """Leaves `span` and `link` clear for the next chain."""
    end = len(span)
    while end > first and not span[end - 1] | link[end - 1]:
        end -= 1
    _store(regions, level, SPAN, chain, span, first, end)
    _store(regions, level, LINK, chain, link, first, end)
    for block in range(first, end):
        link[block] |= span[block] & bare[block]
    _store(regions, level, REST, chain, link, first, end)
    for block in range(first, end):
        span[block] = link[block] = 0


@step
def _store(
    regions: Regions, level: int, kind: int, chain: int, row: np.ndarray, first: int, end: int
) -> None:
    while first < end and not row[first]:
        first += 1
    while first < end and not row[end - 1]:
        end -= 1
    if first < end:
        offset, place = regions.bits[0] - first, regions.rows[level, kind, chain]
        place[OFFSET], place[FIRST], place[END] = offset, first, end
        for block in range(first, end):
            regions.bits[offset + block] = row[block]
        regions.bits[0] = offset + end


@step
def _admit(
    connectors: Connectors, left: Chains, masks: ConstraintMasks, word: int, first: np.ndarray,
    following: np.ndarray, bare: np.ndarray,
) -> None:  # fmt: skip
    """Lists the next word's chains by type, and marks those that `word` need not link to."""
    for chain in range(left.start[word + 2] - 1, left.start[word + 1], -1):
        kind = connectors.type[left.connector[chain]]
        following[chain], first[kind] = first[kind], chain
    for block in range(len(bare)):
        bare[block] = -1
    for other in range(word + 1, len(left.start) - 1):
        if masks.span[word, other] != FREE:
            for chain in range(left.start[other], left.start[other + 1]):
                bare[chain >> 6] &= ~(1 << (chain & 63))


@step
def _fill_row(
    connectors: Connectors, left: Chains, right: Chains, disjuncts: Disjuncts,
    masks: ConstraintMasks, regions: Regions, level: int, gap: int, chain: int, first: np.ndarray,
    following: np.ndarray, bare: np.ndarray, used: np.ndarray, span: np.ndarray, link: np.ndarray,
) -> int:  # fmt: skip
    word, connector = right.word[chain], right.connector[chain]
    rows, stored = regions.rows, regions.bits
    sequel, work = REST if connector >= 0 else LINK, 0
    sequels = rows[0, sequel]
    if connector < 0:
        for later in range(word + 1, len(right.start) - 1):
            used[right.start[later]] = chain  # A word needs a link to one side or the other.
    for below in range(level):
        for block in range(rows[below, LINK, chain, FIRST], rows[below, LINK, chain, END]):
            bits = stored[rows[below, LINK, chain, OFFSET] + block] & ~link[block]
            link[block] |= bits
            while bits:
                other, after = 64 * block + lowest_bit(bits), rows[level - below, sequel]
                work += _extend(disjuncts, after, stored, other, chain, span, used)
                bits &= bits - 1
    if connector < 0:
        for end in range(word + 1, min(word + gap + 2, len(left.start) - 1)):
            if masks.linked_before[end] == masks.linked_before[word + 1]:
                span[left.start[end] >> 6] |= 1 << (left.start[end] & 63)
        for block in range(left.start[word + 1] >> 6, len(span)):
            while span[block] & bare[block] & ~link[block]:
                other = 64 * block + lowest_bit(span[block] & bare[block] & ~link[block])
                link[block] |= 1 << (other & 63)
                work += _extend(disjuncts, sequels, stored, other, chain, span, used)
        return work
    other, inner = first[connectors.type[connector]], right.next[chain]
    multi, last = connectors.multi[connector], word + connectors.limit[connector]
    if not multi:
        last = min(last, left.word[min(64 * rows[level, SPAN, inner, END], len(left.word)) - 1])
    while other >= 0 and left.word[other] <= last:
        partner, end, rest = left.connector[other], left.word[other], left.next[other]
        inside = has(regions, level, SPAN, inner, rest) or (multi and _holds(span, rest))
        if not inside and connectors.multi[partner]:
            inside = has(regions, level, SPAN, inner, other) or (multi and _holds(span, other))
        if inside and not _holds(link, other):
            label = connectors.label[connector, partner]
            if (
                label >= 0
                and end - word <= connectors.limit[partner]
                and masks.span[word, end] != CROSSES
                and masks.labels[masks.label_row[word, end], label]
            ):
                link[other >> 6] |= 1 << (other & 63)
                work += _extend(disjuncts, sequels, stored, other, chain, span, used)
        other = following[other]
    return work


@step
def _holds(row: np.ndarray, left: int) -> bool:
    return row[left >> 6] >> (left & 63) & 1 != 0


@step
def _extend(
    disjuncts: Disjuncts, sequels: np.ndarray, stored: np.ndarray, left: int, chain: int,
    span: np.ndarray, used: np.ndarray,
) -> int:  # fmt: skip
    """Adds to `chain`'s span whatever follows the disjuncts that have a left chain.

    The work counts each row in full, and so bounds what the forest may cost too.
    """
    work = disjuncts.start[left + 1] - disjuncts.start[left]
    for disjunct in range(np.uint64(disjuncts.start[left]), np.uint64(disjuncts.start[left + 1])):
        right = np.uint64(disjuncts.right[disjunct])
        if used[right] != chain:
            used[right], offset = chain, np.uint64(sequels[right, OFFSET])
            for block in range(np.uint64(sequels[right, FIRST]), np.uint64(sequels[right, END])):
                span[block] |= stored[offset + block]
            work += len(span) - (left >> 6)
    return work
