"""Training a classic tagger on files, and reading what one has learned."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import DESCRIPTION_FILE
from workbench.analysis.taggers.tagger import FeatureRow
from workbench.analysis.taggers.trained import TaggerConfig
from workbench.api.corpora import read_texts
from workbench.data.paths import PathName
from workbench.execution.analysers import analyser_for
from workbench.formats.reports import Table
from workbench.formats.writing import check_writable
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.training.semcor import HELD_OUT
from workbench.training.taggers.recipe import Training
from workbench.training.taggers.training import train_on


def check_folder(folder: Path) -> None:
    """Refuse before the work, not after it. A tagger may replace only another."""
    if folder.is_file() or (
        (folder / "model.json").exists() and not (folder / DESCRIPTION_FILE).exists()
    ):
        raise WorkbenchError(f"{folder} is a file or another kind of model. Choose a new folder.")
    check_writable(folder)


def train(
    training: Training | str,
    corpora: Iterable[PathName],
    folder: PathName,
    *,
    hold_out: bool = False,
    settings: Settings | None = None,
    processes: int | None = None,
    progress: Progress = silent,
) -> TaggerConfig:
    """Train a tagger on tagged corpora or on projects' confirmed senses, and save it in `folder`.

    `training` is a method's name, or a `Training` with its options. `hold_out` leaves out the ten
    documents of SemCor that are kept for testing.
    """
    training = Training(training) if isinstance(training, str) else training
    check_folder(Path(folder))
    texts = read_texts(
        map(Path, corpora),
        parse=training.parses,
        untagged=training.method == "yarowsky",
        wanted=lambda name: not (hold_out and name in HELD_OUT),
        settings=settings,
        processes=processes,
        progress=progress,
        words=training.chosen_words,
    )
    trained = train_on(load_wordnet(progress), texts, training, progress)
    trained.save(Path(folder))
    return trained.config


def feature_table(model: PathName, words: Sequence[str] = ()) -> Table:
    """A tagger's features or rules, a word's together and the strongest first."""

    def word(row: FeatureRow) -> str:
        return row[0].partition("#")[0] if "#" in row[0] else row[0].partition(" ")[0]

    rows = analyser_for(Settings(os.fspath(model))).tagger.features()
    chosen = [row for row in rows if not words or word(row) in words]
    if not chosen:
        raise WorkbenchError(
            f"{model} has learned nothing about {', '.join(words) or 'any word'}. Try another word."
        )
    chosen.sort(key=lambda row: (word(row), -abs(row[2])))
    return Table("features", "", ("sense", "feature", "weight"), chosen, decimals=3)
