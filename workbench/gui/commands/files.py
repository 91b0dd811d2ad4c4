"""Opening, saving and exporting, and coming back to earlier work."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from workbench.data.folders import resource
from workbench.editing.project import Project
from workbench.editing.project_suffix import SUFFIX, is_project
from workbench.formats.reading import SUFFIXES
from workbench.gui import wording
from workbench.gui.commands.close_guard import leave_project
from workbench.gui.desk import Desk
from workbench.gui.dialogs.export import ExportDialog
from workbench.gui.dialogs.paste import PasteDialog
from workbench.gui.dialogs.paths import (
    ask_for_file,
    ask_for_files,
    ask_for_folder,
    ask_where_to_write,
)
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.dialogs.questions import ask_to_confirm
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode
from workbench.session.unsaved import UnsavedProject, UnsavedWork, unsaved_work

PROJECTS = f"Sense Workbench projects (*{SUFFIX})"
_RECENT = 8
_SAMPLE = "sample.txt"


@dataclass(frozen=True, slots=True)
class EarlierWork:
    """A recent project, or work that was never given a file."""

    name: str
    detail: str
    resume: Callable[[], None]
    discard: Callable[[], None] | None = None


class FileCommands:
    """The commands of the File menu: open, save, export and close."""

    def __init__(self, desk: Desk, window: QWidget, settings: QSettings) -> None:
        self._desk = desk
        self._window = window
        self._settings = settings
        desk.recovered.connect(lambda _: self.note_project(desk.project.path))

    @property
    def _folder(self) -> Path:
        here = Path.cwd()  # A launcher starts programs in a folder that is not the user's.
        start = here if os.access(here, os.W_OK) and here.parent != here else Path.home()
        return Path(str(self._settings.value("folder", str(start))))

    @property
    def _recent(self) -> list[str]:
        return str(self._settings.value("recent", "")).splitlines()

    def note_project(self, path: Path) -> None:
        recent = dict.fromkeys([str(path.resolve()), *self._recent])
        self._settings.setValue("recent", "\n".join(list(recent)[:_RECENT]))

    def _note_folder(self, path: Path) -> None:
        self._settings.setValue("folder", str(path.resolve().parent))

    def open(self, paths: Sequence[Path], sentences: SentenceMode = "auto") -> None:
        """Turn to the project among `paths`, if any, and add the texts and folders to it."""
        projects = [path for path in paths if is_project(path)]
        texts = [path for path in paths if not is_project(path)]

        def add_texts() -> None:
            if texts:
                self._add(partial(self._desk.session.imports.add_files, texts, sentences))
            if paths:
                self._note_folder(paths[0])

        def turn_to_project() -> None:
            self._desk.open(Project(projects[0]))
            self.note_project(projects[0])
            add_texts()

        with self._desk.reporting():
            if len(projects) > 1:
                raise WorkbenchError("A window holds one project. Open them one at a time.")
            if projects and not self._is_open(projects[0]):
                self._leave(turn_to_project)
            else:
                add_texts()

    def _is_open(self, path: Path) -> bool:
        return self._desk.is_open and self._desk.project.path.resolve() == path.resolve()

    def _leave(self, then: Callable[[], object]) -> None:
        leave_project(self._window, self._desk, then)

    def close_project(self) -> None:
        self._leave(partial(self._desk.open, None))

    def ask_for_files(self, sentences: SentenceMode) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (SUFFIX, *SUFFIXES))
        title = "Open with One Sentence per Line" if sentences == "lines" else "Open"
        kinds = f"Texts, corpora and projects ({patterns});;All files (*)"
        then = partial(self.open, sentences=sentences)
        ask_for_files(self._window, title, kinds, then, str(self._folder))

    def ask_for_folder(self) -> None:
        ask_for_folder(self._window, "Open Folder", lambda p: self.open([p]), str(self._folder))

    def open_sample(self, then: Callable[[], object]) -> None:
        """In a project of its own, so that it never joins the user's corpus."""

        def turn_to_sample() -> None:
            self._desk.open(UnsavedProject.start())
            self._desk.await_document()
            self._desk.session.imports.add_files([resource(_SAMPLE)])
            then()

        self._leave(turn_to_sample)

    def _add(self, read: Callable[[], object]) -> None:
        """Have new texts read into the open project, unless that is the sample's."""

        def add() -> None:
            self._desk.await_document()
            read()

        def leave_sample() -> None:
            self._desk.open(None)
            add()

        sources = [document.source for document in self._desk.documents]
        if sources == [str(resource(_SAMPLE).resolve())] and not self._desk.is_named:
            self._leave(leave_sample)
        else:
            add()

    def paste(self) -> None:
        dialog = PasteDialog(self._window)

        def add() -> None:
            pasted = dialog.name, dialog.editor.text, dialog.sentences
            with self._desk.reporting():
                self._add(partial(self._desk.session.imports.add_text, *pasted))

        dialog.accepted.connect(add)
        dialog.open()

    def suggested_path(self) -> Path:
        """Beside the project or named after its first document, with a suffix to replace."""
        if self._desk.is_named:
            return self._desk.project.path
        name = Path(self._desk.documents[0].name).stem.strip(". ") or "corpus"
        return self._folder / f"{name}{SUFFIX}"

    def ask_where_to_save(self) -> None:
        self.ask_for_destination("Save Project As", SUFFIX, PROJECTS, self.save_as)

    def ask_for_destination(
        self, title: str, ending: str, kinds: str, write: Callable[[Path], object]
    ) -> None:
        """`ending`, such as `-lines.csv`, goes after the project's name in the suggestion."""
        beside, then = self.suggested_path(), partial(self._use, write)
        ask_where_to_write(self._window, title, beside.with_name(beside.stem + ending), kinds, then)

    def ask_for_project(self, title: str, use: Callable[[Path], object]) -> None:
        ask_for_file(self._window, title, PROJECTS, partial(self._use, use), str(self._folder))

    def _use(self, use: Callable[[Path], object], path: Path) -> None:
        with self._desk.reporting():
            use(path)
            self._note_folder(path)

    def save_as(self, path: Path) -> None:
        self._desk.project.save_as(path)
        self.note_project(path)
        self._desk.tell(f"Every decision now goes into {path.name} at once.")

    def export(self, selection: Sequence[int], on_show: tuple[int, int] | None) -> None:
        beside = self.suggested_path()
        ExportDialog(self._window, self._desk, beside, self._settings, selection, on_show).open()

    def unsaved(self) -> list[EarlierWork]:
        return [
            EarlierWork(
                ", ".join(work.documents[:3]) + " …" * (len(work.documents) > 3),
                f"{wording.counted(work.decisions, 'decision') if work.decisions else 'your edits'}"
                f" · not saved · {work.changed:%d %b, %H:%M}",
                partial(self._resume, work),
                partial(self._ask_to_discard, work),
            )
            for work in unsaved_work()
        ]

    def earlier_work(self) -> list[EarlierWork]:
        paths = [path for path in map(Path, self._recent) if path.is_file()]
        projects = [EarlierWork(p.name, str(p.parent), partial(self.open, [p])) for p in paths]
        return [*self.unsaved(), *projects]

    def offer_earlier_work(self) -> None:
        found = {f"{n}. {work.name}": work for n, work in enumerate(self.earlier_work(), 1)}
        if not found:
            self._desk.tell("There is no earlier work.")
            return
        details = {name: work.detail for name, work in found.items()}
        dialog = PickDialog(self._window, "Open Earlier Work", details, wide=True)
        dialog.accepted.connect(lambda: found[dialog.picked].resume())
        dialog.open()

    def _resume(self, work: UnsavedWork) -> None:
        self._leave(lambda: self._desk.open(UnsavedProject(work.path)))

    def _ask_to_discard(self, work: UnsavedWork) -> None:
        def discard() -> None:
            with self._desk.reporting():
                UnsavedProject(work.path).close(discard=True)
            self._desk.discarded.emit()

        decisions = wording.counted(work.decisions, "decision")
        question = f"Discard this work and its {decisions}? That cannot be undone."
        ask_to_confirm(self._window, question, "Discard", discard)
