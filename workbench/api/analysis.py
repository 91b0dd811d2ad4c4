"""The main job as plain functions, for scripts and notebooks."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from workbench.analysis.jobs import EVERYTHING, Ranker, Settings, TreeSource, Wants
from workbench.api.inputs import warning_callbacks
from workbench.api.notebook import NotebookSentences, shown
from workbench.api.parses import ArcEnds, LinkEnds, parse_decisions
from workbench.api.runs import Run, destination_for, sentences_of, write_run
from workbench.api.settings import settings_for
from workbench.data.paths import PathName, PathNames, paths_of
from workbench.formats import writing
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import SentenceMode


def _of_text(run: Run) -> list[AnalysedSentence]:
    if not isinstance(run.inputs, str):
        raise WorkbenchError(f"{run.inputs!r} is no text. For files, use `analyse_files`.")
    # An empty text needs no warning, as the list shows it.
    quiet = replace(warning_callbacks(), tell=lambda note: None)
    return NotebookSentences(map(shown, sentences_of(run, quiet)))


def analyse(
    text: str,
    *,
    model: PathName = "fast",
    inventory: PathName | None = None,
    add_senses: PathNames = (),
    sense_map: PathName | None = None,
    tree_from: TreeSource = "model",
    links: bool = True,
    sentences: SentenceMode = "auto",
    learn_from: PathName | None = None,
    jobs: int | None = None,
) -> list[AnalysedSentence]:
    """Each sentence of `text` with its parse, tree, local contexts and senses.

    A long text gets every free core, unless `jobs` says how many processes to use.
    """
    settings = settings_for(model, tree_from, links, inventory, add_senses, sense_map, learn_from)
    return _of_text(Run(text, EVERYTHING, settings, sentences, jobs, learn_from=learn_from))


def parse(
    text: str,
    *,
    accept: Iterable[LinkEnds] = (),
    reject: Iterable[LinkEnds] = (),
    pos: Mapping[int, str] | None = None,
    heads: Iterable[ArcEnds] = (),
    reject_heads: Iterable[ArcEnds] = (),
    top: int = 1,
    ranker: Ranker = "learned",
    model: PathName = "fast",
    tree_from: TreeSource = "model",
    links: bool = True,
    sentences: SentenceMode = "auto",
    jobs: int | None = None,
) -> list[AnalysedSentence]:
    """The `top` best linkages of each sentence, with their trees.

    Links are two token numbers and perhaps a label, as `(2, 5, "MV")`. Heads are a token, its head
    and perhaps a relation, as `(7, 2, "obl")`. They and `pos` need a text of one sentence.
    """
    decisions = parse_decisions(accept, reject, (pos or {}).items(), heads, reject_heads)
    wants = Wants(parse=True, tree=True, phrases=True, linkages=range(max(top, 1)))
    settings = Settings(os.fspath(model), ranker, tree_from=tree_from, links=links)
    return _of_text(Run(text, wants, settings, sentences, jobs, decisions=decisions))


def analyse_files(
    inputs: PathNames,
    *,
    model: PathName = "fast",
    inventory: PathName | None = None,
    add_senses: PathNames = (),
    sense_map: PathName | None = None,
    tree_from: TreeSource = "model",
    links: bool = True,
    sentences: SentenceMode = "auto",
    learn_from: PathName | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Iterator[AnalysedSentence]:
    """As `analyse`, for files and folders of any size: each sentence comes when it is ready.

    A bad file in a folder gives a warning.
    """
    settings = settings_for(
        model, tree_from, links, inventory, add_senses, sense_map, learn_from, progress
    )
    run = Run(paths_of(inputs), EVERYTHING, settings, sentences, jobs, scheduler, learn_from)
    return map(shown, sentences_of(run, warning_callbacks(progress)))


def tag(
    inputs: PathNames,
    output: PathName,
    *,
    to: str | None = None,
    model: PathName = "fast",
    inventory: PathName | None = None,
    add_senses: PathNames = (),
    sense_map: PathName | None = None,
    tree_from: TreeSource = "model",
    links: bool = True,
    sentences: SentenceMode = "auto",
    learn_from: PathName | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> None:
    """What `workbench tag` does: it computes only what the format shows, and it resumes."""
    target = destination_for(to, output)
    settings = settings_for(
        model, tree_from, links, inventory, add_senses, sense_map, learn_from, progress
    )
    run = Run(
        paths_of(inputs), target.format.wants, settings, sentences, jobs, scheduler, learn_from
    )
    write_run(run, target, warning_callbacks(progress))


def write(
    sentences: Iterable[AnalysedSentence],
    path: PathName,
    *,
    to: str | None = None,
    confirmed_only: bool | None = None,
    picture: PictureOptions = DEFAULT,
) -> None:
    """Write sentences in the format `to`, or in the one that the path's extension implies.

    For a project's sentences, `confirmed_only` has the default that it has in `export`.
    """
    chosen = writing.with_picture(writing.format_for(to, Path(path)), picture)
    rest = iter(sentences)
    first = list(islice(rest, 1))
    if first and first[0].in_project:
        confirmed_only = writing.is_confirmed_only(chosen, Path(path), confirmed_only)
    writing.check_destination(Path(path), [], chosen, bool(confirmed_only))
    writing.write(chosen, chain(first, rest), Path(path), bool(confirmed_only))
