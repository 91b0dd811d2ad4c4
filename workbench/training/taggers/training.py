"""Training any classic tagger on analysed texts."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.taggers.trained import TaggerParameters
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.training.taggers.counting import train_decision_list, train_naive_bayes
from workbench.training.taggers.examples import SenseInventory, Text, uses_in
from workbench.training.taggers.maxent.training import train_maxent
from workbench.training.taggers.pipeline import train_pipeline
from workbench.training.taggers.recipe import Training
from workbench.training.taggers.yarowsky import train_yarowsky

TRAINERS = {
    "naive-bayes": train_naive_bayes,
    "decision-list": train_decision_list,
    "yarowsky": train_yarowsky,
    "maxent": train_maxent,
    "pipeline": train_pipeline,
}
"""One for each of the catalogue's methods that is trained."""
_LARGE = 50_000
"""From this many words on, features that are seen once are too many to keep."""


def train_on(
    wordnet: WordNet, texts: Sequence[Text], training: Training, progress: Progress = silent
) -> TaggerParameters:
    words = training.chosen_words
    uses = list(uses_in(texts, words))
    if words and not uses:
        raise WorkbenchError(f"The texts never use {', '.join(words)}. Check the spelling.")
    training = replace(training, least=training.least or 1 + (len(uses) >= _LARGE))
    return TRAINERS[training.method](SenseInventory(wordnet, uses), uses, training, progress)
