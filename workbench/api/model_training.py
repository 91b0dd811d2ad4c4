"""The table of what `workbench train` can train, besides the classic taggers."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from workbench.formats.reports import Table
from workbench.lazy_imports import lazy_imports
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.neural.weights import WEIGHTS

with lazy_imports():
    from workbench.api.similarity_training import train_groups, train_measure
    from workbench.neural.model import load_model
    from workbench.training.arcs.training import train_arc_rescorer
    from workbench.training.boundaries import train_boundaries
    from workbench.training.encoder.recipe import read_recipe
    from workbench.training.encoder.training import train as train_encoder
    from workbench.training.entries import train_entries
    from workbench.training.heads import train_heads
    from workbench.training.morphology import train_morphology
    from workbench.training.multiwords.training import train_multiwords
    from workbench.training.ranker.training import train_ranker
    from workbench.training.senses.training import train_sense_heads
    from workbench.training.tuning.training import train_vectors


class _Trainer(NamedTuple):
    """A function of the corpora, the folder to train into and a progress."""

    train: Callable[[Sequence[Path], Path, Progress], Table | None]
    needs_torch: bool = False


def _on_one_file(train: Callable[[Path, Path, Progress], Table | None]) -> _Trainer:
    def checked(corpora: Sequence[Path], folder: Path, progress: Progress) -> Table | None:
        if len(corpora) != 1:
            raise WorkbenchError(f"That trains on one file, and not on {len(corpora)}. Give one.")
        return train(corpora[0], folder, progress)

    return _Trainer(checked)


def _model_in(folder: Path) -> Path | str:
    return folder if (folder / WEIGHTS).exists() else "fast"


def _morphology(corpora: Sequence[Path], folder: Path, progress: Progress) -> None:
    train_morphology(_model_in(folder), corpora, folder, progress)


def _sense_heads(corpora: Sequence[Path], folder: Path, progress: Progress) -> None:
    train_sense_heads(load_model(_model_in(folder), progress=progress), corpora, folder, progress)


_TRAINERS = {
    "heads": _Trainer(train_heads, needs_torch=True),
    "morphology": _Trainer(_morphology, needs_torch=True),
    "arcs": _Trainer(train_arc_rescorer, needs_torch=True),
    "ranker": _Trainer(train_ranker, needs_torch=True),
    "senses": _Trainer(_sense_heads, needs_torch=True),
    "multiwords": _Trainer(train_multiwords),
    "sentences": _Trainer(train_boundaries),
    "lemmas": _on_one_file(train_entries),
    "similarity": _on_one_file(train_measure),
    "noun-groups": _on_one_file(train_groups),
}


def _need_torch() -> None:
    if not find_spec("torch"):
        raise WorkbenchError("Training needs PyTorch. Install the `train` extra (docs/install.md).")


def train_model(
    method: str,
    corpora: Sequence[Path],
    folder: Path,
    teachers: Path | None,
    leave_out: Sequence[Path],
    progress: Progress,
) -> Table | None:
    """Any other `method` names an encoder's recipe. Gives the scores, where the method has some."""
    if trainer := _TRAINERS.get(method):
        if trainer.needs_torch:
            _need_torch()
        return trainer.train(corpora, folder, progress)
    if method == "vectors":
        train_vectors(corpora, folder, leave_out, progress)
    else:
        recipe = read_recipe(method)
        _need_torch()
        train_encoder(recipe, corpora, folder, teachers, leave_out, progress)
    return None
