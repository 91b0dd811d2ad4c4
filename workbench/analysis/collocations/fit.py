"""Evidence from the encoder's vectors: does the entry's sense fit, or do its words' own senses?"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from workbench.analysis.collocations.matches import MultiwordMatch
from workbench.analysis.lemmas import bases
from workbench.analysis.senses.trained_senses import TrainedSenses
from workbench.model.tags import WORDNET_POS
from workbench.model.text import REMEMBERED_WORDS
from workbench.neural.output import ROLES, EncoderOutput
from workbench.neural.vectors import unit

_WORD, _BEGINS, _CONTINUES = map(ROLES.index, ("word", "begins", "continues"))
_TYPICAL = 0.4
"""About the cosine of a word with its sense. The features are centred on it."""


@lru_cache(REMEMBERED_WORDS // 4)
def sense_directions(senses: TrainedSenses, lemma: str, pos: str) -> np.ndarray:
    """Unit vectors of an entry's senses. A lone sense has none of its own, but its synonyms may."""
    if (entry := senses.entry(lemma, pos)) is None:
        return np.zeros(0)
    if not entry.rows[0]:
        wordnet = senses.wordnet
        synset = wordnet.sense_synsets[wordnet.ordinals(lemma, pos)[0]]
        rows = senses.heads.sense_rows[list(wordnet.synset_senses[synset])]
        if rows.any():
            return unit(senses.vectors(rows[rows > 0]).mean(axis=0, keepdims=True))
    return unit(entry.vectors)


def _best_cosine(senses: TrainedSenses, lemma: str, pos: str, word: np.ndarray) -> float | None:
    directions = sense_directions(senses, lemma, pos)
    return float((directions @ word).max()) if directions.any() else None


def fit_features(
    senses: TrainedSenses,
    match: MultiwordMatch,
    forms: Sequence[str],
    tags: Sequence[str],
    encoded: EncoderOutput,
) -> dict[str, float]:
    first, last = match.tokens[0], match.tokens[-1]
    roles = (encoded.roles[[first, last]].clip(-8) / 4).tolist()
    features = {
        "begins": roles[0][_BEGINS],
        "continues": roles[1][_CONTINUES],
        "first alone": roles[0][_WORD],
        "last alone": roles[1][_WORD],
    }
    if match.parted:  # The encoder never joins these.
        features = {}
    content = [at for at in match.tokens if tags[at] in WORDNET_POS] or [first]
    features["further content words"] = max(len(content) - 2, 0)
    word = unit(encoded.words[content].sum(axis=0))
    if (whole := _best_cosine(senses, match.lemma, match.pos, word)) is None:
        return features
    features["fit"] = 5 * (whole - _TYPICAL)
    if (first_fit := _best_cosine(senses, match.lemma, match.pos, unit(encoded.words[first]))) and (
        match.pos == "VERB"
    ):
        features["fit of the verb"] = 5 * (first_fit - _TYPICAL)
    parts = []
    for at in content:
        found = (
            bases(senses.wordnet, forms[at].lower(), tags[at]) if tags[at] in WORDNET_POS else ()
        )
        lemma = found[0] if found else ""
        if lemma and (own := _best_cosine(senses, lemma, tags[at], unit(encoded.words[at]))):
            parts.append(own)
    if parts:
        features["fit of the parts"] = 5 * (sum(parts) / len(parts) - _TYPICAL)
        features["fit of the worst part"] = 5 * (min(parts) - _TYPICAL)
    return features
