"""The main job as plain functions, for scripts and notebooks."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from workbench.analysis.jobs import EVERYTHING, Ranker, Settings, Wants
from workbench.editing.inputs import Listener
from workbench.editing.notebook import ShownSentence, ShownSentences, shown
from workbench.editing.runs import Run, destination_for, sentences_of, write_run
from workbench.editing.suggesting.parses import LinkEnds, parse_decisions
from workbench.formats import writing
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import SentenceMode

PathName = str | os.PathLike[str]


def _listener(progress: Progress = silent) -> Listener:
    def warn(note: object) -> None:
        warnings.warn(str(note), stacklevel=1)

    return Listener(progress, progress, warn, warn)


def _of_text(run: Run) -> ShownSentences:
    if not isinstance(run.inputs, str):
        raise WorkbenchError(f"{run.inputs!r} is no text. For files, use `analyse_files`.")
    quiet = replace(_listener(), tell=lambda note: None)  # That a text is empty, the list says.
    return ShownSentences(map(shown, sentences_of(run, quiet)))


def _paths(inputs: PathName | Iterable[PathName]) -> list[Path]:
    return [Path(inputs)] if isinstance(inputs, str | os.PathLike) else list(map(Path, inputs))


def _project(path: PathName | None) -> Path | None:
    return None if path is None else Path(path)


def analyse(
    text: str,
    *,
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    learn_from: PathName | None = None,
) -> ShownSentences:
    """Each sentence of `text` with its parse, tree, local contexts and senses."""
    settings = Settings(os.fspath(model))
    return _of_text(Run(text, EVERYTHING, settings, sentences, learn_from=_project(learn_from)))


def parse(
    text: str,
    *,
    accept: Iterable[LinkEnds] = (),
    reject: Iterable[LinkEnds] = (),
    pos: Mapping[int, str] | None = None,
    top: int = 1,
    ranker: Ranker = "learned",
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
) -> ShownSentences:
    """The `top` best linkages of each sentence, with their trees.

    Links are two token numbers and perhaps a label, as `(2, 5, "MV")`. They and `pos` need a text
    of one sentence.
    """
    decisions = parse_decisions(accept, reject, (pos or {}).items())
    wants = Wants(parse=True, tree=True, phrases=True, linkages=range(max(top, 1)))
    settings = Settings(os.fspath(model), ranker)
    return _of_text(Run(text, wants, settings, sentences, decisions=decisions))


def analyse_files(
    inputs: PathName | Iterable[PathName],
    *,
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    learn_from: PathName | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Iterator[ShownSentence]:
    """As `analyse`, for files and folders of any size: each sentence comes when it is ready.

    A bad file in a folder gives a warning. `jobs=None` gives a long run every core.
    """
    settings = Settings(os.fspath(model))
    run = Run(
        _paths(inputs), EVERYTHING, settings, sentences, jobs, scheduler, _project(learn_from)
    )
    return map(shown, sentences_of(run, _listener(progress)))


def tag(
    inputs: PathName | Iterable[PathName],
    output: PathName,
    *,
    to: str | None = None,
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    learn_from: PathName | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> None:
    """What `workbench tag` does: it computes only what the format shows, and it resumes."""
    destination, settings = destination_for(to, output), Settings(os.fspath(model))
    wants = destination.format.wants
    run = Run(_paths(inputs), wants, settings, sentences, jobs, scheduler, _project(learn_from))
    write_run(run, destination, _listener(progress))


def write(sentences: Iterable[AnalysedSentence], path: PathName, *, to: str | None = None) -> None:
    """Write sentences in the format `to`, or in the one that the path's extension implies."""
    chosen = writing.format_for(to, Path(path))
    writing.check_destination(Path(path), [], chosen)
    writing.write(chosen, sentences, Path(path))
