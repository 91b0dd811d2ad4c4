"""Exemplar-based adaptation: kernel-weighted neighbours' votes, with no training step.

Each confirmed use of a word votes for its sense, or that none fits, by its cosine with the use in
hand, and by how little chance the model gave it:

    vote = exp(sharpness * (cosine - 1) + weight) / probability^surprise
    p'(sense) ∝ p(sense) * (1 + Σ votes)^power

`weight` is larger for an example in the same document. The numbers were fitted on held-out SemCor.
The encoder never learned a new meaning, whose uses so lie close to the word's others. Its votes are
damped, by two numbers that were chosen on the `dev` half of the model-labelled modern uses.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from workbench.model.analysis import Target
from workbench.neural.output import EncoderOutput
from workbench.neural.vectors import unit

NO_FIT = "no-sense"
"""The key of an exemplar that a person marked as having no fitting sense."""
_UNSCORED = 0.05
"""The probability taken for a sense that the model gave none."""
_MIN_PROBABILITY = 0.003
"""So that one slip of the finger cannot outvote everything."""
_STEPS_PER_UNIT = 1.25
"""Quantisation steps of a word's vector, whose typical component is 1.3. So few compress to half
the size, and on held-out SemCor teach as well as the full range of a byte."""


@dataclass(frozen=True, slots=True)
class VoteParameters:
    """The fitted hyperparameters of the vote, as the module's formula names them."""

    sharpness: float = 11.0
    same_document: float = 0.9
    other_document: float = -0.9
    surprise: float = 0.55
    power: float = 1.8
    new_meaning: float = 2.0
    """The weight of a meaning that the inventory lacked, in any document."""
    familiarity: float = 0.6
    """Taken off that for each unit by which a use's vector is longer than the example's. The
    encoder gives a longer one to a use whose meaning it knows."""


@dataclass(frozen=True, slots=True)
class Exemplar:
    """A confirmed use of a word: its sense, its contextual embedding and its document."""

    key: str
    vector: bytes
    document: int
    probability: float
    """What the model gave this sense there."""
    new: bool
    """Whether its meaning is one that the inventory lacked: an added sense, or `NO_FIT`."""

    @classmethod
    def of(cls, key: str, target: Target, document: int, added: bool = False) -> "Exemplar":
        probability = target.no_fit if key == NO_FIT else dict(target.senses).get(key, _UNSCORED)
        return cls(key, target.vector, document, probability, added or key == NO_FIT)


def packed_vector(word: np.ndarray) -> bytes:
    return np.rint(word * _STEPS_PER_UNIT).clip(-127, 127).astype(np.int8).tobytes()


def unpacked_vector(vector: bytes) -> np.ndarray:
    """With the length that it had: rounding adds a twelfth to the square of each component."""
    steps = np.frombuffer(vector, np.int8).astype(np.float32)
    shrinkage = np.sqrt(1 - len(steps) / 12 / max(float(steps @ steps), len(steps)))
    return steps * shrinkage / _STEPS_PER_UNIT


def word_vector(target: Target, encoded: EncoderOutput) -> np.ndarray:
    first, *others = (encoded.words[token - 1] for token in target.tokens)
    return sum(others, first) / len(target.tokens)


def with_vectors(targets: Sequence[Target], encoded: EncoderOutput) -> tuple[Target, ...]:
    return tuple(replace(t, vector=packed_vector(word_vector(t, encoded))) for t in targets)


def unit_vectors(vectors: Sequence[bytes]) -> NDArray[np.float32]:
    """A row for each. An empty one, of a word that no encoder has read, gives zeros."""
    size = max(map(len, vectors), default=0)
    joined = b"".join(vector.ljust(size, b"\0") for vector in vectors)
    rows = np.frombuffer(joined, np.int8).reshape(len(vectors), size).astype(np.float32)
    return unit(rows)


def _lengths(vectors: Sequence[bytes]) -> np.ndarray:
    return np.array([np.linalg.norm(unpacked_vector(vector)) for vector in vectors])


def with_unscored_senses(target: Target, keys: Sequence[str]) -> Target:
    """`target`, offering these senses after its own, with a small probability each."""
    if not keys:
        return target
    each = min(_UNSCORED, 0.5 / len(keys)) if target.senses else 1 / len(keys)
    known = [(key, p * (1 - each * len(keys))) for key, p in target.senses]
    no_fit = target.no_fit if target.senses else 0.0
    return replace(target, senses=(*known, *((key, each) for key in keys)), no_fit=no_fit)


class Exemplars:
    """The confirmed uses of one lemma and part of speech."""

    def __init__(self, exemplars: Sequence[Exemplar], votes: VoteParameters | None = None) -> None:
        exemplars = [exemplar for exemplar in exemplars if exemplar.vector]
        self._votes = votes or VoteParameters()
        self._keys = np.array([exemplar.key for exemplar in exemplars])
        self._vectors = unit_vectors([exemplar.vector for exemplar in exemplars])
        self._lengths = _lengths([exemplar.vector for exemplar in exemplars])
        self._documents = np.array([exemplar.document for exemplar in exemplars])
        self._new = np.array([exemplar.new for exemplar in exemplars], bool)
        probabilities = np.array(
            [max(exemplar.probability, _MIN_PROBABILITY) for exemplar in exemplars], np.float32
        )
        # The encoder never learned a new meaning, so its uses lie close to the word's others. Lest
        # they overreach, they vote only as far as they were unexpected, and less as they add up.
        peers = (self._keys[:, None] == self._keys).sum(axis=1)
        damping = np.where(self._new, (1 - probabilities) / np.sqrt(peers), 1)
        self._surprises = (damping * probabilities**-self._votes.surprise)[:, None]

    def __len__(self) -> int:
        return len(self._keys)

    def adapt(self, targets: Sequence[Target], documents: Sequence[int]) -> list[Target]:
        """Targets of this entry, each from a document, with the examples' votes counted in."""
        size = self._vectors.shape[1]
        rows = [i for i, t in enumerate(targets) if t.senses and len(t.vector) == size]
        if not rows or not len(self):
            return list(targets)
        votes = self._votes
        keys = [key for key, _ in targets[rows[0]].senses]
        cosines = unit_vectors([targets[i].vector for i in rows]) @ self._vectors.T
        same = np.array(documents)[rows, None] == self._documents
        weights = np.where(same, votes.same_document, votes.other_document)
        if self._new.any():
            longer = _lengths([targets[i].vector for i in rows])[:, None] - self._lengths
            new = votes.new_meaning - votes.familiarity * longer.clip(0)
            weights = np.where(self._new, new, weights)
        ballots = (self._keys[:, None] == [*keys, NO_FIT]) * self._surprises
        bonus = np.exp(votes.sharpness * (cosines - 1) + weights) @ ballots
        prior = np.array(
            [[*dict(targets[i].confidences).values(), targets[i].no_fit] for i in rows]
        )
        if NO_FIT in self._keys:
            prior[:, -1] = prior[:, -1].clip(_MIN_PROBABILITY)
        prior[:, :-1] = prior[:, :-1].clip(1e-9)
        scores = prior * (1 + bonus) ** votes.power
        fitting = scores[:, :-1].sum(axis=1)
        senses, no_fit = scores[:, :-1] / fitting[:, None], 1 - fitting / scores.sum(axis=1)
        adapted = list(targets)
        for i, row, none in zip(rows, senses.tolist(), no_fit.clip(0).tolist(), strict=True):
            adapted[i] = replace(targets[i], senses=tuple(zip(keys, row, strict=True)), no_fit=none)
        return adapted
