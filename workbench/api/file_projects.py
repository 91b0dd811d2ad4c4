"""Reading files and folders into a passing project, so that they can be searched as one."""

import tempfile
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from workbench.api.inputs import InputFile, RunCallbacks, sources_in
from workbench.data.digests import digest
from workbench.editing.documents.importing import PreparedDocument, prepare_document
from workbench.editing.project import Project
from workbench.editing.project_suffix import SUFFIX
from workbench.execution.parallel.cores import default_processes
from workbench.execution.processes import Died, Failed, WorkerProcess
from workbench.formats.files import STANDARD_INPUT
from workbench.formats.reading import read_file
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import SentenceMode

_WORTH_PROCESSES = 2_000_000
"""Bytes. Fewer are read before other processes would have started."""
_AN_EDIT = 2_000
"""Sentences. Each edit waits for the disk, so small files share one."""

_Read = list[PreparedDocument] | Failed | Died


def _read(source: InputFile, sentences: SentenceMode, progress: Progress = silent) -> _Read:
    try:
        return list(map(prepare_document, read_file(source.path, sentences, source.name)))
    except WorkbenchError as error:
        return Failed(str(error))


def _read_all(
    sources: Sequence[InputFile], sentences: SentenceMode, jobs: int | None
) -> Iterator[_Read]:
    """In order. Splitting a large text into sentences takes longer than analysing a word's uses."""
    large = sum(source.size for source in sources) > _WORTH_PROCESSES
    piped = any(source.path == STANDARD_INPUT for source in sources)
    count = min(jobs or default_processes(), len(sources)) if large and not piped else 1
    if count < 2:
        yield from (_read(source, sentences) for source in sources)
        return
    with ExitStack() as stack:
        busy: deque[WorkerProcess] = deque()
        for source in sources:
            results = []
            if len(busy) < count:
                stack.callback((worker := WorkerProcess()).stop)
            else:
                results.append((worker := busy.popleft()).receive())
            worker.submit(_read, (source, sentences))
            busy.append(worker)
            yield from results
        yield from (worker.receive() for worker in busy)


@contextmanager
def project_of_files(
    paths: Sequence[Path], sentences: SentenceMode, jobs: int | None, callbacks: RunCallbacks
) -> Iterator[Project]:
    sources = sources_in(paths, callbacks.tell)
    with (
        tempfile.TemporaryDirectory() as folder,
        Project.create(Path(folder, f"files{SUFFIX}")) as project,
    ):
        # It names the result store, so another search of the same files finds their analysis.
        project.id = digest([str(path.resolve()) for path in paths]).hex()
        rows, results = [], zip(sources, _read_all(sources, sentences, jobs), strict=True)
        for done, (source, result) in enumerate(results, 1):
            if isinstance(result, Died):
                raise WorkbenchError(f"Reading {source.name} was stopped. Free some memory.")
            if isinstance(result, Failed):
                if not source.in_folder:
                    raise WorkbenchError(result.cause)
                callbacks.left_out(WorkbenchError(result.cause))
                continue
            for document in result:
                rows.append(document.rows)
                for note in document.notes:
                    callbacks.tell(note)
            if sum(len(each.sentences) for each in rows) > _AN_EDIT:
                project.store(rows)
                rows = []
            callbacks.progress("Reading", done, len(sources))
        project.store(rows)
        yield project
