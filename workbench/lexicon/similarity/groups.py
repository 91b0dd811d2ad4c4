"""Labelling a group of related nouns: each sense collects support from the other nouns' senses."""

import tomllib
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import combinations

import numpy as np

from workbench.data.folders import resource
from workbench.lexicon.similarity.ancestry import load_ancestry
from workbench.lexicon.similarity.catalogue import MOST_NOUNS, STANDARD, MeasureOptions
from workbench.lexicon.similarity.measure import Measure
from workbench.lexicon.similarity.results import GroupedNoun
from workbench.lexicon.similarity.subsumers import subsumers
from workbench.lexicon.similarity.words import senses_named
from workbench.model.errors import WorkbenchError

EXCLUSIVE_SHARE = 0.7


class NounGroup:
    """The senses of a group's distinct known nouns, end to end, and their similarities."""

    def __init__(self, nouns: Sequence[str], measure: Measure) -> None:
        if len(nouns) > MOST_NOUNS:
            raise WorkbenchError(
                f"A group has {len(nouns):,} nouns, and the most is {MOST_NOUNS}. Split it."
            )
        self.nouns, self.measure = nouns, measure
        self._given = [tuple(senses_named(measure.wordnet, noun, "NOUN")) for noun in nouns]
        self.words = [senses for senses in dict.fromkeys(self._given) if senses]
        sizes = np.array([len(senses) for senses in self.words], int)
        self.starts, self.owners = sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes)
        self.synsets = np.array([sense.synset for senses in self.words for sense in senses], int)

    @cached_property
    def similarities(self) -> np.ndarray:
        """Senses by senses, with 0 between those of one noun."""
        scores = self.measure.matrix(self.synsets, self.synsets)
        return np.where(self.owners[:, None] == self.owners, 0, scores)

    def labelled(self, support: np.ndarray, least: float = 0) -> list[GroupedNoun]:
        """The best sense wins, the first on a tie, if its support is above `least`."""
        supports = dict(zip(self.words, np.split(support, self.starts[1:]), strict=False))
        labelled = []
        for noun, senses in zip(self.nouns, self._given, strict=True):
            # Rounded, so that the order of a sum cannot break a tie.
            values = tuple(supports[senses].round(9).tolist()) if senses else ()
            best = max(values, default=0)
            chosen = senses[values.index(best)] if best > least else None
            labelled.append(GroupedNoun(noun, senses, values, chosen))
        return labelled


@cache
def thresholds() -> dict[str, float]:
    """For the `related` algorithm, by measure."""
    return tomllib.loads(resource("similarity/thresholds.toml").read_text("utf-8"))


def _resnik(group: NounGroup, options: MeasureOptions) -> np.ndarray:
    """Resnik (1995). The support is out of the similarities of all the pairs that a noun is in."""
    wordnet, synsets, scores = group.measure.wordnet, group.synsets, group.similarities
    places = np.split(np.arange(len(synsets)), group.starts[1:])
    closest = []
    for rows, columns in combinations(places, 2):
        row, column = divmod(int(scores[np.ix_(rows, columns)].argmax()), len(columns))
        closest.append((rows[row], columns[column]))
    first, second = np.array(closest).T
    meetings = subsumers(wordnet, synsets[first], synsets[second], options)
    values, ancestry = scores[first, second], load_ancestry(wordnet)
    support = np.zeros(len(synsets))
    for owner, senses in enumerate(places):
        involved = (group.owners[first] == owner) | (group.owners[second] == owner)
        for sense in senses:
            under = np.isin(meetings[involved], ancestry.of(synsets[sense]))
            support[sense] = values[involved] @ under / (values[involved].sum() or 1)
    return support


def support_of(
    group: NounGroup,
    algorithm: str,
    threshold: float | None = None,
    options: MeasureOptions = STANDARD,
) -> np.ndarray:
    """Each sense's, by one of `ALGORITHMS`. The options say how `resnik` finds a subsumer."""
    if algorithm == "first":
        return np.diff(group.owners, prepend=-1).astype(float)
    if len(group.words) < 2:
        return np.zeros(len(group.synsets))
    if algorithm == "resnik":
        return _resnik(group, options)
    scores = group.similarities
    if algorithm == "exclusive":
        highest = np.maximum.reduceat(scores.max(axis=1), group.starts)[group.owners, None]
        share = EXCLUSIVE_SHARE if threshold is None else threshold
        scores = scores * (scores >= highest * share)
    elif algorithm == "related":
        least = thresholds()[group.measure.name] if threshold is None else threshold
        scores = scores * (scores >= least)
    support = scores.sum(axis=1)
    totals = np.add.reduceat(support, group.starts)[group.owners]
    return support / np.where(totals > 0, totals, 1)
