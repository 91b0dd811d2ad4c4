"""A project's sentences with their suggestions finished, and writing them out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from workbench.analysis.jobs import EVERYTHING, Settings, Wants
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.finishing import Finisher
from workbench.editing.suggestions.sense_adapter import SenseAdapter
from workbench.execution.batch import revised
from workbench.formats.writing import check_destination, format_for, is_confirmed_only, write
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Export:
    path: Path | None
    """None for standard output."""
    format_name: str | None = None
    """None where the path's extension says it."""
    confirmed_only: bool | None = None
    """None leaves suggestions out only where they would pass for people's tags."""
    annotator: str | None = None
    """Whose decisions count. By default, those in force."""
    sentences: Sequence[int] | None = None
    """The ids of those to write, if not all."""
    on_show: tuple[int, int] | None = None
    """The window's sentence and linkage. Diagrams follow it, as does that sentence alone."""

    @property
    def leaves_out_suggestions(self) -> bool:
        chosen = format_for(self.format_name, self.path)
        return is_confirmed_only(chosen, self.path, self.confirmed_only)

    @property
    def linkages(self) -> dict[int, int]:
        """By sentence, the index of the linkage to write in place of the best."""
        if self.on_show is None:
            return {}
        chosen, alone = format_for(self.format_name, self.path), [self.on_show[0]]
        follows = chosen.is_diagram or list(self.sentences or ()) == alone
        return dict([self.on_show]) if follows else {}


def analysed_sentences(
    project: Project,
    wants: Wants = EVERYTHING,
    settings: Settings | None = None,
    annotator: str | None = None,
    only: Sequence[int] | None = None,
    processes: int | None = 1,
    progress: Progress = silent,
    linkages: Mapping[int, int] | None = None,
) -> Iterator[AnalysedSentence]:
    """The sentences in order, as the window shows them. Missing analysis is done first.

    They are read as they are asked for, so give a `snapshot` of a project that may be edited.
    """
    settings = settings or Settings()
    sentences = _sentences(
        project, wants, settings, annotator, only, processes, progress, linkages or {}
    )
    return revised(sentences, settings)


def _sentences(
    project: Project,
    wants: Wants,
    settings: Settings,
    annotator: str | None,
    only: Sequence[int] | None,
    processes: int | None,
    progress: Progress,
    linkages: Mapping[int, int],
) -> Iterator[AnalysedSentence]:
    wanted = project if only is None else set(only)
    ids = [s for document in project.documents for s in document.sentences if s in wanted]
    written = (d for d in project.documents if any(s in wanted for s in d.sentences))
    shared = frozenset(field for document in written for field in document.fields)
    text_of = lru_cache(1)(project.text)
    with closing(Finisher(project, wants.parse, settings, annotator)) as finisher:
        finisher.finish(ids, processes, progress)
        memory = SenseAdapter(project, finisher.suggestions)
        for done, id_ in enumerate(ids, 1):
            document, index = project.place(id_)
            suggested = finisher.analysis(id_, linkages.get(id_, 0))
            analysis = memory.settle(suggested, finisher.decisions(id_), document.id)
            yield AnalysedSentence(
                document.name,
                index + 1,
                project.sentence(id_),
                analysis,
                finisher.signed.get(id_, ()),
                memory.offered(analysis),
                document.fields,
                shared,
                text_of(document.id),
                in_project=True,
            )
            progress("Writing", done, len(ids))


def check_export(project: Project, export: Export) -> None:
    """Refuse now what could only fail later."""
    chosen = format_for(export.format_name, export.path)
    check_destination(export.path, project.own_files, chosen, export.leaves_out_suggestions)
    if export.annotator is not None and export.annotator not in project.annotators():
        names = ", ".join(project.annotators()) or "nobody"
        raise WorkbenchError(
            f"{export.annotator} made no decisions in {project.path.name}. These did: {names}."
        )


def export_project(
    source: Project | Path,
    export: Export,
    settings: Settings | None = None,
    processes: int | None = 1,
    progress: Progress = silent,
) -> str:
    """Finish the analysis that the format needs, and write it. Gives a warning, if there is one.

    What is written is the project as it was at the call, whatever is edited meanwhile.
    """
    with snapshot(source) as project:
        return _export(project, export, settings, processes, progress)


def _export(
    project: Project,
    export: Export,
    settings: Settings | None,
    processes: int | None,
    progress: Progress,
) -> str:
    check_export(project, export)
    chosen = format_for(export.format_name, export.path)
    sentences = analysed_sentences(
        project,
        chosen.wants,
        settings,
        export.annotator,
        export.sentences,
        processes,
        progress,
        export.linkages,
    )
    skipped: list[str] = []

    def watched(analysed: AnalysedSentence) -> AnalysedSentence:
        if analysed.analysis.failure:
            skipped.append(f"{analysed.document}, sentence {analysed.number}")
        return analysed

    write(chosen, map(watched, sentences), export.path, export.leaves_out_suggestions)
    told = f"Analysis failed on {len(skipped)} of the sentences, which have only your own tags"
    return f"{told}. The first is {skipped[0]}." if skipped else ""


def export_file(project_path: Path, export: Export, settings: Settings, progress: Progress) -> str:
    """`export_project` as a task."""
    return export_project(project_path, export, settings, progress=progress)
