"""Writing a project out, once its missing analysis is done."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.sentences import analysed_sentences
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.writing import (
    check_destination,
    check_without_links,
    format_for,
    is_confirmed_only,
    with_picture,
    write,
)
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Export:
    """The options of one export: its file, its format, and what goes in it."""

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
    picture: PictureOptions = DEFAULT
    subcorpus: str | None = None
    """A saved one or a filter, in place of `sentences`."""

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


def check_export(project: Project, export: Export) -> None:
    """Refuse now what could only fail later."""
    chosen = with_picture(format_for(export.format_name, export.path), export.picture)
    if project.layers == "trees":
        check_without_links(chosen)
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
    chosen = with_picture(format_for(export.format_name, export.path), export.picture)
    if settings and not settings.links:
        check_without_links(chosen)
    only = export.sentences
    if export.subcorpus is not None:
        from workbench.search.subcorpora import subcorpus_named

        if not (only := list(subcorpus_named(project, export.subcorpus).ids)):
            raise WorkbenchError(f"No sentence is in {export.subcorpus}, so nothing was written.")
    sentences = analysed_sentences(
        project,
        chosen.wants,
        settings,
        export.annotator,
        only,
        processes,
        progress,
        export.linkages,
        chosen.confirmed_needs if export.leaves_out_suggestions else "all",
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
    """`export_project` as a task, which also gives what a format had to leave out."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as caught:
        note = export_project(project_path, export, settings, progress=progress)
    said = (str(each.message) for each in caught if each.category is UserWarning)
    return " ".join([*said, note]).strip()
