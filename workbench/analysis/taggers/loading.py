"""Making the tagger that was chosen. Each method's module is imported only if it is the one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from workbench.analysis.taggers.catalogue import DESCRIPTION_FILE, Choice, choose
from workbench.analysis.taggers.tagger import Tagger
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent

if TYPE_CHECKING:
    from workbench.analysis.taggers.trained import Trained
    from workbench.neural.model import Model


def trained_tagger(wordnet: WordNet, trained: "Trained", progress: Progress = silent) -> Tagger:
    """Any trained tagger but a pipeline, which needs another for its sixth stage."""
    match trained.description.method:
        case "naive-bayes":
            from workbench.analysis.taggers.naive_bayes import NaiveBayes

            return NaiveBayes(wordnet, trained)
        case "decision-list" | "yarowsky":
            from workbench.analysis.taggers.decision_list import DecisionList

            return DecisionList(wordnet, trained)
        case "clusters":
            from workbench.analysis.taggers.nearest_cluster import NearestCluster

            return NearestCluster(wordnet, trained)
        case "maxent":
            from workbench.analysis.taggers.maxent.tagger import Maxent

            return Maxent(wordnet, trained, progress)
    raise ValueError(f"it is of the unknown method {trained.description.method}")


def _from_folder(
    wordnet: WordNet, choice: Choice, encoder: Callable[[], "Model"], progress: Progress
) -> Tagger:
    from workbench.analysis.taggers.trained import DAMAGE, Trained

    assert choice.folder
    if not (choice.folder / DESCRIPTION_FILE).is_file():
        raise WorkbenchError(
            f"The tagger {choice.name} is not trained. Run `workbench train {choice.name} "
            "semcor.zip -o DIR`, and then give --model DIR."
        )
    try:
        trained = Trained.load(choice.folder)
        if trained.description.method != "pipeline":
            return trained_tagger(wordnet, trained, progress)
        from workbench.analysis.taggers.pipeline.tagger import Pipeline

        last = choice.statistical or choose("first-sense" if 6 in choice.off else "maxent")
        return Pipeline(wordnet, trained, load_tagger(wordnet, last, encoder, progress), choice.off)
    except DAMAGE as error:
        raise WorkbenchError(
            f"The tagger in {choice.folder} is damaged ({error}). Train it again."
        ) from error


def load_tagger(
    wordnet: WordNet, choice: Choice, encoder: Callable[[], "Model"], progress: Progress = silent
) -> Tagger:
    """`encoder` gives the neural model, and is called only when that is needed."""
    tagger: Tagger
    if choice.neural:
        from workbench.analysis.taggers.neural import NeuralTagger

        tagger = NeuralTagger(wordnet, encoder)
    elif choice.folder:
        tagger = _from_folder(wordnet, choice, encoder, progress)
    elif choice.name == "lesk":
        from workbench.analysis.taggers.lesk import Lesk

        tagger = Lesk(wordnet, progress)
    else:
        from workbench.analysis.taggers.first_sense import FirstSense

        tagger = FirstSense(wordnet)
    if (choice.off or choice.statistical) and not tagger.revises:
        raise WorkbenchError(f"{choice.name} is no pipeline, so it takes no options. Drop them.")
    return tagger
