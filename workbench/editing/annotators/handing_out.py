"""Writing a blind copy of a project for a second annotator."""

import uuid
from contextlib import closing
from pathlib import Path

from workbench.data.files import written_whole
from workbench.editing.annotators.sampling import EVERYTHING, Assignment
from workbench.editing.contents import LEFT_OUT, SAMPLING
from workbench.editing.documents.edits import RemoveDocuments
from workbench.editing.edits import sign
from workbench.editing.project import Project, check_name
from workbench.editing.snapshot import snapshot
from workbench.editing.suggestions.sense_adapter import HIDDEN
from workbench.formats.writing import check_destination
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.storage.blinding import make_blind
from workbench.storage.project_file import ProjectFile


def hand_out(
    project: Project,
    path: Path,
    colleague: str,
    hide_suggestions: bool = False,
    assignment: Assignment = EVERYTHING,
) -> None:
    """Write a copy with the texts and the project's own senses, and with no trace of any tag.

    A sampled sentence comes with its document, whose other sentences are marked as left out.
    """
    check_name(path)
    check_destination(path, project.own_files)
    if not (colleague := colleague.strip()) or colleague == project.annotator:
        raise WorkbenchError("The copy needs your colleague's name, which must differ from yours.")
    given = assignment.sentences(project.documents)
    documents = [d for d in project.documents if not given.isdisjoint(d.sentences)]
    kept = {document.id for document in documents}
    unwanted = [d.id for d in project.documents if d.id not in kept and assignment != EVERYTHING]
    sentences = [sentence for document in documents for sentence in document.sentences]
    settings = {"id": uuid.uuid4().hex, "annotator": colleague, HIDDEN: "yes" * hide_suggestions}
    if len(given) < len(sentences):
        settings["place"] = f"{next(s for s in sentences if s in given)} 0 0"
    with written_whole(path) as draft:
        project.file.copy_to(draft)
        with closing(ProjectFile(draft)) as copy:
            with copy.transaction():
                RemoveDocuments(unwanted).apply(copy, colleague)
            make_blind(copy, settings)
            (mark,) = sign([LEFT_OUT], SAMPLING)
            with copy.transaction():
                copy.decisions.put((s, mark) for s in sentences if s not in given)


def hand_out_file(
    ours: Path,
    annotator: str,
    path: Path,
    colleague: str,
    hide: bool,
    assignment: Assignment,
    progress: Progress,
) -> None:
    """`hand_out` as a task."""
    with snapshot(ours, annotator) as project:
        hand_out(project, path, colleague, hide, assignment)
