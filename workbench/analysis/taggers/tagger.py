"""The tagger interface: its input, its base class, and its explanations."""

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
    encoded: "EncoderOutput | None" = None


@dataclass(frozen=True, slots=True)
class Reason:
    """One feature or rule in a tagger's explanation, with its contribution."""

    text: str
    weight: float | None = None
    """Positive where it speaks for the chosen sense, in units that the summary names."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a tagger chose a sense: a summary, and the reasons that count most."""

    summary: str
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True, slots=True)
class Opinion:
    """One tagger's prediction for a target, for comparison with other taggers'."""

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
    """The base class of sense taggers. Give `probabilities` or `tag`, and `why` for reasons."""

    method: str
    fingerprint = ""
    """Tells one training's result from another's."""
    reads = False
    """Whether it needs the encoder's output for each sentence."""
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

    def probabilities(self, tagger_input: TaggerInput, target: Target) -> Floats:
        """One for each of a word's two or more `senses`. They need not sum to 1."""
        raise NotImplementedError

    def tag(self, tagger_input: TaggerInput) -> tuple[Target, ...]:
        """The sentence's targets with this tagger's probabilities."""

        def tagged(target: Target) -> Target:
            keys = self.senses(target)
            weights = (
                self.probabilities(tagger_input, target) if len(keys) > 1 else np.ones(len(keys))
            )
            return with_probabilities(target, keys, weights)

        return tuple(map(tagged, tagger_input.targets))

    def revise(self, document: Sequence[TaggerInput]) -> list[tuple[Target, ...]]:
        """Each sentence's targets in the light of the whole document, once all are tagged."""
        return [tagger_input.targets for tagger_input in document]

    def explain(self, document: Sequence[TaggerInput], index: int, target: Target) -> Explanation:
        """Why `target`, of sentence `index`, got its sense. `document` is not yet revised."""
        if not target.senses:
            return Explanation("WordNet does not have this word.")
        if len(target.senses) == 1:
            return Explanation("The word has only this sense.")
        return self.why(document[index], target)

    def why(self, tagger_input: TaggerInput, target: Target) -> Explanation:
        """`explain` for a tagged word with several senses."""
        return Explanation("This tagger gives no reasons.")

    def features(self) -> Iterator[FeatureRow]:
        """All that it learned, for a person to read."""
        raise WorkbenchError("That tagger has no table of features. Choose a trained classic one.")

    def name(self, key: str) -> str:
        return sense_name(self.wordnet, key)
