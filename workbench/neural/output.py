"""What the model makes of one sentence. Indexes count from 0, and token numbers from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, pairwise

import numpy as np
from numpy.typing import ArrayLike

ROLES = ("none", "word", "begins", "continues", "name")
"""How SemCor would tag a token: with no sense, a sense alone, in a multiword, or as a name."""
JOIN_SIZE = 64
REACH = 24
"""Arcs longer than this are not told apart by their length."""
DISTANCES = 2 * REACH + 2
IMPOSSIBLE = -1e4

SenseInstance = tuple[Sequence[int], Sequence[int]]
"""The indexes of a target's tokens, and the ordinals of all the senses of its WordNet entry."""


@dataclass(frozen=True, slots=True)
class HeadWeights:
    """The weights of the heads that run in numpy, on request: senses, relations and multiwords."""

    relation_names: tuple[str, ...]
    temperature: float
    sense_rows: np.ndarray
    """By ordinal. Row 0 is all zeros, for the senses that have no rival."""
    sense_priors: np.ndarray
    sense_vectors: np.ndarray
    sense_scales: np.ndarray
    distances: np.ndarray
    relations_weight: np.ndarray
    relations_bias: np.ndarray
    joins_weight: np.ndarray
    joins_bias: np.ndarray


def distance_classes(dependents: np.ndarray, heads: np.ndarray) -> np.ndarray:
    """For token numbers: 0 where the head is the root, else a class for each signed distance."""
    return np.where(heads > 0, (heads - dependents).clip(-REACH, REACH) + REACH + 1, 0)


def _log_softmax(scores: np.ndarray) -> np.ndarray:
    scores = scores - scores.max(axis=-1, keepdims=True)
    return scores - np.log(np.exp(scores).sum(axis=-1, keepdims=True))


class EncoderOutput:
    """A sentence's contextual vectors, and the heads' probabilities of tags, arcs and senses."""

    def __init__(self, outputs: Mapping[str, np.ndarray], scorers: HeadWeights) -> None:
        self.outputs = outputs
        """The network's outputs by name, each with a row for each token."""
        self.scorers = scorers
        self.relation_names = scorers.relation_names
        self.upos = outputs["upos"]
        """Tokens x `UPOS` log-probabilities."""
        self.vectors = outputs["vectors"]
        """Each token as the heads for syntax see it."""
        self.words = outputs["words"]
        """Each token in the space of the sense vectors."""

    def __len__(self) -> int:
        return len(self.upos)

    def part(self, start: int, stop: int) -> "EncoderOutput":
        """These tokens alone, numbered afresh."""
        outputs = {name: rows[start:stop] for name, rows in self.outputs.items()}
        return EncoderOutput(outputs, self.scorers)

    @cached_property
    def roles(self) -> np.ndarray:
        """Tokens x `ROLES` log-probabilities."""
        return _log_softmax(self.outputs["spans"][:, : len(ROLES)])

    def joined(self, spans: Sequence[tuple[int, int]]) -> np.ndarray:
        """For each span that spells a WordNet multiword, the probability that it is meant."""
        starts, stops = np.array(spans, np.intp).reshape(-1, 2).T
        ends = self.outputs["spans"][:, len(ROLES) :]
        hidden = (ends[starts, :JOIN_SIZE] + ends[stops - 1, JOIN_SIZE:]).clip(0)
        scores = hidden @ self.scorers.joins_weight.T + self.scorers.joins_bias
        return np.exp(_log_softmax(scores)[:, 1])

    @cached_property
    def _arcs(self) -> list[np.ndarray]:
        size = self.scorers.distances.shape[1]
        return np.split(self.outputs["arcs"], [size, 2 * size, 3 * size, 4 * size], axis=1)

    @cached_property
    def heads(self) -> np.ndarray:
        """Each token's log-probabilities over its head's number, with the root as 0.

        This alone is quadratic: take a `part` of a sentence of thousands of tokens.
        """
        dependent, head, _, _, distance_bias = self._arcs
        numbers = np.arange(len(self) + 1)
        scores = np.take_along_axis(
            distance_bias, distance_classes(numbers[1:, None], numbers), axis=1
        )
        scores[:, 1:] += dependent @ head.T / dependent.shape[1] ** 0.5
        np.fill_diagonal(scores[:, 1:], IMPOSSIBLE)
        return _log_softmax(scores)

    def relations(self, dependents: ArrayLike, heads: ArrayLike) -> np.ndarray:
        """For each arc, given by token numbers, log-probabilities over `relation_names`."""
        dependents, heads = np.asarray(dependents, np.intp), np.asarray(heads, np.intp)
        _, _, as_dependent, as_head, _ = self._arcs
        scorers = self.scorers
        hidden = as_head[heads - 1] * (heads > 0)[..., None] + as_dependent[dependents - 1]
        hidden += scorers.distances[distance_classes(dependents, heads)]
        return _log_softmax(hidden.clip(0) @ scorers.relations_weight.T + scorers.relations_bias)

    def word_vector(self, tokens: Sequence[int]) -> np.ndarray:
        """A unit vector. Uses of a word in the same sense have similar ones."""
        vector = self.words[list(tokens)].sum(axis=0)
        return vector / np.linalg.norm(vector)

    def senses(self, instances: Sequence[SenseInstance]) -> list[np.ndarray]:
        """Calibrated probabilities of each instance's senses, in their order."""
        if not instances:
            return []
        scorers, words = self.scorers, self.words
        queries = words[[tokens[0] for tokens, _ in instances]]
        for at, (tokens, _) in enumerate(instances):
            if len(tokens) > 1:
                queries[at] = words[list(tokens)].mean(axis=0)
        sizes = [len(ordinals) for _, ordinals in instances]
        bounds = [0, *accumulate(sizes)]
        senses = np.fromiter(chain.from_iterable(o for _, o in instances), np.intp, bounds[-1])
        rows = scorers.sense_rows[senses]
        dot_products = np.vecdot(scorers.sense_vectors[rows], queries.repeat(sizes, axis=0))
        scores = dot_products * scorers.sense_scales[rows] + scorers.sense_priors[senses]
        scores = scores.astype(np.float64) / scorers.temperature
        odds = np.exp(scores - np.maximum.reduceat(scores, bounds[:-1]).repeat(sizes))
        probabilities = odds / np.add.reduceat(odds, bounds[:-1]).repeat(sizes)
        return [probabilities[start:stop] for start, stop in pairwise(bounds)]
