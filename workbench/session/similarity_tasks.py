"""The background tasks of the window's similarity tools. Only their process loads numba."""

from collections.abc import Sequence
from functools import cache, partial

from workbench.lexicon.similarity.catalogue import DEFAULT, MEASURES, SHAPE_MEASURES, MeasureOptions
from workbench.lexicon.similarity.results import GroupedNoun, WordComparison
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.progress import Progress


def by_every_measure(
    first: str, second: str, options: MeasureOptions, progress: Progress
) -> list[WordComparison]:
    """Each measure takes the options that are its own."""
    from workbench.api.similarity import closest_senses
    from workbench.lexicon.similarity.hypernym_paths import hypernym_paths

    wordnet, comparisons = load_wordnet(progress), list[WordComparison]()
    meeting = cache(partial(hypernym_paths, wordnet))
    for name in DEFAULT, *MEASURES:
        progress("Measuring", len(comparisons), len(MEASURES) + 1)
        own = options.of(name)
        match = closest_senses(first, second, name, options=own, progress=progress)
        seen = own if name in SHAPE_MEASURES else MeasureOptions(top_nodes=True)
        comparisons.append(WordComparison(name, match, meeting(match.first, match.second, seen)))
    return comparisons


def grouped(
    nouns: Sequence[str], algorithm: str, measure: str, progress: Progress
) -> list[GroupedNoun]:
    from workbench.lexicon.similarity.learned.grouping import label_group

    return label_group(nouns, algorithm, measure, progress=progress)
