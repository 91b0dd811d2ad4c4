"""Reading, correcting and exporting a project as plain functions, for scripts and notebooks."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from workbench.analysis.dependencies.constraints import tree_conflict
from workbench.analysis.jobs import EVERYTHING, Job, Settings, TreeSource, Wants
from workbench.api.exporting import Export, export_project
from workbench.api.notebook import shown
from workbench.api.parses import (
    ArcEnds,
    LinkEnds,
    check_decisions,
    parse_decisions,
    refuse_conflict,
)
from workbench.data.paths import PathName
from workbench.editing import choices
from workbench.editing.edits import Decide
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.analyses import analysis_inputs
from workbench.editing.suggestions.sentences import analysed_sentences, analysed_state
from workbench.execution.analysers import analyser_for
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.tags import canonical_key


def _check_ids(project: Project, ids: Iterable[int]) -> None:
    for id_ in ids:
        if id_ not in project:
            raise WorkbenchError(
                f"{project.path.name} has no sentence {id_}. Take an id from a document's "
                "`sentences`."
            )


def sentences(
    project: Project,
    ids: Iterable[int] | None = None,
    *,
    annotator: str | None = None,
    model: PathName = "fast",
    tree_from: TreeSource = "model",
    links: bool = True,
    jobs: int | None = None,
) -> Iterator[AnalysedSentence]:
    """A project's sentences, or those with these ids, in order and as the window shows them.

    They are as they were at the call, so a loop over them may edit the project.
    """
    only = None if ids is None else list(ids)
    _check_ids(project, only or ())
    settings = Settings(os.fspath(model), tree_from=tree_from, links=links)
    state = snapshot(project)
    found = analysed_sentences(state, EVERYTHING, settings, annotator, only, jobs)

    def shown_and_closed() -> Iterator[AnalysedSentence]:
        with state:
            yield from map(shown, found)

    return shown_and_closed()


def correct_parse(
    project: Project,
    sentence: int,
    *,
    accept: Iterable[LinkEnds] = (),
    reject: Iterable[LinkEnds] = (),
    pos: Mapping[int, str] | None = None,
    heads: Iterable[ArcEnds] = (),
    reject_heads: Iterable[ArcEnds] = (),
    model: PathName = "fast",
) -> AnalysedSentence:
    """Store decisions such as `parse` takes, as one undo step. Gives the sentence as it now is."""
    _check_ids(project, [sentence])
    made = parse_decisions(accept, reject, (pos or {}).items(), heads, reject_heads)
    check_decisions(made, project.sentence(sentence))
    subjects = {decision.subject for decision in made}
    whole = [*(d for d in project.decisions(sentence) if d.subject not in subjects), *made]
    refuse_conflict(whole, tree_conflict(whole, len(project.sentence(sentence).tokens)))
    wants = Wants(parse=True, layers=project.layers)
    job = Job((project.sentence(sentence),), {0: analysis_inputs(whole)}, wants)
    ((trial,),) = analyser_for(Settings(os.fspath(model))).analyse(job)
    refuse_conflict(whole, trial.parse.conflict if trial.parse else ())
    project.apply(Decide("correct parse", [(sentence, decision) for decision in made]))
    (found,) = sentences(project, [sentence], model=model)
    return found


def choose_sense(
    project: Project, sentence: int, token: int, *keys: str, model: PathName = "fast"
) -> AnalysedSentence:
    """Give the word at `token` one or more senses or groups, or with none take its tag back."""
    _check_ids(project, [sentence])
    state = analysed_state(project, sentence, Settings(os.fspath(model)))
    if (target := state.target_at(token)) is None:
        starts = ", ".join(str(target.tokens[0]) for target in state.targets) or "none"
        raise WorkbenchError(f"Token {token} takes no sense. These do: {starts}.")
    keys = tuple(map(canonical_key, keys))
    if wrong := [key for key in keys if key not in dict(target.senses + target.fine_senses)]:
        raise WorkbenchError(
            f"{wrong[0]} is no sense of the {target.pos} {target.lemma}. "
            "Take a key from the target's `senses`."
        )
    project.apply(choices.choose_senses(state, target, keys))
    (found,) = sentences(project, [sentence], model=model)
    return found


def export(
    project: Project,
    path: PathName,
    *,
    to: str | None = None,
    confirmed_only: bool | None = None,
    annotator: str | None = None,
    model: PathName = "fast",
    tree_from: TreeSource = "model",
    links: bool = True,
    jobs: int | None = None,
    picture: PictureOptions = DEFAULT,
    subcorpus: str | None = None,
) -> None:
    """Write a project in the format `to`, or in the one that the path's extension implies.

    Keys, Raganato and files named gold hold only people's tags. `confirmed_only=False` adds the
    model's to the first two.
    """
    request = Export(
        Path(path), to, confirmed_only, annotator, picture=picture, subcorpus=subcorpus
    )
    settings = Settings(os.fspath(model), tree_from=tree_from, links=links)
    if note := export_project(project, request, settings, jobs):
        warnings.warn(note, stacklevel=2)
