"""Aligns a word's senses in two dictionaries, by their keys and their glosses."""

import re
from collections.abc import Callable, Sequence
from itertools import product

_ALIKE = 0.6
"""Dice's coefficient of two glosses' words, from which one is taken for a rewording."""

Glossed = tuple[str, str]
"""A sense's key and its gloss."""


def _dice(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def align(ones: Sequence[Glossed], others: Sequence[Glossed]) -> dict[int, int]:
    """For the index of each of `ones` that `others` has too, its index there.

    The same gloss outranks the same key, as an edition may give an old key a new meaning.

    >>> align([("a", "a young dog"), ("b", "a fop"), ("c", "new")], [("b", "a young dog")])
    {0: 0}
    """
    if len(ones) == 1 == len(others) and ones[0][0] == others[0][0]:
        return {0: 0}
    left, right = (
        [frozenset(re.findall(r"\w+", gloss.lower())) for _, gloss in senses]
        for senses in (ones, others)
    )
    found: dict[int, int] = {}

    def match(merit: Callable[[int, int], float], least: float = 1) -> None:
        free = product(
            set(range(len(ones))) - {*found}, set(range(len(others))) - {*found.values()}
        )
        for _, i, j in sorted((-m, i, j) for i, j in free if (m := merit(i, j)) >= least):
            if i not in found and j not in found.values():
                found[i] = j

    match(lambda i, j: (bool(left[i]) and left[i] == right[j]) * (1 + (ones[i][0] == others[j][0])))
    match(lambda i, j: ones[i][0] == others[j][0])
    match(lambda i, j: _dice(left[i], right[j]), _ALIKE)
    return found
