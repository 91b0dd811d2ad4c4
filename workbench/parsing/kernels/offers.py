"""For pruning: what the words already passed offer to a connector, as a bit set of link lengths."""

from typing import NamedTuple

import numpy as np

from workbench.parsing.kernels.arrays import Connectors, ConstraintMasks
from workbench.parsing.kernels.bits import lowest_bit
from workbench.parsing.kernels.jit import step

DEAD = 255
SHALLOW, OPEN = 1, 2
"""A shallow connector is the first of its half. An open one can reach the words that it spans."""
LONGEST = 62
"""Longer links share this length's bit. Pruning needs only lower bounds."""


class Offers(NamedTuple):
    """The working tables of a sweep, by connector. A kind is a sum of SHALLOW and OPEN."""

    shortest: np.ndarray
    """`[connector, word, kind]`: the shortest link that a partner on that word could make."""
    offered: np.ndarray
    """Whether the connector has a row of `shortest` yet."""
    own: np.ndarray
    """`[connector, kind]`: the same for the connectors of the word in hand, listed in `seen`."""
    seen: np.ndarray
    lengths: np.ndarray
    """`[connector, kind]`: a bit for each length of link that it could make from word `at`."""
    at: np.ndarray


@step
def may_link(
    connectors: Connectors, masks: ConstraintMasks, connector: int, word: int, other: int
) -> bool:
    """Whether the two words may have any link that the connector could make."""
    row = masks.label_row[min(word, other), max(word, other)]
    allowed = row == 0
    at = connectors.partner_start[connector]
    while not allowed and at < connectors.partner_start[connector + 1]:
        allowed = masks.labels[row, connectors.label[connector, connectors.partners[at]]]
        at += 1
    return bool(allowed)


@step
def find_lengths(
    connectors: Connectors, masks: ConstraintMasks, offers: Offers, connector: int, word: int,
    direction: int,
) -> None:  # fmt: skip
    offers.at[connector] = word
    for kind in range(4):
        offers.lengths[connector, kind] = 0
    room = word if direction < 0 else offers.shortest.shape[1] - 1 - word
    for length in range(1, min(room, connectors.limit[connector]) + 1):
        other = word + direction * length
        if offers.shortest[connector, other, 0] <= length and may_link(
            connectors, masks, connector, word, other
        ):
            for kind in range(4):
                if offers.shortest[connector, other, kind] <= length:
                    offers.lengths[connector, kind] |= 1 << min(length, LONGEST)


@step
def shortest_over(lengths: int, inner: int) -> int:
    """The shortest of the lengths that passes over a link of length `inner`, or DEAD."""
    lengths &= -1 << min(inner + 1, LONGEST)
    return lowest_bit(lengths) if lengths and inner != DEAD else DEAD


@step
def offer(connectors: Connectors, offers: Offers, word: int, count: int) -> None:
    """Offers the first `count` of the connectors seen on a word to their partners."""
    shortest, own = offers.shortest, offers.own
    for index in range(count):
        connector = offers.seen[index]
        for at in range(
            connectors.partner_start[connector], connectors.partner_start[connector + 1]
        ):
            partner = connectors.partners[at]
            if not offers.offered[partner]:
                offers.offered[partner] = True
                for other in range(shortest.shape[1]):
                    for kind in range(4):
                        shortest[partner, other, kind] = DEAD
            for kind in range(4):
                nearest = min(shortest[partner, word, kind], own[connector, kind])
                shortest[partner, word, kind] = nearest
        for kind in range(4):
            own[connector, kind] = DEAD
