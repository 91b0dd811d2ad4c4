"""Exemplar-based adaptation: kernel-weighted neighbours' votes, with no training step.

Each confirmed use of a word votes for its sense, by its cosine with the use in hand, and by how
little chance the model gave it:

    vote = exp(sharpness * (cosine - 1) + weight) / probability^surprise
    p'(sense) ∝ p(sense) * (1 + Σ votes)^power

`weight` is larger for an example in the same document. `docs/learning.md` says how the numbers
were fitted.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from workbench.model.analysis import OwnSense, Target
from workbench.neural.output import EncoderOutput

OWN_SENSE_PRIOR = 0.05
"""The probability of each of a project's own senses before any use of it is confirmed."""
_STEPS = 1.5
"""Quantisation steps in a typical component of a word's vector. So few compress to half the size,
and on held-out SemCor teach as well as the full range of a byte."""
_MIN_PROBABILITY = 0.003
"""So that one slip of the finger cannot outvote everything."""


@dataclass(frozen=True, slots=True)
class VoteParameters:
    """The fitted hyperparameters of the vote, as the module's formula names them."""

    sharpness: float = 11.0
    same_document: float = 0.9
    other_document: float = -0.9
    surprise: float = 0.55
    power: float = 1.8


@dataclass(frozen=True, slots=True)
class Exemplar:
    """A confirmed use of a word: its sense, its contextual embedding and its document."""

    key: str
    vector: bytes
    document: int
    probability: float = OWN_SENSE_PRIOR
    """What the model gave this sense there."""

    @classmethod
    def of(cls, key: str, target: Target, document: int) -> "Exemplar":
        return cls(key, target.vector, document, dict(target.senses).get(key, OWN_SENSE_PRIOR))


def with_vectors(targets: Sequence[Target], encoded: EncoderOutput) -> tuple[Target, ...]:
    if not targets:
        return ()
    rows = np.stack([encoded.word_vector([token - 1 for token in t.tokens]) for t in targets])
    signed = np.rint(rows * (_STEPS * rows.shape[1] ** 0.5)).astype(np.int8)
    return tuple(replace(t, vector=row.tobytes()) for t, row in zip(targets, signed, strict=True))


def unit_vectors(vectors: Sequence[bytes]) -> NDArray[np.float32]:
    """A row for each. An empty one, of a word that no encoder has read, gives zeros."""
    size = max(map(len, vectors), default=0)
    joined = b"".join(vector.ljust(size, b"\0") for vector in vectors)
    rows = np.frombuffer(joined, np.int8).reshape(len(vectors), size).astype(np.float32)
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)


def with_own_senses(target: Target, senses: Sequence[OwnSense]) -> Target:
    """`target`, offering the project's senses of its entry after WordNet's."""
    if not senses:
        return target
    each = min(OWN_SENSE_PRIOR, 0.5 / len(senses)) if target.senses else 1 / len(senses)
    known = [(key, p * (1 - each * len(senses))) for key, p in target.senses]
    return replace(target, senses=(*known, *((sense.key, each) for sense in senses)))


class Exemplars:
    """The confirmed uses of one lemma and part of speech."""

    def __init__(self, exemplars: Sequence[Exemplar], votes: VoteParameters | None = None) -> None:
        exemplars = [exemplar for exemplar in exemplars if exemplar.vector]
        self._votes = votes or VoteParameters()
        self._keys = np.array([exemplar.key for exemplar in exemplars])
        self._vectors = unit_vectors([exemplar.vector for exemplar in exemplars])
        self._documents = np.array([exemplar.document for exemplar in exemplars])
        probabilities = np.array(
            [max(exemplar.probability, _MIN_PROBABILITY) for exemplar in exemplars], np.float32
        )
        self._surprises = probabilities[:, None] ** -self._votes.surprise

    def __len__(self) -> int:
        return len(self._keys)

    def adapt(self, targets: Sequence[Target], documents: Sequence[int]) -> list[Target]:
        """Targets of this entry, each from a document, with the examples' votes counted in."""
        size = self._vectors.shape[1]
        rows = [i for i, t in enumerate(targets) if len(t.senses) > 1 and len(t.vector) == size]
        if not rows or not len(self):
            return list(targets)
        votes = self._votes
        keys = [key for key, _ in targets[rows[0]].senses]
        cosines = unit_vectors([targets[i].vector for i in rows]) @ self._vectors.T
        same = np.array(documents)[rows, None] == self._documents
        weights = np.where(same, votes.same_document, votes.other_document).astype(np.float32)
        ballots = (self._keys[:, None] == keys) * self._surprises
        bonus = np.exp(votes.sharpness * (cosines - 1) + weights) @ ballots
        prior = np.array([[p for _, p in targets[i].senses] for i in rows])
        scores = np.maximum(prior, 1e-9) * (1 + bonus) ** votes.power
        adapted = list(targets)
        for i, row in zip(rows, (scores / scores.sum(axis=1, keepdims=True)).tolist(), strict=True):
            adapted[i] = replace(targets[i], senses=tuple(zip(keys, row, strict=True)))
        return adapted
