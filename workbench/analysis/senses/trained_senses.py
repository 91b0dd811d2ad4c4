"""A WordNet 3.0 entry's trained sense vectors, with stand-ins for the senses that have none."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from workbench.lexicon.wordnet import WordNet
from workbench.neural.output import HeadWeights
from workbench.neural.vectors import softmax

_REMEMBERED_ENTRIES = 8192
_REACH = 3
"""How many pointers away a sense may borrow a vector."""
_PER_RELATION = 8


@dataclass(frozen=True, slots=True)
class TrainedEntry:
    """A word's senses as the model knows them. Each array has a row for each."""

    pos: str
    vectors: np.ndarray
    """Their dot products with a word's vector are logits."""
    priors: np.ndarray
    counts: np.ndarray
    rows: np.ndarray
    """Their places among the model's sense vectors: 0 for one that is borrowed."""

    @property
    def is_borrowed(self) -> bool:
        return not self.rows[0]

    def probabilities(self, word: np.ndarray, sharpness: float = 1) -> np.ndarray:
        return softmax(sharpness * (self.vectors @ word + self.priors).astype(float))

    def only(self, kept: np.ndarray) -> "TrainedEntry":
        arrays = self.vectors, self.priors, self.counts, self.rows
        return TrainedEntry(self.pos, *(array[kept] for array in arrays))


class TrainedSenses:
    """Looks up entries. A word with one sense has no trained vector, and borrows its relatives'."""

    def __init__(self, heads: HeadWeights, wordnet: WordNet) -> None:
        self.heads, self.wordnet = heads, wordnet
        self.entry = lru_cache(_REMEMBERED_ENTRIES)(self._entry)

    def vectors(self, rows: np.ndarray) -> np.ndarray:
        heads = self.heads
        return heads.sense_vectors[rows] * (heads.sense_scales[rows, None] / heads.temperature)

    def _entry(self, lemma: str, pos: str) -> TrainedEntry | None:
        if not (ordinals := list(self.wordnet.ordinals(lemma, pos))):
            return None
        rows = self.heads.sense_rows[ordinals]
        vectors = self.vectors(rows)
        if not rows[0]:
            vectors[0] = self._borrowed(int(self.wordnet.sense_synsets[ordinals[0]]))
        priors = self.heads.sense_priors[ordinals] / self.heads.temperature
        return TrainedEntry(pos, vectors, priors, self.wordnet.sense_counts[ordinals], rows)

    @cached_property
    def _synset_rows(self) -> np.ndarray:
        rows = np.zeros(len(self.wordnet.synset_senses), np.int32)
        rows[self.wordnet.sense_synsets] = self.heads.sense_rows
        return rows

    def _relatives(self, synset: int, with_hyponyms: bool) -> set[int]:
        wordnet, found = self.wordnet, set[int]()
        for name, synsets in wordnet.synset_relations.of(synset).items():
            if name != "antonym" and (with_hyponyms or "hyponym" not in name):
                found.update(synsets[:_PER_RELATION])
        for sense in wordnet.synset_senses[synset]:
            for name, senses in wordnet.sense_relations.of(sense).items():
                found.update(() if name == "antonym" else wordnet.sense_synsets[senses].tolist())
        return found

    def _borrowed(self, synset: int) -> np.ndarray | float:
        """The mean vector of the nearest synsets that have one."""
        front = {synset}
        for step in range(_REACH):
            front = {near for known in front for near in self._relatives(known, step == 0)}
            rows = self._synset_rows[sorted(front)]
            if rows.any():
                return self.vectors(rows[rows > 0]).mean(axis=0)
        return 0.0
