"""The synsets that an ambiguous word can mean, and their relatives."""

import numpy as np

from workbench.lexicon.names import LEXICOGRAPHER_FILES
from workbench.lexicon.wordnet import WordNet

_RELATIVES = 8
_UNLIKE = ("antonym", "hypernym", "instance hypernym")


class SynsetIndex:
    """Gives each synset of an ambiguous word a *row* of the sense embeddings."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        sizes = np.diff(wordnet.entry_senses.starts)
        ambiguous = wordnet.entry_senses.values[sizes.repeat(sizes) > 1]
        self.numbers = np.unique(wordnet.sense_synsets[ambiguous])
        rows = np.full(len(wordnet.synset_senses), -1)
        rows[self.numbers] = np.arange(len(self.numbers))
        self.sense_rows = rows[wordnet.sense_synsets]
        """By ordinal, with -1 for the senses that have no rival."""
        self.entry_senses = wordnet.entry_senses.values.astype(int)
        self.entry_starts = wordnet.entry_senses.starts.astype(int)
        self.most_senses = int(np.diff(self.entry_starts).max())
        self.embeddings = len(rows) + len(LEXICOGRAPHER_FILES)

    def relatives(self) -> tuple[np.ndarray, np.ndarray]:
        """For each row, the learned embeddings that go into its vector, and how much of each.

        A row's own embedding comes first. The others let a rare sense borrow from its lexicographer
        file, its ancestors and its neighbours, as in EWISER (Bevilacqua and Navigli, 2020).
        """
        wordnet = self._wordnet
        files = len(wordnet.synset_senses)
        numbers = self.numbers.astype(int)[:, None].repeat(2 + 2 * _RELATIVES, axis=1)
        shares = np.zeros(numbers.shape, np.float32)
        for row, number in enumerate(self.numbers.tolist()):
            file = LEXICOGRAPHER_FILES.index(wordnet.synset(number).lexicographer_file)
            columns, weights = [number, files + file], [1.0, 0.7]
            for group in (self._ancestors(number), self._neighbours(number)):
                columns += group
                weights += [0.8 / max(len(group), 2) ** 0.5] * len(group)
            numbers[row, : len(columns)], shares[row, : len(columns)] = columns, weights
        return numbers, shares

    def _ancestors(self, synset: int) -> list[int]:
        found = self._wordnet.hypernyms(synset)
        for ancestor in found:
            found += [n for n in self._wordnet.hypernyms(ancestor) if n not in found]
        return found[:_RELATIVES]

    def _neighbours(self, synset: int) -> list[int]:
        """The most often tagged of the synsets that other relations lead to."""
        wordnet = self._wordnet
        found = set()
        for name, targets in wordnet.synset_relations.of(synset).items():
            found |= set() if name in _UNLIKE else set(targets)
        for sense in wordnet.synset_senses[synset]:
            for name, senses in wordnet.sense_relations.of(sense).items():
                found |= set() if name in _UNLIKE else set(wordnet.sense_synsets[senses].tolist())

        def rarity(number: int) -> tuple[int, int]:
            return -sum(int(wordnet.sense_counts[s]) for s in wordnet.synset_senses[number]), number

        return sorted(found - {synset}, key=rarity)[:_RELATIVES]
