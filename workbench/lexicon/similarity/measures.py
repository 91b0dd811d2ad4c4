"""Any similarity measure by name, ours among them."""

from functools import lru_cache

from workbench.lexicon.similarity.catalogue import DEFAULT, STANDARD, MeasureOptions
from workbench.lexicon.similarity.classic import load_measure
from workbench.lexicon.similarity.learned.measure import DefaultMeasure
from workbench.lexicon.similarity.measure import Measure
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.progress import Progress, silent

_loaded: dict[str, DefaultMeasure] = {}
_of_wordnet = lru_cache(32)(load_measure)


def default_measure(progress: Progress = silent) -> DefaultMeasure:
    if DEFAULT not in _loaded:
        _loaded[DEFAULT] = DefaultMeasure(load_wordnet(progress), progress)
    return _loaded[DEFAULT]


def measure_named(
    name: str, options: MeasureOptions = STANDARD, progress: Progress = silent
) -> Measure:
    """The ones last used are kept, so asking again costs nothing."""
    if name == DEFAULT:
        options.check_for(name)
        return default_measure(progress)
    return _of_wordnet(load_wordnet(progress), name, options)
