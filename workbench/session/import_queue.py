"""Reading files and pasted text for a window, in another process unless that would be slower."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from workbench.editing.documents.importing import (
    PreparedDocument,
    noting_foreign_tags,
    prepare_document,
)
from workbench.execution.background_tasks import BackgroundTask, TaskQueue
from workbench.formats.prose.plain_text import from_text
from workbench.formats.reading import files_in, read_file
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import SentenceMode
from workbench.storage.packed_rows import ROWS_A_STEP, PackedRows

_AT_ONCE = 40_000
"""Bytes of plain text that are read on the spot, in about 40 ms."""
_TOGETHER = 100_000
"""Bytes of small files that make one edit, as each edit waits for the disk."""
_MOST_NAMED = 8
"""Files that are left out for one reason, and that a banner has room to name."""

_Source = tuple[Path | str, str]
"""A file or a text, and the name for its document."""


@dataclass(frozen=True, slots=True)
class ImportResult:
    """The documents that were read from some sources, with errors and notes for the user."""

    documents: list[PreparedDocument] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def _packed(document: PreparedDocument) -> PreparedDocument:
    if len((rows := document.rows).sentences) <= ROWS_A_STEP:
        return document
    return replace(document, rows=replace(rows, sentences=PackedRows(rows.sentences)))


def read(sources: Sequence[_Source], sentences: SentenceMode, progress: Progress) -> ImportResult:
    """A bad source is reported, and the rest go on."""
    result = ImportResult()
    for source, name in sources:
        progress(f"Reading {name}", 0, 0)
        try:
            if isinstance(source, Path):
                found = noting_foreign_tags(read_file(source, sentences, name))
            else:
                found = [from_text(name, source, sentences)]
            result.documents.extend(map(_packed, map(prepare_document, found)))
        except WorkbenchError as error:
            result.errors.append(str(error))
    return result


def _size(source: Path | str) -> int:
    with suppress(OSError):  # Reading it will tell why.
        return source.stat().st_size if isinstance(source, Path) else len(source)
    return 0


class ImportQueue:
    """Reads files and texts in the background. `poll` gives the results in the order asked for."""

    def __init__(self) -> None:
        self.tasks = TaskQueue()
        self.storing: Iterator[None] | None = None
        """The steps that are left of writing the latest result into the project."""
        self._topics = map(str, count())
        self._ready: deque[ImportResult] = deque()
        self._notes: list[str] = []
        """Of what folders leave out. They come last, so that no other note takes their place."""

    @property
    def busy(self) -> bool:
        return self.tasks.busy or bool(self._ready or self.storing)

    def add_files(self, paths: Sequence[Path], sentences: SentenceMode = "auto") -> None:
        """Files and folders. A bad file is reported, and the rest go on."""
        sources: list[_Source] = []
        notes: list[str] = []
        for path in paths:
            try:
                listing = files_in(path)
                sources += listing.files
                notes += filter(None, [listing.note(_MOST_NAMED)])
            except WorkbenchError as error:
                self._fail(str(error))
        self._add(sources, sentences)
        self._notes += notes

    def add_text(self, name: str, text: str, sentences: SentenceMode = "auto") -> None:
        self._add([(text, name)], sentences)

    def _add(self, sources: Sequence[_Source], sentences: SentenceMode) -> None:
        sizes = [_size(source) for source, _ in sources]
        plain = all(isinstance(s, str) or (s.suffix == ".txt" and s.is_file()) for s, _ in sources)
        if plain and sum(sizes) <= _AT_ONCE and not self.tasks.busy:
            self._ready.append(read(sources, sentences, silent))
            return
        first = size = 0
        for last, its_size in enumerate(sizes, 1):
            if (size := size + its_size) >= _TOGETHER or last == len(sources):
                arguments = sources[first:last], sentences
                task = BackgroundTask(read, arguments, self._ready.append, self._fail)
                self.tasks.ask(next(self._topics), task)
                first, size = last, 0

    def _fail(self, cause: str) -> None:
        self._ready.append(ImportResult(errors=[cause]))

    def poll(self) -> ImportResult | None:
        """A result is received in one call and given in the next, to keep each short."""
        if self._ready:
            result = self._ready.popleft()
            if not self._ready and not self.tasks.busy:
                result.notes.extend(self._notes)
                self._notes.clear()
            return result
        self.tasks.poll()
        if not self.tasks.busy:
            self.tasks.stop()  # To give its memory back.
        return None

    def stop(self) -> None:
        self.tasks.stop()
        self.storing = None
        self._ready.clear()
        self._notes.clear()
