"""The annotator's name, and copies for a second annotator."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog

from workbench.editing.annotators.adjudication import ADJUDICATED
from workbench.editing.annotators.handing_out import hand_out_file
from workbench.editing.annotators.merging import MergeResult, merge_files
from workbench.editing.contents import SAMPLING
from workbench.editing.project_suffix import SUFFIX
from workbench.gui import wording
from workbench.gui.background.task_banner import TaskBanner
from workbench.gui.commands.files import PROJECTS
from workbench.gui.dialogs.hand_out import HandOutDialog
from workbench.gui.dialogs.questions import ask_for_text
from workbench.gui.shell import Shell
from workbench.model.errors import WorkbenchError


def _report(path: Path, found: MergeResult) -> list[str]:
    parts = [] if found.changes else [f"{path.name} holds no decision that is new here."]
    if found.decisions:
        decisions = wording.counted(found.decisions, "decision")
        parts.append(f"Merged {decisions} by {', '.join(found.annotators)}.")
    if found.withdrawn:
        parts.append(f"Removed {wording.counted(found.withdrawn, 'decision')} that they took back.")
    if found.corrections:
        parts.append(f"Took {wording.counted(found.corrections, 'text correction')}.")
    if found.grouped:
        parts.append(f"Took their groups for {wording.counted(found.grouped, 'word')}.")
    if found.senses:
        parts.append(f"Took {wording.counted(found.senses, 'sense')} of their own.")
    if found.described:
        parts.append(f"Took their metadata for {wording.counted(found.described, 'document')}.")
    if found.conflicts:
        parts.append(f"Kept your text where you both corrected it: {'; '.join(found.conflicts)}.")
    if found.added:
        parts.append(f"Added, with their decisions: {', '.join(found.added)}.")
    if found.missing:
        parts.append(f"Left out, as this project lacks them: {', '.join(found.missing)}.")
    return parts


class ColleagueCommands:
    """The commands for double annotation: handing out copies and merging them."""

    def __init__(self, window: Shell) -> None:
        self._desk, self._window, self._files = window.desk, window, window.files
        self.task = window.add_banner(TaskBanner("Copies", window.desk, of_project=True))

    def ask_for_name(self) -> None:
        def rename(typed: str) -> None:
            name = wording.one_line(typed)
            with self._desk.reporting():
                if name in ("", ADJUDICATED, SAMPLING):
                    raise WorkbenchError(f"“{name}” cannot be an annotator's name. Choose another.")
                self._desk.project.remember("annotator", name)
                self._desk.project.annotator = name

        question = "The name that your decisions in this project carry from now on:"
        ask_for_text(self._window, "Your Name", question, self._desk.project.annotator, rename)

    def ask_to_hand_out(self) -> None:
        dialog = HandOutDialog(self._window, self._desk.project.documents)

        def ask_for_file() -> None:
            colleague, hide = wording.one_line(dialog.name.text()), dialog.blind.isChecked()
            assignment = dialog.assignment

            def write(path: Path) -> None:
                project, news = self._desk.project, f"Wrote {path} for {colleague}."
                self.task.begin(
                    f"Writing {path.name}",
                    hand_out_file,
                    (project.path, project.annotator, path, colleague, hide, assignment),
                    lambda _: self._desk.noted.emit(f"{news} Merge it when it is back."),
                )

            self._files.ask_for_destination("Hand Out a Copy", f"-copy{SUFFIX}", PROJECTS, write)

        dialog.accepted.connect(ask_for_file)
        dialog.open()

    def ask_to_merge(self) -> None:
        self._files.ask_for_project("Merge a Copy", self.merge)

    def merge(self, path: Path, then: Callable[[], str] = str) -> None:
        """`then` is called once it is merged, and gives more for the report."""
        project = self._desk.project
        done = partial(self._take, path, project.last_change(), then)
        arguments = project.path, project.annotator, path
        self.task.begin(f"Merging {path.name}", merge_files, arguments, done)

    def _take(self, path: Path, seen: int, then: Callable[[], str], found: MergeResult) -> None:
        project = self._desk.project
        if project.last_change() != seen:  # The edit could overwrite what was decided since.
            self.merge(path, then)
            return
        if found.corrections and isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            # Its question is about the words as they are now, so the answer comes first.
            def resume() -> None:
                if self._desk.is_open and self._desk.project is project:
                    self.merge(path, then)

            dialog.finished.connect(lambda: QTimer.singleShot(0, self.task, resume))
            return
        if found.corrections:  # At once, before a dialog can open on the words as they were.
            project.apply(found.edit)
        written = bool(found.corrections) or not found.changes

        def writing() -> Iterator[None]:
            nonlocal written
            written = written or bool((yield from project.applying(found.edit, seen)))

        def report() -> None:
            if not written:
                self.merge(path, then)
                return
            parts, more = _report(path, found), then()
            plain = found.decisions and len(parts) == 1 and not more
            (self._desk.succeeded if plain else self._desk.noted).emit(" ".join(parts) + more)

        self.task.go_on(writing(), report)
