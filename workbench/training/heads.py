"""`workbench train heads`: renews every small head of a model, after new weights."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbench.data.folders import resource
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.neural.model import load_model
from workbench.neural.weights import WEIGHTS, model_folder
from workbench.training.arcs.training import train_arc_rescorer
from workbench.training.entries import train_entries
from workbench.training.morphology import train_morphology
from workbench.training.multiwords.training import train_multiwords
from workbench.training.ranker.training import train_ranker
from workbench.training.senses.framenet import is_framenet
from workbench.training.senses.training import train_sense_heads


class HeadCorpora(NamedTuple):
    """The corpora by kind, each in the order given."""

    semcor: list[Path]
    treebanks: list[Path]
    tagged: list[Path]
    streusle: list[Path]


def sort_corpora(corpora: Sequence[Path]) -> HeadCorpora:
    """By their names, so that a wrong one is refused before any head is replaced."""
    kinds = semcor, treebanks, tagged, streusle = [
        [path for path in corpora if path.name.removesuffix(".gz").endswith(ending)]
        for ending in (".zip", ".conllu", ".data.xml", ".sst")
    ]
    tagged += filter(is_framenet, corpora)
    if len(semcor) != 1 or len(treebanks) < 2 or {*corpora} != set().union(*kinds):
        raise WorkbenchError(
            "Give semcor.zip, the .conllu file that the model was trained on, and one or more "
            "that it has not seen. Any other corpus must be named NAME.data.xml or NAME.sst, "
            "or be FrameNet's folder."
        )
    return HeadCorpora(semcor, treebanks, tagged, streusle)


def train_heads(corpora: Sequence[Path], folder: Path, progress: Progress = silent) -> None:
    """The first treebank is the model's training set, and the second is its development set."""
    semcor, treebanks, tagged, streusle = sort_corpora(corpora)
    if not (folder / WEIGHTS).exists():
        raise WorkbenchError(f"{folder} holds no model. Give the folder that has the new weights.")
    train_morphology(folder, treebanks[:1], folder, progress)
    train_arc_rescorer(treebanks, folder, progress)
    train_ranker(treebanks[:2], folder, progress)
    train_sense_heads(load_model(folder, progress=progress), [*semcor, *tagged], folder, progress)
    # All models share the classifiers of lemmas and multiwords, which learn from `fast`.
    if folder.samefile(model_folder("fast")):
        train_entries(semcor[0], resource("english"), progress)
        reviews = [streusle[0], treebanks[0]] if streusle else []
        train_multiwords([*semcor, *reviews], resource("english"), progress)
