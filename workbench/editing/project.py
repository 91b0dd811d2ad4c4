"""An open project: its documents, the decisions on them, and the undo history."""

import getpass
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from workbench.editing.edits import AddDocuments, Change, Edit, sign
from workbench.formats.plain_text import from_text
from workbench.formats.reading import read_files
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision, Signed
from workbench.model.errors import WorkbenchError
from workbench.model.text import Sentence, SentenceMode
from workbench.storage.database import create_database
from workbench.storage.project_file import DocumentEntry, ProjectFile, StoredDocument

SUFFIX = ".wbp"


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def check_name(path: Path) -> None:
    if not is_project(path):
        raise WorkbenchError(f"A project's name ends in {SUFFIX}. Try {path.stem}{SUFFIX}.")


class Project:
    """A `.wbp` file. Every edit is on the disk by the time that `apply` returns."""

    def __init__(self, path: str | os.PathLike[str], annotator: str | None = None) -> None:
        """Open a project. New decisions carry `annotator`, by default the login name."""
        self._file = ProjectFile(Path(path))
        self.annotator = annotator or getpass.getuser()
        self.id = self._file.setting("id")
        self.listeners: list[Callable[[Change], None]] = []
        """Each is called after every edit, undo and redo."""
        self._undo: list[Edit] = []
        self._redo: list[Edit] = []
        self._entries: dict[int, DocumentEntry] = {}
        self._places: dict[int, tuple[int, int]] = {}
        self._index(())

    @classmethod
    def create(cls, path: str | os.PathLike[str], annotator: str | None = None) -> Self:
        create_database(Path(path))
        return cls(path, annotator)

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._file.path

    def save_as(self, path: str | os.PathLike[str]) -> None:
        """Copy the project to `path`, and carry on there with the same undo history."""
        path = Path(path)
        check_name(path)
        if path.exists() and self.path.exists() and path.samefile(self.path):
            return
        self._file.copy_to(path)
        before, self._file = self._file, ProjectFile(path)
        before.close()

    @property
    def documents(self) -> list[DocumentEntry]:
        return list(self._entries.values())

    def document(self, document: int) -> DocumentEntry:
        return self._entries[document]

    def text(self, document: int) -> str:
        return self._file.text(document)

    def __contains__(self, sentence: int) -> bool:
        return sentence in self._places

    def place(self, sentence: int) -> tuple[DocumentEntry, int]:
        """A sentence's document, and its index there."""
        document, index = self._places[sentence]
        return self._entries[document], index

    def sentence(self, sentence: int) -> Sentence:
        return self._file.sentence(sentence)

    def signed(self, sentence: int, annotator: str | None = None) -> tuple[Signed, ...]:
        """The latest decision on each subject, oldest first: anyone's, or one annotator's."""
        found = [s for s in self._file.decisions(sentence) if annotator in (None, s.annotator)]
        latest = {s.decision.subject: s for s in found}
        return tuple(s for s in found if latest[s.decision.subject] is s)

    def decisions(self, sentence: int) -> tuple[Decision, ...]:
        return tuple(s.decision for s in self.signed(sentence))

    def decision_counts(self) -> dict[int, tuple[int, int]]:
        """For each sentence that has decisions: how many, and on how many words' senses."""
        return self._file.decision_counts()

    def annotators(self) -> list[str]:
        return self._file.annotators()

    def recall(self, name: str) -> str:
        """What `remember` stored, or ""."""
        return self._file.setting(name)

    def remember(self, name: str, value: str) -> None:
        """Keep something that is no edit, such as the place to reopen at."""
        with self._file.transaction():
            self._file.set_setting(name, value)

    def add(self, imports: Iterable[Imported]) -> tuple[int, ...]:
        """Store documents, with their tags under the name of their file. Gives their ids."""
        stored = []
        for imported in imports:
            author = Path(imported.source).name or self.annotator
            tags = [(i, s) for i, found in imported.decisions.items() for s in sign(found, author)]
            stored.append(StoredDocument(imported.document, imported.source, tags))
        return self.apply(AddDocuments(stored)).documents if stored else ()

    def add_files(
        self, paths: Iterable[str | os.PathLike[str]], sentences: SentenceMode = "auto"
    ) -> tuple[int, ...]:
        """Store the documents of files and folders."""
        return self.add(read_files(map(Path, paths), sentences))

    def add_text(self, name: str, text: str, sentences: SentenceMode = "auto") -> int:
        return self.add([from_text(name, text, sentences)])[0]

    def apply(self, edit: Edit) -> Change:
        change = self._perform([edit], self._undo)
        self._redo.clear()
        return self._announce(change)

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1].label if self._redo else None

    def undo(self) -> Change | None:
        return self._announce(self._perform(self._undo, self._redo)) if self._undo else None

    def redo(self) -> Change | None:
        return self._announce(self._perform(self._redo, self._undo)) if self._redo else None

    def _perform(self, edits: list[Edit], inverses: list[Edit]) -> Change:
        """Apply the last of `edits`. If it cannot be written, both lists stay as they were."""
        with self._file.transaction():
            inverse, change = edits[-1].apply(self._file, self.annotator)
        edits.pop()
        inverses.append(inverse)
        return change

    def _announce(self, change: Change) -> Change:
        if change.documents:
            self._index(change.documents)
        for listener in self.listeners:
            listener(change)
        return change

    def _index(self, changed: Iterable[int]) -> None:
        for document in changed:
            if stale := self._entries.pop(document, None):
                for sentence in stale.sentences:
                    del self._places[sentence]
        known, self._entries = self._entries, {}
        for document in self._file.document_ids():
            entry = self._entries[document] = known.get(document) or self._file.entry(document)
            if document not in known:
                self._places.update((s, (document, i)) for i, s in enumerate(entry.sentences))
