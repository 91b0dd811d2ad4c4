"""Lexical cohesion: which sentences of a passage are related enough to be each other's context.

The encoder was trained on running text, so it believes its neighbours even in a list of examples.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from workbench.neural.vectors import unit

_VECTORS, _WEIGHTS = "cohesion-vectors.npy", "cohesion-weights.npy"
_WORD_PIECE = re.compile(r"(##)?[A-Za-z]{2,}")
_BYTE_PAIR_WORD = re.compile(r"Ġ[A-Za-z]{2,}")
"""Byte-pair encoding has many fragments that mean nothing, so only the starts of words count."""
_HALF_WEIGHT_RANK = 300
_CONTENT_WEIGHT = 0.25
"""The hundred commonest pieces weigh less."""
_COHESIVE = 0.14
"""One in twenty passages of SemCor's shuffled sentences score more, and most of its real ones."""
_RELATED = 0.125
"""The same for one sentence among the rest of its passage."""
_FOLLOWS = 0.05
"""A short sentence needs context most, so a weak likeness to the one before it will do."""
_SELF_SUFFICIENT = 3
"""The weight of a sentence's pieces, below which its own words say too little."""


def save_piece_vectors(embeddings: np.ndarray, vocabulary: Mapping[str, int], folder: Path) -> None:
    """The encoder's input embeddings, made fit to be summed and compared.

    They are centred and half whitened under Zipf's law (Yokoi and others, 2024), and weighted by
    smooth inverse frequency (Arora and others, 2017). A vocabulary lists commoner pieces first.
    """
    pattern = _BYTE_PAIR_WORD if any(map(_BYTE_PAIR_WORD.match, vocabulary)) else _WORD_PIECE
    words = sorted(number for piece, number in vocabulary.items() if pattern.fullmatch(piece))
    ranks = np.arange(1, len(words) + 1, dtype=np.float32)
    weights = np.zeros(len(embeddings), np.float32)
    weights[words] = ranks / (ranks + _HALF_WEIGHT_RANK)
    shares = weights[words] / (ranks + 2.7)  # Mandelbrot's form of the law.
    rows = unit(embeddings[words])
    rows -= np.average(rows, axis=0, weights=shares)
    variances, axes = np.linalg.eigh((rows.T * shares * weights[words]) @ rows)
    axes /= variances.clip(variances.max() / 1000) ** 0.25
    rows = rows @ axes * weights[words, None]
    vectors = np.zeros(embeddings.shape, np.int8)
    vectors[words] = (rows * (127 / np.abs(rows).max())).round()
    np.save(folder / _VECTORS, vectors)
    np.save(folder / _WEIGHTS, weights)


class Cohesion:
    """Compares sentences, each given as subword ids, without running the encoder."""

    def __init__(self, folder: Path) -> None:
        self._vectors = np.asarray(np.load(folder / _VECTORS, mmap_mode="r"))
        self._weights = np.load(folder / _WEIGHTS)

    def groups(self, sentences: Sequence[list[int]]) -> list[list[int]]:
        """The indexes of the sentences to read together.

        A cohesive passage is one group, less its stray sentences. In any other, each sentence is
        alone, but for one of few words that is like the one before it.
        """
        count = len(sentences)
        if count < 2:
            return [[0]] * count
        is_short = np.array([self._weights[ids].sum() <= _SELF_SUFFICIENT for ids in sentences])
        cosines = self._similarities(sentences)
        # Sums of cosines over the root of their number, which chance spreads alike for any count.
        if cosines.sum() / (2 * count * (count - 1)) ** 0.5 > _COHESIVE:
            stray = (cosines.sum(axis=1) / (count - 1) ** 0.5 < _RELATED) & ~is_short
            groups = [np.flatnonzero(~stray), *np.argwhere(stray)]
        else:
            follows = is_short[1:] & (cosines.diagonal(1) > _FOLLOWS)
            groups = np.split(np.arange(count), np.flatnonzero(~follows) + 1)
        return [group.tolist() for group in groups if len(group)]

    def _similarities(self, sentences: Sequence[list[int]]) -> np.ndarray:
        """Cosines, each without the pair's rarest shared piece: examples of a word all have it."""
        sums = np.array([self._vectors[ids].sum(axis=0, dtype=float) for ids in sentences])
        directions = unit(sums)
        cosines = directions @ directions.T
        np.fill_diagonal(cosines, 0)
        content = [{n for n in ids if self._weights[n] > _CONTENT_WEIGHT} for ids in sentences]
        for a, b in combinations(range(len(sentences)), 2):
            if shared := content[a] & content[b]:
                piece = max(shared)
                counts = [float(sentences[at].count(piece)) for at in (a, b)]
                first, second = unit(sums[[a, b]] - np.outer(counts, self._vectors[piece]))
                cosines[a, b] = cosines[b, a] = first @ second
        return cosines
