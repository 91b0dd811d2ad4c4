"""Word similarity and noun groups as plain functions, for scripts, commands and the window."""

from collections.abc import Iterable, Sequence

from workbench.api.settings import read_choices
from workbench.data.paths import PathName
from workbench.formats.tables.word_lists import nouns_in
from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.similarity.catalogue import (
    DEFAULT,
    STANDARD,
    MeasureOptions,
)
from workbench.lexicon.similarity.measures import measure_named
from workbench.lexicon.similarity.results import ClosestSenses, GroupedNoun
from workbench.lexicon.similarity.words import known_senses
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent


def wordnet_named(inventory: PathName | None, progress: Progress = silent) -> WordNet:
    """The wordnet in a WN-LMF file, or WordNet 3.0."""
    spec = read_choices(inventory, (), None, progress)[0]
    if spec.base and not spec.wordnet:
        raise WorkbenchError(f"The table {spec.base.name} has no relations. Give a WN-LMF file.")
    return load_inventory(spec, progress).wordnet


def closest_senses(
    first: str,
    second: str,
    measure: str = DEFAULT,
    *,
    pos: str | None = None,
    options: MeasureOptions = STANDARD,
    inventory: PathName | None = None,
    progress: Progress = silent,
) -> ClosestSenses:
    """Two words' similarity, and the sense of each that gives it."""
    wordnet = wordnet_named(inventory, progress)
    words = [known_senses(wordnet, word, pos) for word in (first, second)]
    return measure_named(measure, options, progress, wordnet).words(*words)


def similarity(
    first: str,
    second: str,
    measure: str = DEFAULT,
    *,
    pos: str | None = None,
    options: MeasureOptions = STANDARD,
    inventory: PathName | None = None,
) -> float:
    """How alike two words are. Each may be a word, a sense as `bank#2` or `run#v#1`, or a key.

    `pos` is NOUN, VERB, ADJ or ADV.
    """
    return closest_senses(
        first, second, measure, pos=pos, options=options, inventory=inventory
    ).score


def group(
    nouns: str | Iterable[str],
    algorithm: str | None = None,
    measure: str = DEFAULT,
    *,
    threshold: float | None = None,
    options: MeasureOptions = STANDARD,
    inventory: PathName | None = None,
) -> Sequence[GroupedNoun]:
    """The sense of each noun that best fits the others, with every sense's support."""
    from workbench.lexicon.similarity.learned.grouping import label_group

    listed = nouns_in(nouns) if isinstance(nouns, str) else list(nouns)
    return label_group(
        listed, algorithm, measure, threshold, options, wordnet=wordnet_named(inventory)
    )
