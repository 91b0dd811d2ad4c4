"""Training any classic tagger on analysed texts."""

from collections.abc import Sequence

from workbench.analysis.taggers.trained import Trained
from workbench.experiments.taggers.counting import train_decision_list, train_naive_bayes
from workbench.experiments.taggers.examples import Inventory, Text, uses_in
from workbench.experiments.taggers.maxent import train_maxent
from workbench.experiments.taggers.pipeline import train_pipeline
from workbench.experiments.taggers.recipe import Training
from workbench.experiments.taggers.yarowsky import train_yarowsky
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent

_LARGE = 50_000
"""From this many words on, features that are seen once are too many to keep."""


def train_on(
    wordnet: WordNet, texts: Sequence[Text], training: Training, progress: Progress = silent
) -> Trained:
    named = (sense.replace("%", "#").partition("#") for sense in training.seeds)
    words = training.words or tuple(lemma for lemma, mark, _ in named if mark)
    uses = list(uses_in(texts, words))
    if words and not uses:
        raise WorkbenchError(f"The texts never use {', '.join(words)}. Check the spelling.")
    inventory = Inventory(wordnet, uses)
    least = training.least or 1 + (len(uses) >= _LARGE)
    match training.method:
        case "naive-bayes":
            return train_naive_bayes(inventory, uses, least, progress)
        case "decision-list":
            return train_decision_list(inventory, uses, least, progress)
        case "yarowsky":
            seeds, discourse = training.seeds, training.discourse
            return train_yarowsky(inventory, uses, seeds, discourse, least, progress)
        case "maxent":
            return train_maxent(inventory, uses, training.maxent, least, progress)
    return train_pipeline(inventory, uses, progress)
