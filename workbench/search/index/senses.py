"""Senses in queries: the names that they go by, and what they are kinds of."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from workbench.lexicon.wordnet import WordNet, split_key
from workbench.model.tags import POS_OF_LETTER, WORDNET_POS
from workbench.search.index.tables import Column, Mask
from workbench.search.index.values import NameList, Value

_STEP = 500


def sense_names(key: str, lemma: str, pos: str, number: int) -> tuple[str, ...]:
    """A number of 0 is that of a sense which the inventory lacks.

    >>> sense_names("bank%1:14:00::", "bank", "NOUN", 2)
    ('bank%1:14:00::', 'bank#n#2', 'bank#2')
    """
    if not number or pos not in WORDNET_POS:
        return (key,)
    return key, f"{lemma}#{WORDNET_POS[pos]}#{number}", f"{lemma}#{number}"


def _closure(found: Mask, sources: Column, targets: Column) -> Mask:
    """With all that can be reached from them, by breadth-first search."""
    while len(reached := targets[found.take(sources) & ~found.take(targets)]):
        found[reached] = True
    return found


class SenseHierarchy:
    """The hypernyms of the senses in a growing vocabulary."""

    def __init__(self, wordnet: WordNet, strings: list[str]) -> None:
        self._wordnet, self._strings = wordnet, strings
        self._kinds, self._parents = wordnet.synset_relations.pairs("hypernym", "instance hypernym")
        self._known = 0
        self._codes: list[int] = []
        self._synsets: list[int] = []
        self._ancestors: list[str] = []
        """The numbers of those synsets and of all above them, for a regular expression to try."""
        self._listed = self._none()
        self._ancestor_names = NameList(self._ancestors, self._synset_names)

    def _none(self) -> Mask:
        return np.zeros(len(self._wordnet.synset_senses), bool)

    def extend(self) -> Iterator[None]:
        while (first := self._known) < len(self._strings):
            for code, string in enumerate(self._strings[first : first + _STEP], first):
                self._known += 1
                for key in string.rpartition("\t")[2].split(";"):
                    if (ordinal := self._wordnet.ordinal(key)) is not None:
                        self._codes.append(code)
                        self._synsets.append(int(self._wordnet.sense_synsets[ordinal]))
            yield

    def _names(self, ordinal: int) -> tuple[str, ...]:
        key = self._wordnet.sense_keys[ordinal]
        return sense_names(key, *split_key(key), int(self._wordnet.sense_numbers[ordinal]))

    def _synset_names(self, number: str) -> list[str]:
        senses = self._wordnet.synset_senses[int(number)]
        return [name for ordinal in senses for name in self._names(ordinal)]

    def _named(self, value: Value) -> list[int]:
        """The synsets that have a sense of that name."""
        wordnet = self._wordnet
        if (literals := value.literals) is not None:
            lemmas = {text.lower().replace("%", "#").partition("#")[0] for text in literals}
            senses = [
                ordinal
                for lemma in lemmas
                for pos in POS_OF_LETTER.values()
                for ordinal in wordnet.ordinals(lemma, pos)
            ]
            return [wordnet.sense_synsets[s] for s in senses if value.among(self._names(s)).any()]
        above = self._none()
        above[self._synsets] = True
        _closure(above, self._kinds, self._parents)
        self._ancestors += map(str, np.flatnonzero(above & ~self._listed).tolist())
        self._listed = above
        found = np.flatnonzero(self._ancestor_names.matching(value))
        return [int(self._ancestors[at]) for at in found]

    def under(self, value: Value) -> Mask:
        """For each code, whether its sense has a synonym or hypernym that the value names."""
        deque(self.extend(), 0)
        below, found = self._none(), np.zeros(len(self._strings), bool)
        below[self._named(value)] = True
        _closure(below, self._parents, self._kinds)
        found[np.array(self._codes, np.int64)[below[self._synsets]]] = True
        return found
