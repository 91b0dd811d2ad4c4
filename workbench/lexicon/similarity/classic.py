"""The eighteen measures that need only WordNet, by name."""

from workbench.lexicon.similarity import catalogue
from workbench.lexicon.similarity.catalogue import STANDARD, MeasureOptions
from workbench.lexicon.similarity.content_measures import content_kernel
from workbench.lexicon.similarity.hirst_st_onge import HirstStOnge
from workbench.lexicon.similarity.measure import Measure
from workbench.lexicon.similarity.paths import length_kernel, wu_palmer_kernel
from workbench.lexicon.similarity.shapes import shape_kernel
from workbench.lexicon.similarity.sussna import sussna_kernel
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError


def load_measure(wordnet: WordNet, name: str, options: MeasureOptions = STANDARD) -> Measure:
    """Builds a measure's tables, which takes a moment, so keep what it returns."""
    if name not in catalogue.MEASURES:
        names = ", ".join([catalogue.DEFAULT, *catalogue.MEASURES])
        raise WorkbenchError(f"There is no measure {name!r}. Choose one of {names}.")
    options.check_for(name)
    if name == "hso":
        return HirstStOnge(wordnet)
    if name in catalogue.SHAPE_MEASURES:
        kernel = shape_kernel(wordnet, name, options)
    elif name in catalogue.CONTENT_MEASURES:
        kernel = content_kernel(wordnet, name, options.counts)
    elif name == "wup":
        kernel = wu_palmer_kernel(wordnet)
    elif name == "sussna":
        kernel = sussna_kernel(wordnet)
    else:
        kernel = length_kernel(wordnet, name)
    return Measure(name, wordnet, kernel)
