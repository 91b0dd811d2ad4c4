"""Lexical cohesion: which sentences of a passage are related enough to be each other's context.

The encoder was trained on running text, so it believes its neighbours even in a list of examples.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

_VECTORS, _WEIGHTS = "cohesion-vectors.npy", "cohesion-weights.npy"
_WORD_PIECE = re.compile(r"(##)?[A-Za-z]{2,}")
_HALF_WEIGHT_RANK = 300
_CONTENT_WEIGHT = 0.25
"""The hundred commonest pieces weigh less."""
_RELATED = 0.05
"""Chosen on held-out SemCor and semeval2007, in order and shuffled, like the two below."""
_EXAMPLE_TOKENS = 20
"""A passage with no longer sentence may be a list of examples, so each sentence is judged too."""
_SELF_SUFFICIENT = 3
"""The weight of a sentence's pieces, below which it has too few words to be judged by."""


def save_piece_vectors(embeddings: np.ndarray, vocabulary: Mapping[str, int], folder: Path) -> None:
    """The encoder's input embeddings, made fit to be summed and compared.

    They are centred and half whitened under Zipf's law (Yokoi and others, 2024), and weighted by
    smooth inverse frequency (Arora and others, 2017). A vocabulary lists commoner pieces first.
    """
    # Byte-pair encoding lists fragments first instead, so such an encoder reads passages whole.
    if any(piece.startswith("Ġ") for piece in vocabulary):
        np.save(folder / _VECTORS, np.zeros((len(embeddings), 1), np.int8))
        np.save(folder / _WEIGHTS, np.zeros(len(embeddings), np.float32))
        return
    words = sorted(number for piece, number in vocabulary.items() if _WORD_PIECE.fullmatch(piece))
    ranks = np.arange(1, len(words) + 1, dtype=np.float32)
    weights = np.zeros(len(embeddings), np.float32)
    weights[words] = ranks / (ranks + _HALF_WEIGHT_RANK)
    shares = weights[words] / (ranks + 2.7)  # Mandelbrot's form of the law.
    rows = _unit(embeddings[words])
    rows -= np.average(rows, axis=0, weights=shares)
    variances, axes = np.linalg.eigh((rows.T * shares * weights[words]) @ rows)
    axes /= variances.clip(variances.max() / 1000) ** 0.25
    rows = rows @ axes * weights[words, None]
    vectors = np.zeros(embeddings.shape, np.int8)
    vectors[words] = (rows * (127 / np.abs(rows).max())).round()
    np.save(folder / _VECTORS, vectors)
    np.save(folder / _WEIGHTS, weights)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)


class Cohesion:
    """Compares sentences, each given as subword ids, without running the encoder."""

    def __init__(self, folder: Path) -> None:
        self._vectors = np.asarray(np.load(folder / _VECTORS, mmap_mode="r"))
        self._weights = np.load(folder / _WEIGHTS)

    def groups(self, sentences: Sequence[list[int]], longest: int) -> list[list[int]]:
        """The indexes of the sentences to read together, and then of each to read alone.

        `longest` is the most tokens that any of them has.
        """
        count = len(sentences)
        contents = np.array([self._weights[ids].sum() for ids in sentences])
        if np.count_nonzero(contents) < 2:
            return [list(range(count))]
        # Sums of cosines over the root of their number, which chance spreads alike for any count.
        sums = self._similarities(sentences).sum(axis=1)
        alone = np.full(count, sums.sum() / (2 * count * (count - 1)) ** 0.5 < _RELATED)
        if longest <= _EXAMPLE_TOKENS:
            alone |= (sums / (count - 1) ** 0.5 < _RELATED) & (contents > _SELF_SUFFICIENT)
        groups = [np.flatnonzero(~alone), *np.argwhere(alone)]
        return [group.tolist() for group in groups if len(group)]

    def _similarities(self, sentences: Sequence[list[int]]) -> np.ndarray:
        """Cosines, each without the pair's rarest shared piece: examples of a word all have it."""
        sums = np.array([self._vectors[ids].sum(axis=0, dtype=float) for ids in sentences])
        directions = _unit(sums)
        cosines = directions @ directions.T
        np.fill_diagonal(cosines, 0)
        content = [{n for n in ids if self._weights[n] > _CONTENT_WEIGHT} for ids in sentences]
        for a, b in combinations(range(len(sentences)), 2):
            if shared := content[a] & content[b]:
                piece = max(shared)
                counts = [float(sentences[at].count(piece)) for at in (a, b)]
                first, second = _unit(sums[[a, b]] - np.outer(counts, self._vectors[piece]))
                cosines[a, b] = cosines[b, a] = first @ second
        return cosines
