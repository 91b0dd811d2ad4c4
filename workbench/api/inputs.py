"""Documents from whatever a command is given: files, folders or projects."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from workbench.editing.project_suffix import is_project
from workbench.execution.batch import DocumentStream
from workbench.formats.files import STANDARD_INPUT, read_bytes
from workbench.formats.prose.plain_text import split_sentences
from workbench.formats.reading import files_in, read_file, read_files
from workbench.model.corpus import AnalysedDocument, Imported
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import Document, SentenceMode


@dataclass(frozen=True, slots=True)
class RunCallbacks:
    """How a batch run reports progress, notes and bad files to its caller."""

    preparing: Progress
    """Told of fetching and compiling."""
    progress: Progress
    tell: Callable[[str], object]
    left_out: Callable[[WorkbenchError], object]
    """Given what is wrong with a file in a folder. The rest go on."""


def warning_callbacks(progress: Progress = silent) -> RunCallbacks:
    """For a script, which gets notes and bad files as warnings."""

    def warn(note: object) -> None:
        warnings.warn(str(note), stacklevel=1)

    return RunCallbacks(progress, progress, warn, warn)


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file to read."""

    path: Path
    name: str
    size: int
    """0 where it is unknown, as for a pipe."""
    in_folder: bool


def sources_in(paths: Iterable[Path], tell: Callable[[str], object]) -> list[InputFile]:
    """A missing file is refused now, and not hours into the run."""

    def size(file: Path) -> int:
        if file == STANDARD_INPUT:
            return 0
        return file.stat().st_size if file.exists() else len(read_bytes(file))

    sources = []
    for path in paths:
        listing = files_in(path)
        if note := listing.note():
            tell(note)
        sources += [InputFile(file, name, size(file), file != path) for file, name in listing.files]
    return sources


def _in_project(path: Path) -> Iterator[tuple[Imported, float]] | None:
    """Its documents, each with its share of the sentences. None if it is no project."""
    if not is_project(path):
        return None
    from workbench.editing.snapshot import snapshot  # Slow, and a text needs none.

    def documents() -> Iterator[tuple[Imported, float]]:
        with snapshot(path) as project:
            for entry in project.documents:
                content = tuple(map(project.sentence, entry.sentences))
                decisions = dict(enumerate(map(project.decisions, entry.sentences)))
                document = Document(
                    entry.name, project.text(entry.id), content, entry.fields, entry.metadata
                )
                share = len(content) / max(project.sentence_count, 1)
                yield Imported(document, str(path.resolve()), decisions), share

    return documents()


def read_input(path: Path) -> Iterator[Imported]:
    found = _in_project(path)
    return (imported for imported, _ in found) if found else read_files([path])


def _in_file(source: InputFile) -> list[tuple[Imported, float]]:
    """Likewise, with shares of the text. Prose is not yet split into sentences."""
    imports = read_file(source.path, None, source.name)
    length = sum(len(imported.document.text) for imported in imports) or 1
    return [(imported, len(imported.document.text) / length) for imported in imports]


class InputReader:
    """Reads files as their documents are needed, and follows the results to show progress."""

    def __init__(
        self, sources: Sequence[InputFile], mode: SentenceMode, callbacks: RunCallbacks
    ) -> None:
        self._sources, self._mode, self._callbacks = sources, mode, callbacks
        self._places: deque[tuple[InputFile, float, float]] = deque()
        """Of each document on its way: its file, and its start and length in all the bytes."""

    def _read(self, source: InputFile) -> Iterator[tuple[DocumentStream, float]]:
        """The documents that have sentences, each with its share of the file."""
        for imported, share in _in_project(source.path) or _in_file(source):
            for note in imported.notes:
                self._callbacks.tell(note)
            read = imported.document
            sentences = iter(read.sentences or split_sentences(imported, self._mode))
            if first := next(sentences, None):
                every = chain([first], sentences)
                yield DocumentStream(read.name, read.text, every, read.fields, read.metadata), share

    def documents(
        self, wanted: Callable[[InputFile], bool] = lambda source: True
    ) -> Iterator[DocumentStream]:
        before = 0
        for source in self._sources:
            start, before = float(before), before + source.size
            try:
                for document, share in self._read(source) if wanted(source) else ():
                    self._places.append((source, start, share * source.size))
                    start += share * source.size
                    yield document
            except WorkbenchError as error:
                if not source.in_folder:
                    raise
                self._callbacks.left_out(error)

    def with_sources(
        self, documents: Iterable[AnalysedDocument]
    ) -> Iterator[tuple[InputFile, AnalysedDocument]]:
        """The results for `documents`, each with its file. Reading them reports progress."""
        total = sum(source.size for source in self._sources)

        def reported(
            document: AnalysedDocument, name: str, start: float, length: float
        ) -> AnalysedDocument:
            for analysed in document:
                end, whole = analysed.sentence.end, len(analysed.document_text)
                done = round(start + length * end / max(whole, 1))
                self._callbacks.progress(name, *((done, total) if length else (end, whole)))
                yield analysed

        for document in documents:
            source, start, length = self._places.popleft()
            yield source, reported(document, source.name, start, length)
