"""Word similarity and noun groups as plain functions, for scripts, commands and the window."""

from collections.abc import Iterable, Sequence

from workbench.formats.tables.word_lists import nouns_in
from workbench.lexicon.similarity.catalogue import (
    DEFAULT,
    STANDARD,
    MeasureOptions,
)
from workbench.lexicon.similarity.learned.grouping import label_group
from workbench.lexicon.similarity.measures import measure_named
from workbench.lexicon.similarity.results import ClosestSenses, GroupedNoun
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
) -> ClosestSenses:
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
