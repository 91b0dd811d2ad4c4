"""When two senses count as the same for a feature."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from workbench.analysis.taggers.weights import Indexes
from workbench.lexicon.similarity import graphs
from workbench.lexicon.similarity.catalogue import STANDARD, THESIS
from workbench.lexicon.wordnet import WordNet

if TYPE_CHECKING:
    from workbench.lexicon.similarity.measure import Measure

TAXONOMIES = {"standard": STANDARD, "thesis": THESIS}
_THRESHOLDS = {"standard": 0.4, "thesis": 0.19296}
_RELATIONS = {
    graphs.VERB: ("antonym", "hypernym"),
    graphs.ADJ: ("antonym", "pertainym"),
    graphs.ADV: ("antonym", "pertainym"),
}
"""What else a feature's sense may be to a sense that it matches, besides a synonym."""


@cache
def _measure(wordnet: WordNet, preset: str) -> "Measure":
    from workbench.lexicon.similarity.classic import load_measure

    return load_measure(wordnet, "sbsm5", TAXONOMIES[preset])


class SynsetMatcher:
    """Finds the synsets of a fixed list that a sense matches."""

    def __init__(self, wordnet: WordNet, preset: str, synsets: Iterable[int]) -> None:
        self._wordnet, self._preset = wordnet, preset
        self.synsets = np.array(sorted(set(synsets)), np.int32)
        self._pos = graphs.parts_of_speech(wordnet)
        self._nouns = self.synsets[self._pos[self.synsets] == graphs.NOUN]
        self.places = lru_cache(1 << 16)(self._places)

    def _places(self, synset: int) -> Indexes:
        """Their places in `synsets`, rising. Nouns come first there."""
        pos = self._pos[synset]
        if pos == graphs.NOUN:
            scores = _measure(self._wordnet, self._preset).pairs(synset, self._nouns)
            return np.flatnonzero(scores >= _THRESHOLDS[self._preset]).astype(np.int32)
        starts, _, targets = graphs.relation_graph(self._wordnet, *_RELATIONS[pos])
        related = np.unique([synset, *targets[starts[synset] : starts[synset + 1]]])
        return self.synsets.searchsorted(related[among(related, self.synsets)])


def among(numbers: np.ndarray, rising: np.ndarray) -> np.ndarray:
    return rising.searchsorted(numbers) < rising.searchsorted(numbers, "right")


def similar_sets(wordnet: WordNet, preset: str, synsets: Sequence[int]) -> list[int]:
    """For each synset, the place of the first of its set. A set's members are all similar."""
    similar = SynsetMatcher(wordnet, preset, synsets)
    matches = [set(similar.synsets[similar.places(synset)].tolist()) for synset in synsets]
    sets: dict[int, list[int]] = {}
    firsts = []
    for at, synset in enumerate(synsets):
        fitting = (
            first
            for first, members in sets.items()
            if all(synsets[other] in matches[at] or synset in matches[other] for other in members)
        )
        firsts.append(next(fitting, at))
        sets.setdefault(firsts[-1], []).append(at)
    return firsts
