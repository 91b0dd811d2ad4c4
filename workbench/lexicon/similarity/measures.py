"""Any similarity measure by name, ours among them."""

from functools import lru_cache

from workbench.lazy_imports import lazy_imports
from workbench.lexicon.similarity.catalogue import DEFAULT, STANDARD, MeasureOptions
from workbench.lexicon.similarity.learned.measure import DefaultMeasure
from workbench.lexicon.similarity.measure import Measure
from workbench.lexicon.wordnet import WordNet, load_wordnet
from workbench.model.progress import Progress, silent

with lazy_imports():  # It brings numba, which the default measure does without.
    from workbench.lexicon.similarity.classic import load_measure

_loaded: dict[WordNet, DefaultMeasure] = {}
_of_wordnet = lru_cache(32)(load_measure)


def default_measure(progress: Progress = silent, wordnet: WordNet | None = None) -> DefaultMeasure:
    if (wordnet := wordnet or load_wordnet(progress)) not in _loaded:
        _loaded[wordnet] = DefaultMeasure(wordnet, progress)
    return _loaded[wordnet]


def measure_named(
    name: str,
    options: MeasureOptions = STANDARD,
    progress: Progress = silent,
    wordnet: WordNet | None = None,
) -> Measure:
    """By default of WordNet 3.0. The ones last used are kept, so asking again costs nothing."""
    if name == DEFAULT:
        options.check_for(name)
        return default_measure(progress, wordnet)
    return _of_wordnet(wordnet or load_wordnet(progress), name, options)
