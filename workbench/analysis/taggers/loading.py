"""Making the tagger that was chosen. Each method's module is imported only if it is the one."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from workbench.analysis.taggers.catalogue import DESCRIPTION_FILE, EVERY_METHOD, TaggerSpec, choose
from workbench.analysis.taggers.tagger import Tagger
from workbench.lexicon.inventory import Inventory
from workbench.lexicon.wordnet import WordNet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent

if TYPE_CHECKING:
    from workbench.analysis.taggers.trained import TaggerParameters
    from workbench.neural.model import Model


def _class_of(method: str) -> Callable[..., Tagger]:
    if method not in EVERY_METHOD:
        raise ValueError(f"it is of the unknown method {method}")
    return EVERY_METHOD[method].tagger


def trained_tagger(
    wordnet: WordNet, parameters: "TaggerParameters", progress: Progress = silent
) -> Tagger:
    """Any trained tagger but a pipeline, which needs another for its sixth stage."""
    return _class_of(parameters.config.method)(wordnet, parameters, progress)


def _from_folder(
    inventory: Inventory, spec: TaggerSpec, encoder: Callable[[], "Model"], progress: Progress
) -> Tagger:
    from workbench.analysis.taggers.trained import DAMAGE, TaggerParameters

    assert spec.folder
    wordnet = inventory.wordnet
    if not (spec.folder / DESCRIPTION_FILE).is_file():
        raise WorkbenchError(
            f"The tagger {spec.name} is not trained. Run `workbench train {spec.name} "
            "semcor.zip -o DIR`, and then give --model DIR."
        )
    try:
        parameters = TaggerParameters.load(spec.folder)
        if parameters.config.method != "pipeline":
            return trained_tagger(wordnet, parameters, progress)
        last = spec.statistical or choose("first-sense" if 6 in spec.off else "maxent")
        sixth = load_tagger(inventory, last, encoder, progress)
        return _class_of("pipeline")(wordnet, parameters, sixth, spec.off)
    except DAMAGE as error:
        raise WorkbenchError(
            f"The tagger in {spec.folder} is damaged ({error}). Train it again."
        ) from error


def load_tagger(
    inventory: Inventory,
    spec: TaggerSpec,
    encoder: Callable[[], "Model"],
    progress: Progress = silent,
) -> Tagger:
    """`encoder` gives the neural model, and is called only when that is needed."""
    tagger: Tagger
    if spec.neural:
        from workbench.analysis.taggers.neural import NeuralTagger

        tagger = NeuralTagger(inventory, encoder, spec.encoder)
    elif spec.folder:
        tagger = _from_folder(inventory, spec, encoder, progress)
    else:
        tagger = _class_of(spec.name)(inventory.lexicon, progress)
    if (spec.off or spec.statistical) and not tagger.revises:
        raise WorkbenchError(f"{spec.name} is no pipeline, so it takes no options. Drop them.")
    return tagger
