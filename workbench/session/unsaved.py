"""Work on texts that have no project of their own yet. It lives in the user's data folder."""

import os
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from workbench.data.files import fsync_folder
from workbench.data.folders import user_folder
from workbench.editing.documents.edits import AddDocuments
from workbench.editing.edits import Edit
from workbench.editing.project import Project
from workbench.editing.project_suffix import SUFFIX
from workbench.execution.suggestion_cache import forget_suggestions
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import MODERN, InventorySpec
from workbench.storage.inventories import write_choice

_EDITED = "edited"


def _folder() -> Path:
    return user_folder() / "unsaved"


class UnsavedProject(Project):
    """A project with no name. It is locked while open, so that no other window is offered it."""

    def __init__(self, path: str | os.PathLike[str], annotator: str | None = None) -> None:
        self._home = Path(path)
        self._lock = FileLock(f"{path}.lock")
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise WorkbenchError("That work is open in another window. Switch to it.") from None
        try:
            super().__init__(path, annotator)
            self._edited = bool(self.recall(_EDITED))
        except WorkbenchError:
            self._lock.release()
            raise

    @classmethod
    def start(cls, annotator: str | None = None) -> Self:
        """The window's new projects offer the modern senses."""
        try:
            _folder().mkdir(parents=True, exist_ok=True, mode=0o700)
            fsync_folder(user_folder())
        except OSError as error:
            raise WorkbenchError(
                f"Cannot keep work in {_folder()}: {error.strerror}. Set WORKBENCH_HOME."
            ) from error
        project = cls.create(_folder() / f"{uuid.uuid4().hex}{SUFFIX}", annotator)
        project.inventory = InventorySpec(additions=(MODERN,))
        with project.file.transaction():  # No edit, so there is nothing to undo or to save.
            write_choice(project.file, project.inventory, project.grain)
        return project

    @property
    def named(self) -> bool:
        """Whether `save_as` has given it a file of its own."""
        return self.path != self._home

    @property
    def holds_work(self) -> bool:
        """Whether it has anything that opening the same files again would not give."""
        if self._edited or self.annotators():  # A file may bring tags with it.
            return bool(self.documents or self.own_senses)
        return any(not document.source for document in self.documents)

    def _before_edit(self, edit: Edit) -> None:
        """Any edit but the opening of a file is work, and is marked so before it is made."""
        if not self._edited and not isinstance(edit, AddDocuments):
            self.remember(_EDITED, "yes")
            self._edited = True

    def save_as(self, path: str | os.PathLike[str]) -> None:
        super().save_as(path)
        if self.named:
            self._home.unlink(missing_ok=True)

    def close(self, discard: bool = False) -> None:
        """Close it, keeping any work for next time unless told to discard that."""
        if not self._lock.is_locked:
            return
        discard = not self.named and (discard or not self.holds_work)
        super().close()
        if discard:
            self._home.unlink(missing_ok=True)
            forget_suggestions(self.id)
        self._lock.release()
        with suppress(OSError):  # On Windows, another window may be trying the lock.
            Path(self._lock.lock_file).unlink()


@dataclass(frozen=True, slots=True)
class UnsavedWork:
    """An `UnsavedProject` that an earlier run left, described so that it can be offered."""

    path: Path
    """Resume it with `UnsavedProject(path)`."""
    documents: tuple[str, ...]
    sources: tuple[str, ...]
    """The files that they were read from."""
    decisions: int
    changed: datetime


def unsaved_work() -> list[UnsavedWork]:
    """What earlier runs left and no window has open, latest first."""
    found = []
    for path in _folder().glob(f"*{SUFFIX}"):
        try:
            with UnsavedProject(path) as project:
                if project.holds_work:
                    names = tuple(document.name for document in project.documents)
                    sources = tuple(document.source for document in project.documents)
                    count = sum(total for total, _ in project.decision_counts().values())
                    changed = datetime.fromtimestamp(path.stat().st_mtime)
                    found.append(UnsavedWork(path, names, sources, count, changed))
        except WorkbenchError:
            continue
    return sorted(found, key=lambda work: work.changed, reverse=True)
