"""Which senses two dictionaries have both added to WordNet 3.0, each in its own words."""

import re
from collections.abc import Sequence
from itertools import product

from workbench.model.inventory import DictionarySense

_EMPTY = frozenset({"that", "with", "which", "some", "from", "into", "thei", "abou", "espe"})


def _stems(gloss: str) -> set[str]:
    return {word[:4] for word in re.findall(r"\w{4,}", gloss.lower())} - _EMPTY


def same_new_senses(
    ours: Sequence[DictionarySense], theirs: Sequence[DictionarySense], new_word: bool
) -> dict[str, str]:
    """For some of our keys, theirs. Each sense's `group` is its supersense.

    A word gains few senses, so little evidence is needed: the same supersense, two words of the
    gloss, or that the word itself is new.
    """

    def evidence(pair: tuple[DictionarySense, DictionarySense]) -> int:
        one, other = pair
        return 2 * (one.group == other.group) + len(_stems(one.gloss) & _stems(other.gloss))

    found: dict[str, str] = {}
    for one, other in sorted(product(ours, theirs), key=evidence, reverse=True):
        free = one.key not in found and other.key not in found.values()
        if free and (new_word or evidence((one, other)) >= 2):
            found[one.key] = other.key
    return found
