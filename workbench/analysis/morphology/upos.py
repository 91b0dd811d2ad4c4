"""A second part-of-speech tagger, whose scores are averaged with the encoder's own.

It sees spellings and sense vectors, not the vectors for syntax, so it makes other mistakes.
"""

from functools import cache
from pathlib import Path

import numpy as np

from workbench.analysis.morphology.classifier import Network, load_network
from workbench.analysis.morphology.features import sense_vectors, word_shape
from workbench.model.text import Sentence
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import model_folder

UPOS_TAGGER = "upos.npz"


def spelling_features(sentence: Sentence) -> list[list[str]]:
    """For each token, the names of its sparse features: its spelling and its neighbours."""
    forms = sentence.forms
    words, shapes = ["^", *map(str.lower, forms), "$"], ["^", *map(word_shape, forms), "$"]
    capitals = round(3 * sum(form[:1].isupper() for form in forms) / len(forms))
    return [
        [
            "bias",
            f"word={words[at]}",
            f"suffix={words[at][-2:]}",
            f"ending={words[at][-3:]}",
            f"shape={shapes[at]} {at == 1} {capitals}",
            f"previous={words[at - 1]}",
            f"next={words[at + 1]}",
            f"shapes={' '.join(shapes[at - 1 : at + 2])}",
        ]
        for at in range(1, len(forms) + 1)
    ]


def meaning_features(encoded: EncoderOutput) -> np.ndarray:
    return np.hstack([sense_vectors(encoded), np.exp(encoded.roles)])


@cache
def _tagger(model: str | Path) -> Network | None:
    path = model_folder(model) / UPOS_TAGGER
    return load_network(path) if path.exists() else None


def tag_scores(sentence: Sentence, encoded: EncoderOutput, model: str | Path) -> np.ndarray:
    """Tokens x `UPOS`: the likelier, the higher. A model may have no second tagger."""
    if (tagger := _tagger(model)) is None:
        return encoded.upos
    return encoded.upos + tagger.scores(spelling_features(sentence), meaning_features(encoded))
