"""What stands in for the encoder where the input gives each word's part of speech."""

import numpy as np
from numpy.typing import NDArray

from workbench.model.tags import UPOS
from workbench.model.text import Sentence

_KIN = ("NOUN PROPN", "VERB AUX", "ADP SCONJ PART ADV", "DET PRON", "ADJ NUM", "PUNCT SYM")
"""Corpora draw the lines within each group differently."""


def _table() -> NDArray[np.float32]:
    table = np.full((len(UPOS), len(UPOS)), -4, np.float32)
    for group in _KIN:
        members = [UPOS.index(tag) for tag in group.split()]
        table[np.ix_(members, members)] = -0.5
    np.fill_diagonal(table, 0)
    return table


_SCORES = _table()


def given_scores(sentence: Sentence) -> NDArray[np.float32]:
    """The given tags as a tagger's log-probabilities would be: tokens by UPOS."""
    return _SCORES[[UPOS.index(tag) for _, tag in sentence.given]]


def with_given_lemmas(
    sentence: Sentence, lemmas: tuple[str, ...], own: set[int]
) -> tuple[str, ...]:
    """The input's lemmas where it has them, but for the tokens that a person has decided."""
    pairs = enumerate(zip(sentence.given, lemmas, strict=True), 1)
    return tuple(
        given if given and token not in own else lemma for token, ((given, _), lemma) in pairs
    )
