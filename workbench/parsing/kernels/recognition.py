"""Recognition: which regions of the sentence can be linked up, as tables of bits.

The regions are those of Sleator and Temperley's cubic algorithm. For a right chain `r` of one word
and a left chain `l` of a later one, with at most `k` of the words between them unlinked:

    SPAN[k, r, l]  the words between can use up both chains, with no link from end to end
    LINK[k, r, l]  the chains' first connectors link, over a SPAN of what remains of them
    REST[k, r, l]  either, so far as the decisions allow the two words to go without a link

    SPAN[k, r] = union of REST[k - j, d.right] over disjuncts d with LINK[j, r, d.left]

For an empty `r` the roles change places: a SPAN to `d.left`, kept in its LINK row, is followed by a
LINK. A row holds every `l` of the sentence, so one machine word does 64 regions at once.
"""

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


@kernel
def recognise(
    connectors: Connectors, left: Chains, right: Chains, disjuncts: Disjuncts,
    masks: ConstraintMasks, regions: np.ndarray, level: int, gap: int,
) -> tuple[bool, int]:  # fmt: skip
    """Fills `regions[level]` from the levels below. Says if the sentence parses, and the work done.

    Up to `gap` words in a row may be unlinked: `level`, except to ask whether any level parses.
    """
    words = len(left.start) - 2
    first = np.full(len(connectors.type), -1, np.int32)
    following = np.empty(len(left.word), np.int32)
    bare = np.empty(regions.shape[3], np.int64)
    used = np.full(len(right.word), -1, np.int32)
    work = 0
    for word in range(words - 1, -1, -1):
        _admit(connectors, left, masks, word, first, following, bare)
        for chain in range(right.start[word], right.start[word + 1]):
            work += _fill_row(connectors, left, right, disjuncts, masks, regions, level, gap,
                              chain, first, following, bare, used)  # fmt: skip
    parses = False
    for disjunct in range(disjuncts.start[1]):
        parses |= has(regions, level, SPAN, disjuncts.right[disjunct], left.start[words])
    return parses, work


@step
def has(regions: np.ndarray, level: int, kind: int, right: int, left: int) -> bool:
    return (regions[level, kind, right, left >> 6] >> (left & 63)) & 1 != 0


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
    masks: ConstraintMasks, regions: np.ndarray, level: int, gap: int, chain: int,
    first: np.ndarray, following: np.ndarray, bare: np.ndarray, used: np.ndarray,
) -> int:  # fmt: skip
    word, connector = right.word[chain], right.connector[chain]
    span, link = regions[level, SPAN, chain], regions[level, LINK, chain]
    blocks = range(left.start[word + 1] >> 6, len(span))
    sequel, work = REST if connector >= 0 else LINK, len(span)
    if connector < 0:
        for later in range(word + 1, len(right.start) - 1):
            used[right.start[later]] = chain  # A word needs a link to one side or the other.
    for below in range(level):
        for block in blocks:
            bits = regions[below, LINK, chain, block] & ~link[block]
            link[block] |= bits
            while bits:
                other = 64 * block + lowest_bit(bits)
                work += _extend(disjuncts, regions[level - below, sequel], other, chain, span, used)
                bits &= bits - 1
    if connector < 0:
        for end in range(word + 1, min(word + gap + 2, len(left.start) - 1)):
            if masks.linked_before[end] == masks.linked_before[word + 1]:
                span[left.start[end] >> 6] |= 1 << (left.start[end] & 63)
        for block in blocks:
            while span[block] & bare[block] & ~link[block]:
                other = 64 * block + lowest_bit(span[block] & bare[block] & ~link[block])
                link[block] |= 1 << (other & 63)
                work += _extend(disjuncts, regions[0, sequel], other, chain, span, used)
    else:
        other, inner = first[connectors.type[connector]], regions[level, SPAN, right.next[chain]]
        while other >= 0 and left.word[other] - word <= connectors.limit[connector]:
            partner, end, rest = left.connector[other], left.word[other], left.next[other]
            inside = inner[rest >> 6] >> (rest & 63)
            if connectors.multi[connector]:
                inside |= span[rest >> 6] >> (rest & 63)
            if connectors.multi[partner]:
                inside |= inner[other >> 6] >> (other & 63)
                if connectors.multi[connector]:
                    inside |= span[other >> 6] >> (other & 63)
            if inside & ~(link[other >> 6] >> (other & 63)) & 1:
                label = connectors.label[connector, partner]
                if (
                    label >= 0
                    and end - word <= connectors.limit[partner]
                    and masks.span[word, end] != CROSSES
                    and masks.labels[masks.label_row[word, end], label]
                ):
                    link[other >> 6] |= 1 << (other & 63)
                    work += _extend(disjuncts, regions[0, sequel], other, chain, span, used)
            other = following[other]
    for block in blocks:
        regions[level, REST, chain, block] = link[block] | (span[block] & bare[block])
    return work


@step
def _extend(
    disjuncts: Disjuncts, sequels: np.ndarray, left: int, chain: int, span: np.ndarray,
    used: np.ndarray,
) -> int:  # fmt: skip
    """Adds to `chain`'s span whatever follows the disjuncts that have a left chain."""
    work = disjuncts.start[left + 1] - disjuncts.start[left]
    for disjunct in range(disjuncts.start[left], disjuncts.start[left + 1]):
        right = disjuncts.right[disjunct]
        if used[right] != chain:
            used[right] = chain
            for block in range(np.uint64(left >> 6), np.uint64(len(span))):
                span[block] |= sequels[right, block]
            work += len(span) - (left >> 6)
    return work
