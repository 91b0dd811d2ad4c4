"""Telling the user that the project's file was replaced or removed, and offering a merge."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from workbench.editing.recovery import take_name_back
from workbench.gui.shell import Shell
from workbench.gui.widgets.banner import Banner
from workbench.lazy_imports import lazy_imports

with lazy_imports():
    from workbench.gui.commands.colleagues import ColleagueCommands

_POLL_MS = 500


class RecoveryBanner(Banner):
    """The notice that the project's file was displaced. It stays until answered."""

    def __init__(self, window: Shell) -> None:
        super().__init__("Recovered work")
        self._window, self._desk = window, window.desk
        self._name = self._recovered = Path()
        # Some sync clients delete the file first, and write the other copy a little later.
        self._poll_timer = QTimer(self, interval=_POLL_MS)
        self._poll_timer.timeout.connect(self._refresh)
        self._desk.recovered.connect(self._begin)
        self._desk.left.connect(self.hide)

    def _begin(self, name: Path) -> None:
        self._name, self._recovered = name, self._desk.project.path
        self._poll_timer.start()
        self.show()
        self._refresh()

    def _refresh(self) -> None:
        name = self._name
        if self.isHidden() or self._desk.project.path != self._recovered:
            self._poll_timer.stop()
            self.hide()
        elif name.exists():
            self.show_message(
                f"Another copy has replaced {name.name}. "
                f"Your work is safe, and goes on in {self._recovered.name}.",
                ("Merge the Two", partial(self._merge, name)),
                ("Keep Them Apart", self.hide),
            )
        else:
            self.show_message(
                f"{name.name} was moved or deleted. "
                f"Your work is safe, and goes on in {self._recovered}.",
                ("Save As…", self._window.files.ask_where_to_save),
                ("OK", self.hide),
            )

    def _merge(self, name: Path) -> None:
        recovered = self._recovered

        def move_back() -> str:
            if self._desk.project.path != recovered:
                return ""
            aside = take_name_back(self._desk.project, name)
            self._window.files.note_project(name)
            self.hide()
            return f" You are in {name.name} again, and the other copy is kept as {aside.name}."

        self._window.component(ColleagueCommands).merge(name, move_back)
