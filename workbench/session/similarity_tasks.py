"""The background tasks of the window's similarity tools. Only their process loads numba."""

from collections.abc import Sequence
from functools import cache, partial

from workbench.lexicon.inventory import load_inventory
from workbench.lexicon.similarity.catalogue import DEFAULT, MEASURES, SHAPE_MEASURES, MeasureOptions
from workbench.lexicon.similarity.results import GroupedNoun, WordComparison
from workbench.model.inventory import InventorySpec, Source
from workbench.model.progress import Progress


def by_every_measure(
    first: str, second: str, options: MeasureOptions, source: Source | None, progress: Progress
) -> list[WordComparison]:
    """Each measure takes the options that are its own."""
    from workbench.lexicon.similarity.hypernym_paths import hypernym_paths
    from workbench.lexicon.similarity.measures import measure_named
    from workbench.lexicon.similarity.words import known_senses

    wordnet = load_inventory(InventorySpec(source), progress).wordnet
    comparisons: list[WordComparison] = []
    words = [known_senses(wordnet, word) for word in (first, second)]
    meeting = cache(partial(hypernym_paths, wordnet))
    for name in DEFAULT, *MEASURES:
        progress("Measuring", len(comparisons), len(MEASURES) + 1)
        own = options.of(name)
        match = measure_named(name, own, progress, wordnet).words(*words)
        seen = own if name in SHAPE_MEASURES else MeasureOptions(top_nodes=True)
        comparisons.append(WordComparison(name, match, meeting(match.first, match.second, seen)))
    return comparisons


def load_measures(source: Source | None, progress: Progress) -> None:
    """One comparison loads all that later ones need, which takes far longer than they do."""
    by_every_measure("coast", "shore", MeasureOptions(), source, progress)


def grouped(
    nouns: Sequence[str], algorithm: str, measure: str, source: Source | None, progress: Progress
) -> list[GroupedNoun]:
    from workbench.lexicon.similarity.learned.grouping import label_group

    wordnet = load_inventory(InventorySpec(source), progress).wordnet
    return label_group(nouns, algorithm, measure, progress=progress, wordnet=wordnet)
