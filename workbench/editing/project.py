"""An open project: editing it, with an undo history, while other windows may do the same."""

import getpass
import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Self
from warnings import warn

from workbench.editing.contents import ProjectReader
from workbench.editing.documents.edits import AddDocuments
from workbench.editing.documents.importing import prepare_document
from workbench.editing.edits import Edit, combined, steps_of
from workbench.editing.project_suffix import SUFFIX, is_project
from workbench.lazy_imports import lazy_imports
from workbench.model.corpus import Imported
from workbench.model.errors import WorkbenchError
from workbench.model.steps import finished
from workbench.model.text import DocumentEntry, SentenceMode
from workbench.storage.database import create_database
from workbench.storage.decisions import Placed
from workbench.storage.document_rows import DocumentRows
from workbench.storage.project_file import Change, ProjectFile

with lazy_imports():
    from workbench.formats.prose.plain_text import from_text
    from workbench.formats.reading import read_files

_Step = tuple[Edit, Change]
"""An edit in the undo history, and what it touches."""


def check_name(path: Path) -> None:
    if not is_project(path):
        raise WorkbenchError(f"A project's name ends in {SUFFIX}. Try {path.stem}{SUFFIX}.")


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return "annotator"


class Project(ProjectReader):
    """A `.wbp` file. Every edit is on the disk by the time that `apply` returns."""

    def __init__(
        self, path: str | os.PathLike[str] | ProjectFile, annotator: str | None = None
    ) -> None:
        """Open a project. New decisions carry `annotator`, by default the name that
        `remember("annotator", ...)` gave the project, or else the login name."""
        file = path if isinstance(path, ProjectFile) else ProjectFile(Path(path))
        self._seen = file.last_change()  # First, so that no other window's edit is missed.
        self._seen_entry = file.log_entry(self._seen)
        super().__init__(file)
        self.overwritten = False
        """Set on finding that another copy was written into the file, for the caller to reset."""
        self.annotator = annotator or self.recall("annotator") or _login_name()
        self.id = self.file.setting("id")
        self.listeners: list[Callable[[Change], None]] = []
        """Each is called after every edit, undo and redo."""
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []

    @classmethod
    def create(cls, path: str | os.PathLike[str], annotator: str | None = None) -> Self:
        create_database(Path(path))
        return cls(path, annotator)

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def save_as(self, path: str | os.PathLike[str]) -> None:
        """Copy the project to `path`, and carry on there with the same undo history."""
        path = Path(path)
        check_name(path)
        if not self.file.displaced and path.exists() and path.samefile(self.path):
            return
        self.file.copy_to(path)
        before, self.file = self.file, ProjectFile(path)
        before.close()

    @property
    def displaced(self) -> bool:
        """Whether the file was moved, deleted or replaced while it was open."""
        return self.file.displaced

    def last_change(self) -> int:
        """The number of the latest edit in the project's log, by whichever window."""
        return self.file.last_change()

    def changes_after(self, number: int) -> dict[int, Change]:
        return self.file.changes_after(number)

    def lapsed_decisions(self) -> list[Placed]:
        """Those that no longer apply, since their text was corrected."""
        return self.file.decisions.lapsed()

    def remember(self, name: str, value: str) -> None:
        """Keep something that is no edit, such as the place to reopen at."""
        with self.file.transaction():
            self.file.set_setting(name, value)

    def add(self, imports: Iterable[Imported], annotator: str | None = None) -> tuple[int, ...]:
        """Store documents, and give their ids.

        A tag that names no annotator gets `annotator`, or else the name of its file.
        """
        return self.store([prepare_document(imported, annotator).rows for imported in imports])

    def store(self, documents: Sequence[DocumentRows]) -> tuple[int, ...]:
        return self.apply(AddDocuments(documents)).documents if documents else ()

    def add_files(
        self,
        paths: Iterable[str | os.PathLike[str]],
        sentences: SentenceMode = "auto",
        annotator: str | None = None,
    ) -> tuple[int, ...]:
        """Store the documents of files and folders, or update those it has. Gives their ids.

        A bad file in a folder gives a warning.
        """
        from workbench.editing.documents.reimporting import import_documents  # It imports this.

        found = read_files(map(Path, paths), sentences, lambda e: warn(str(e), stacklevel=1))
        return import_documents(self, [prepare_document(each, annotator) for each in found]).ids

    def add_text(self, name: str, text: str, sentences: SentenceMode = "auto") -> int:
        return self.add([from_text(name, text, sentences)])[0]

    def apply(self, edit: Edit) -> Change:
        self._before_edit(edit)
        return self._perform([(edit, Change())], self._undo)

    def _before_edit(self, edit: Edit) -> None:
        """For a subclass."""

    def applying(self, edit: Edit, seen: int) -> Generator[None, None, Change | None]:
        """`apply` in steps, for a window. Until the last, the project reads as it was.

        Any other write meanwhile goes first. Then nothing is written and the result is None, as it
        is if the `last_change` is no longer `seen`, that from which the edit was worked out.
        """
        while self.file.give_way:  # Two of these take turns.
            yield
        if self.last_change() != seen:
            return None
        self._before_edit(edit)
        with ExitStack() as stack:
            second = stack.enter_context(closing((first := self.file).second_writer()))
            steps = self._performing(second, [(edit, Change())], self._undo)
            stack.enter_context(closing(steps))
            stack.callback(setattr, first, "give_way", None)
            while True:
                try:
                    next(steps)
                except StopIteration as end:
                    change: Change = end.value
                    return change
                first.give_way = ours = stack.close
                yield
                if first.give_way is not ours or first.displaced:
                    return None
                first.give_way = None

    @property
    def undo_label(self) -> str | None:
        return self._undo[-1][0].label if self._undo else None

    @property
    def redo_label(self) -> str | None:
        return self._redo[-1][0].label if self._redo else None

    def undo(self) -> Change | None:
        self.refresh()
        return self._perform(self._undo, self._redo) if self._undo else None

    def redo(self) -> Change | None:
        self.refresh()
        return self._perform(self._redo, self._undo) if self._redo else None

    def _perform(self, steps: list[_Step], inverses: list[_Step]) -> Change:
        return finished(self._performing(self.file, steps, inverses))

    def _performing(
        self, file: ProjectFile, steps: list[_Step], inverses: list[_Step]
    ) -> Generator[None, None, Change]:
        """Apply the last of `steps`. If it cannot be written, both lists stay as they were."""
        read: dict[int, DocumentEntry] = {}
        try:
            with file.transaction():
                if self._diverged():
                    raise WorkbenchError(
                        f"Another copy was written over {self.path.name}. Look, and try again."
                    )
                inverse, change = yield from steps_of(steps[-1][0], file, self.annotator)
                for document in set(change.documents).intersection(
                    file.documents.ids() if change.documents else ()
                ):
                    read[document] = file.documents.entry(document)
                    yield
                seen, foreign = self._foreign()
                if foreign and self._overlap(change, foreign):
                    raise WorkbenchError(
                        "Another window has just changed this. Look, and try again."
                    )
                seen = file.log(change)
        except WorkbenchError:
            with suppress(WorkbenchError):
                self.refresh()
            raise
        steps.pop()
        inverses.append((inverse, change))
        if steps is not self._undo and steps is not self._redo:
            self._redo.clear()
        self._take_in(seen, foreign)
        return self._announce(change, read)

    def refresh(self) -> None:
        """Take in what other windows and commands have done to the file."""
        self.file.reload()
        if self._diverged():
            self.overwritten = True
            self._undo.clear()
            self._redo.clear()
            self._take_in(self.file.last_change(), self._everything())
        else:
            self._take_in(*self._foreign())

    def _diverged(self) -> bool:
        """Whether the file's log no longer leads through the last change that we saw."""
        if entry := self.file.log_entry(self._seen):
            return entry != self._seen_entry
        return self.file.last_change() < self._seen

    def _foreign(self) -> tuple[int, Change | None]:
        """The number of the file's last change, and all that others did since we last looked."""
        changes = self.file.changes_after(self._seen)
        if not changes:
            return self._seen, None
        if self._seen + 1 in changes:
            return max(changes), combined(list(changes.values()))
        return max(changes), self._everything()

    def _everything(self) -> Change:
        documents = tuple({*self._entries, *self.file.documents.ids()})
        senses = [*self.own_senses.values(), *self.file.own_senses()]
        lemmas = {*self.file.decisions.tagged_lemmas(), *(sense.lemma for sense in senses)}
        return Change(tuple(self._places), None, documents, tuple(lemmas), inventory=True)

    def _overlap(self, one: Change, other: Change) -> bool:
        def homes(change: Change) -> set[int]:
            known = (self._places[s][0] for s in change.sentences if s in self._places)
            return {*change.documents, *known}

        return bool(
            set(one.sentences).intersection(other.sentences)
            or (one.inventory and other.inventory)
            or homes(one).intersection(other.documents)
            or homes(other).intersection(one.documents)
        )

    def _take_in(self, seen: int, foreign: Change | None) -> None:
        self._seen, self._seen_entry = seen, self.file.log_entry(seen)
        if foreign:
            # Undoing a step that another window has built on would overwrite its work.
            for steps in (self._undo, self._redo):
                clashes = [i for i, step in enumerate(steps, 1) if self._overlap(step[1], foreign)]
                del steps[: max(clashes, default=0)]
            self._announce(foreign, {})

    def _announce(self, change: Change, read: dict[int, DocumentEntry]) -> Change:
        self._follow(change, read)
        change = replace(change, sentences=tuple(s for s in change.sentences if s in self))
        for listener in self.listeners:
            listener(change)
        return change
