"""A project's sentences with their suggestions finished, and writing them out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from workbench.analysis.jobs import EVERYTHING, Job, Settings, Wants
from workbench.editing.batch import analyser_for, run_jobs
from workbench.editing.project import Project
from workbench.editing.suggestions import Suggestions
from workbench.formats.writing import check_destination, format_for, write
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import Decision
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.tagging import with_senses
from workbench.storage.suggestion_cache import pack


@dataclass(frozen=True, slots=True)
class Export:
    path: Path | None
    """None for standard output."""
    format_name: str | None = None
    """None where the path's extension says it."""
    confirmed_only: bool = False
    annotator: str | None = None
    """Whose decisions count. By default everyone's, and the latest where they differ."""
    documents: Sequence[int] | None = None


def analysed_sentences(
    project: Project,
    wants: Wants = EVERYTHING,
    settings: Settings | None = None,
    annotator: str | None = None,
    documents: Sequence[int] | None = None,
    processes: int | None = 1,
    progress: Progress = silent,
) -> Iterator[AnalysedSentence]:
    """The sentences in order. Those that the cache lacks are analysed as far as `wants`."""
    settings = settings or Settings()
    suggestions = Suggestions(project, settings)
    cache = suggestions.cache
    chosen = [d for d in project.documents if documents is None or d.id in documents]
    ids = [sentence for document in chosen for sentence in document.sentences]
    # Read once, so that what is written belongs together even if the user carries on.
    decided = project.decision_counts()
    signed = {id_: project.signed(id_, annotator) for id_ in ids if id_ in decided}

    def decisions(id_: int) -> tuple[Decision, ...]:
        return tuple(s.decision for s in signed.get(id_, ()))

    inputs = {id_: suggestions.inputs(id_, decisions(id_)) for id_ in ids}
    missing = dict.fromkeys(id_ for id_ in ids if cache.summary(inputs[id_]) is None)

    def job(sentences: Iterator[int]) -> tuple[None, Job]:
        return None, suggestions.job({id_: decisions(id_) for id_ in sentences}, wants)

    work = (job(sentences) for _, sentences in groupby(missing, suggestions.neighbours))
    fresh = (a for _, found in run_jobs(work, settings, processes, progress) for (a,) in found)
    try:
        for done, id_ in enumerate(ids, 1):
            analysis = next(fresh) if id_ in missing else cache.analysis(inputs[id_])
            if analysis is None:  # The cache proved damaged on the way.
                analysis = analyser_for(settings).analyse(job(iter([id_]))[1])[0][0]
            if id_ in missing and wants == EVERYTHING:
                cache.store([(inputs[id_], pack(analysis, decisions(id_)))])
            document, index = project.place(id_)
            settled = with_senses(analysis, decisions(id_))
            yield AnalysedSentence(
                document.name, index + 1, project.sentence(id_), settled, signed.get(id_, ())
            )
            progress(project.path.name, done, len(ids))
    finally:
        cache.close()


def check_export(project: Project, export: Export) -> None:
    """Refuse now what could only fail later."""
    format_for(export.format_name, export.path)
    sources = [Path(document.source) for document in project.documents if document.source]
    check_destination(export.path, [project.path, *sources])
    if export.annotator is not None and export.annotator not in project.annotators():
        names = ", ".join(project.annotators()) or "nobody"
        raise WorkbenchError(
            f"{export.annotator} made no decisions in {project.path.name}. These did: {names}."
        )


def export_project(
    project: Project,
    export: Export,
    settings: Settings | None = None,
    processes: int | None = 1,
    progress: Progress = silent,
) -> None:
    """Finish the analysis that the format needs, and write it."""
    check_export(project, export)
    chosen = format_for(export.format_name, export.path)
    # Once a parse is needed the rest costs little, and a whole analysis can be cached.
    wants = EVERYTHING if chosen.wants.parse else replace(chosen.wants, senses=True)
    sentences = analysed_sentences(
        project, wants, settings, export.annotator, export.documents, processes, progress
    )
    write(chosen, sentences, export.path, export.confirmed_only)


def export_file(project_path: Path, export: Export, settings: Settings) -> Path:
    """`export_project` for a process of its own. Gives the path written."""
    with Project(project_path) as project:
        export_project(project, export, settings)
    assert export.path
    return export.path
