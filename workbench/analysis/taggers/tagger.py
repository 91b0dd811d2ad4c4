"""What every tagger reads, and what it answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from workbench.lexicon.wordnet import WordNet
from workbench.model.analysis import Target
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import Sentence

if TYPE_CHECKING:
    from workbench.neural.output import EncoderOutput

Entry = tuple[str, str]
"""A lemma and its part of speech."""
Floats = NDArray[np.float64]
FeatureRow = tuple[str, str, float]
"""A sense, a feature and its weight."""


@dataclass(frozen=True, slots=True)
class TaggerInput:
    """A sentence as a tagger sees it."""

    sentence: Sentence
    lemmas: Sequence[str]
    tags: Sequence[str]
    targets: tuple[Target, ...]
    topic: tuple[Entry, ...] = ()
    """The content words of its passage."""
    reading: "EncoderOutput | None" = None


@dataclass(frozen=True, slots=True)
class Reason:
    text: str
    weight: float | None = None
    """Positive where it speaks for the chosen sense, in units that the summary names."""


@dataclass(frozen=True, slots=True)
class Explanation:
    summary: str
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True, slots=True)
class Opinion:
    model: str
    target: Target
    """With this tagger's probabilities."""
    explanation: Explanation | None


def sense_name(wordnet: WordNet, key: str) -> str:
    """`bank#2` for a key, and a corpus's own label as it is."""
    ordinal = wordnet.ordinal(key)
    return key if ordinal is None else f"{key.partition('%')[0]}#{wordnet.sense_numbers[ordinal]}"


def synset_key(wordnet: WordNet, synset: int) -> str:
    """The key of its first word, which stands for it."""
    return wordnet.sense_keys[wordnet.synset_senses[synset][0]]


def ranked(target: Target) -> list[str]:
    """A tagged word's senses, the likeliest first. Ties keep WordNet's order."""
    return [key for key, _ in sorted(target.senses, key=lambda sense: -sense[1])]


def with_probabilities(target: Target, keys: Sequence[str], weights: Floats) -> Target:
    return replace(target, senses=tuple(zip(keys, (weights / weights.sum()).tolist(), strict=True)))


class Tagger:
    """A subclass gives `probabilities` or `tag`, and `why` if it can give reasons."""

    method: str
    fingerprint = ""
    """Tells one training's result from another's."""
    reads = False
    """Whether it needs the encoder's reading of each line."""
    parses = False
    """Whether it needs the targets' local contexts."""
    revises = False
    """Whether its last word comes from `revise`."""

    def __init__(self, wordnet: WordNet, progress: Progress = silent) -> None:
        """`progress` is for a subclass that compiles something at its first use."""
        self.wordnet = wordnet

    def senses(self, target: Target) -> Sequence[str]:
        """What it chooses from: WordNet's keys, or the labels of the corpus that it learned."""
        return self.wordnet.keys(target.lemma, target.pos)

    def probabilities(self, line: TaggerInput, target: Target) -> Floats:
        """One for each of a word's two or more `senses`. They need not sum to 1."""
        raise NotImplementedError

    def tag(self, line: TaggerInput) -> tuple[Target, ...]:
        """The line's targets with this tagger's probabilities."""

        def tagged(target: Target) -> Target:
            keys = self.senses(target)
            weights = self.probabilities(line, target) if len(keys) > 1 else np.ones(len(keys))
            return with_probabilities(target, keys, weights)

        return tuple(map(tagged, line.targets))

    def revise(self, document: Sequence[TaggerInput]) -> list[tuple[Target, ...]]:
        """Each line's targets in the light of the whole document, once all are tagged."""
        return [line.targets for line in document]

    def explain(self, document: Sequence[TaggerInput], index: int, target: Target) -> Explanation:
        """Why `target`, of the line `index`, got its sense. The lines are tagged, not revised."""
        if not target.senses:
            return Explanation("WordNet does not have this word.")
        if len(target.senses) == 1:
            return Explanation("The word has only this sense.")
        return self.why(document[index], target)

    def why(self, line: TaggerInput, target: Target) -> Explanation:
        """`explain` for a tagged word with several senses."""
        return Explanation("This tagger gives no reasons.")

    def features(self) -> Iterator[FeatureRow]:
        """All that it learned, for a person to read."""
        raise WorkbenchError("That tagger has no table of features. Choose a trained classic one.")

    def name(self, key: str) -> str:
        return sense_name(self.wordnet, key)
