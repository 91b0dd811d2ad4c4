"""Lesk's method, with the glosses of related synsets added as Banerjee and Pedersen did."""

import numpy as np

from workbench.analysis.taggers.glosses import load_glosses
from workbench.analysis.taggers.tagger import (
    Explanation,
    Floats,
    Reason,
    Tagger,
    TaggerInput,
    ranked,
)
from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.progress import Progress, silent

_SHARPNESS = 2
_LITTLE = 1e-3
"""Less overlap than this is none, and the lower sense number wins."""


class Lesk(Tagger):
    """Extended Lesk: the sense whose gloss vector overlaps most with the passage's."""

    method = "lesk"

    def __init__(self, wordnet: WordNet, progress: Progress = silent) -> None:
        super().__init__(wordnet)
        self._glosses = load_glosses(wordnet, progress)

    def probabilities(self, tagger_input: TaggerInput, target: Target) -> Floats:
        overlaps = self._glosses.overlaps((target.lemma, target.pos), tagger_input.topic)
        return np.maximum(overlaps, _LITTLE) ** _SHARPNESS

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        entry, glosses = (target.lemma, target.pos), self._glosses
        keys, overlaps = self.senses(target), glosses.overlaps(entry, tagger_input.topic)
        if overlaps.max() <= _LITTLE:
            return Explanation(
                "No gloss shares a word with the context's, so the first sense wins."
            )
        best, rival = map(keys.index, ranked(target)[:2])
        columns, _, senses, _ = glosses.bags(entry)
        shared = glosses.shared(entry, tagger_input.topic) * (senses == best)
        others = [other for other in dict.fromkeys(tagger_input.topic) if other[0] != target.lemma]
        reasons = []
        for at in np.argsort(-shared)[: min(8, np.count_nonzero(shared > 1e-6))]:
            word, source = glosses.words[columns[at]], glosses.source(columns[at], others)
            where = "in the text" if word == source else f"in the glosses of “{source}”"
            reasons.append(Reason(f"“{word}”, {where}".replace("_", " "), 100 * float(shared[at])))
        return Explanation(
            f"The glosses of {self.name(keys[best])} and its relatives overlap with those of the "
            f"words nearby by {100 * overlaps[best]:.1f}, and those of {self.name(keys[rival])} by "
            f"{100 * overlaps[rival]:.1f}. These words add most.",
            tuple(reasons),
        )
