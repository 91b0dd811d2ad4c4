"""What is found about words, as plain values. The window can hold them without loading numba."""

from typing import NamedTuple

from workbench.lexicon.wordnet import Sense


class ClosestSenses(NamedTuple):
    """Two words' score, and their closest senses."""

    score: float
    first: Sense
    second: Sense


class PathNode(NamedTuple):
    """A synset on a hypernym path."""

    name: str
    definition: str
    branching: int
    """The number of its direct hyponyms and instances."""
    kept: bool
    """False where the measure's taxonomy skips or removes it."""


class HypernymPaths(NamedTuple):
    """Two senses' hypernym paths. Each part runs upwards."""

    first: tuple[PathNode, ...]
    """From the sense to just below the MIS, or to its root if there is no MIS."""
    second: tuple[PathNode, ...]
    shared: tuple[PathNode, ...]
    """From the MIS to the root."""


class WordComparison(NamedTuple):
    """Two words under one measure: their closest senses, and those senses' hypernym paths."""

    measure: str
    match: ClosestSenses
    meeting: HypernymPaths


class GroupedNoun(NamedTuple):
    """A noun of a group, with each sense's support and the sense chosen, if any."""

    noun: str
    """As it was given."""
    senses: tuple[Sense, ...]
    """Empty if WordNet has no such noun."""
    support: tuple[float, ...]
    """Each sense's, from 0 to 1."""
    sense: Sense | None
