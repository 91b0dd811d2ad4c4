"""The uses of words and senses in the index, counted and as lines."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np

from workbench.search.index.corpus import Corpus
from workbench.search.index.tables import Numbers
from workbench.search.matches import Matches

_EXAMPLE_WORDS = 6
"""A sentence with fewer tokens makes a poor example."""
_LONGEST_EXAMPLE = 200


@dataclass(frozen=True, slots=True)
class Use:
    """One use of a word, in its context."""

    sentence: int
    """Its id."""
    tokens: tuple[int, ...]
    document: str
    left: str
    word: str
    right: str
    text: str
    """The whole sentence."""
    no_fit: float
    """The probability that no sense on offer fits."""
    decided: bool
    position: int = field(repr=False)

    @property
    def place(self) -> tuple[int, tuple[int, ...]]:
        return self.sentence, self.tokens


def target_positions(corpus: Corpus) -> Numbers:
    """Where each word or multiword that takes a sense starts."""
    positions = np.flatnonzero(corpus.tokens["first"])
    return positions[corpus.target_starts(positions) == positions]


def no_fit_at(corpus: Corpus, positions: Numbers) -> np.ndarray:
    offered = corpus.tokens["offer"][positions] > 0
    return np.where(offered, corpus.probabilities(positions).no_fit, 1.0)


def _tokens(corpus: Corpus, position: int, sentence: int) -> tuple[int, ...]:
    firsts = corpus.tokens["first"][corpus.starts[sentence] : corpus.starts[sentence + 1]]
    return tuple((np.flatnonzero(firsts == corpus.tokens["first"][position]) + 1).tolist())


def matches_at(corpus: Corpus, positions: Sequence[int]) -> Matches:
    starts = np.array(positions, np.int64)
    return Matches(corpus, starts, starts + 1, starts)


def uses_at(corpus: Corpus, positions: Numbers) -> list[Use]:
    """`positions` are where targets start."""
    numbers = corpus.sentence_of(positions).tolist()
    tokens = [_tokens(corpus, *at) for at in zip(positions.tolist(), numbers, strict=True)]
    stops = positions + np.array([its[-1] - its[0] + 1 for its in tokens], np.int64)
    lefts, words, rights = Matches(corpus, positions, stops, positions).kwic_columns()
    no_fit, decided = no_fit_at(corpus, positions), corpus.is_decided(positions)
    return [
        Use(
            int(corpus.ids[number]),
            tokens[at],
            corpus.documents[corpus.sentence_documents[number]].name,
            lefts[at],
            words[at],
            rights[at],
            corpus.text(corpus.starts[number], corpus.starts[number + 1]),
            float(no_fit[at]),
            bool(decided[at]),
            int(positions[at]),
        )
        for at, number in enumerate(numbers)
    ]


def examples_from(sentences: Sequence[str], most: int = 2) -> list[str]:
    """The first few that would do in a dictionary, where there are such."""

    def poor(text: str) -> tuple[bool, bool]:
        unfit = len(text.split()) < _EXAMPLE_WORDS or len(text) > _LONGEST_EXAMPLE
        return unfit, any(mark in text for mark in ("@", "://", "#"))

    return sorted(dict.fromkeys(" ".join(text.split()) for text in sentences), key=poor)[:most]


Sense = tuple[str, str, str]
"""A lemma, a part of speech and a key. Tables may share a key among words."""


class SenseUses:
    """The uses of some words' senses. A suggestion counts unless probably no sense fits."""

    def __init__(self, corpus: Corpus, lemmas: Collection[str]) -> None:
        self.corpus = corpus
        strings = corpus.attributes.vocabularies["sense"].strings
        self._senses: dict[int, list[Sense]] = {}
        for code, string in enumerate(strings):
            if string and (parts := string.split("\t"))[1] in lemmas:
                self._senses[code] = [(parts[1], parts[2], key) for key in parts[3].split(";")]
        found = np.flatnonzero(np.isin(corpus.tokens["sense"], list(self._senses)))
        found = found[corpus.target_starts(found) == found]
        self._positions = found[corpus.is_decided(found) | (no_fit_at(corpus, found) < 0.5)]
        self._codes = corpus.tokens["sense"][self._positions]
        decided = corpus.is_decided(self._positions)
        self.confirmed, self.suggested = self._count(decided), self._count(~decided)

    def _count(self, chosen: np.ndarray) -> Counter[Sense]:
        counts: Counter[Sense] = Counter()
        for code, count in zip(*np.unique(self._codes[chosen], return_counts=True), strict=True):
            counts.update(dict.fromkeys(self._senses[int(code)], int(count)))
        return counts

    def positions(self, sense: Sense) -> Numbers:
        codes = [code for code, senses in self._senses.items() if sense in senses]
        return self._positions[np.isin(self._codes, codes)]
