"""Documents from whatever a command is given: files, folders or projects."""

from collections.abc import Callable, Iterator
from pathlib import Path

from workbench.editing.project import Project, is_project
from workbench.formats.reading import read_files
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, SentenceMode


def read_input(
    path: Path,
    sentences: SentenceMode = "auto",
    report: Callable[[WorkbenchError], object] | None = None,
) -> Iterator[Imported]:
    if not is_project(path):
        yield from read_files([path], sentences, report)
        return
    with Project(path) as project:
        for entry in project.documents:
            content = tuple(map(project.sentence, entry.sentences))
            decisions = dict(enumerate(map(project.decisions, entry.sentences)))
            document = Document(entry.name, project.text(entry.id), content, entry.fields)
            yield Imported(document, str(path.resolve()), decisions)
