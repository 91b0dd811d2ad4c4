"""Word similarity and noun groups as plain functions, for scripts, commands and the window."""

from collections.abc import Iterable, Sequence
from functools import cache, partial

from workbench.analysis.similarity.grouping import label_group
from workbench.analysis.similarity.measures import measure_named
from workbench.formats.tables.word_lists import nouns_in
from workbench.lexicon.similarity.catalogue import (
    DEFAULT,
    MEASURES,
    SHAPE_MEASURES,
    STANDARD,
    MeasureOptions,
)
from workbench.lexicon.similarity.findings import Comparison, GroupedNoun, Match
from workbench.lexicon.similarity.meetings import meeting_of
from workbench.lexicon.similarity.words import known_senses
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.progress import Progress, silent


def closest_senses(
    first: str,
    second: str,
    measure: str = DEFAULT,
    *,
    pos: str | None = None,
    options: MeasureOptions = STANDARD,
    progress: Progress = silent,
) -> Match:
    """Two words' similarity, and the sense of each that gives it."""
    words = [known_senses(load_wordnet(progress), word, pos) for word in (first, second)]
    return measure_named(measure, options, progress).words(*words)


def similarity(
    first: str,
    second: str,
    measure: str = DEFAULT,
    *,
    pos: str | None = None,
    options: MeasureOptions = STANDARD,
) -> float:
    """How alike two words are. Each may be a word, a sense as `bank#2` or `run#v#1`, or a key.

    `pos` is NOUN, VERB, ADJ or ADV.
    """
    return closest_senses(first, second, measure, pos=pos, options=options).score


def group(
    nouns: str | Iterable[str],
    algorithm: str | None = None,
    measure: str = DEFAULT,
    *,
    threshold: float | None = None,
    options: MeasureOptions = STANDARD,
) -> Sequence[GroupedNoun]:
    """The sense of each noun that best fits the others, with every sense's support."""
    listed = nouns_in(nouns) if isinstance(nouns, str) else list(nouns)
    return label_group(listed, algorithm, measure, threshold, options)


def by_every_measure(
    first: str, second: str, options: MeasureOptions, progress: Progress
) -> list[Comparison]:
    """Each measure takes the options that are its own."""
    wordnet, comparisons = load_wordnet(progress), list[Comparison]()
    meeting = cache(partial(meeting_of, wordnet))
    for name in DEFAULT, *MEASURES:
        progress("Measuring", len(comparisons), len(MEASURES) + 1)
        own = options.of(name)
        match = closest_senses(first, second, name, options=own, progress=progress)
        seen = own if name in SHAPE_MEASURES else MeasureOptions(top_nodes=True)
        comparisons.append(Comparison(name, match, meeting(match.first, match.second, seen)))
    return comparisons


def grouped(
    nouns: Sequence[str], algorithm: str, measure: str, progress: Progress
) -> list[GroupedNoun]:
    return label_group(nouns, algorithm, measure, progress=progress)
