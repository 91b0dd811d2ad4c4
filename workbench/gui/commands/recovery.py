"""Telling the user that the project's file was replaced or removed, and offering a merge."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.editing.recovery import take_name_back
from workbench.gui.widgets.banner import Banner

if TYPE_CHECKING:
    from workbench.gui.window import MainWindow


class RecoveryBanner(Banner):
    """It stays until it is answered, or the project is saved elsewhere or left."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__("Recovered work")
        self._window, self._desk = window, window.desk
        self._recovered: Path | None = None
        self._desk.recovered.connect(self._offer_ways_on)
        self._desk.left.connect(self.hide)
        self._desk.ticked.connect(self._hide_if_saved)

    def _offer_ways_on(self, name: Path) -> None:
        self._recovered = self._desk.project.path
        if name.exists():
            self.say(
                f"Another copy has replaced {name.name}. "
                f"Your work is safe, and goes on in {self._recovered.name}.",
                ("Merge the Two", partial(self._merge, name)),
                ("Keep Them Apart", self.hide),
            )
        else:
            self.say(
                f"{name.name} was moved or deleted. "
                f"Your work is safe, and goes on in {self._recovered}.",
                ("Save As…", self._window.files.ask_where_to_save),
                ("OK", self.hide),
            )

    def _hide_if_saved(self) -> None:
        if self._desk.is_open and self._desk.project.path != self._recovered:
            self.hide()

    def _merge(self, name: Path) -> None:
        recovered = self._recovered

        def move_back() -> str:
            if self._desk.project.path != recovered:
                return ""
            aside = take_name_back(self._desk.project, name)
            self._window.files.note_project(name)
            self.hide()
            return f" You are in {name.name} again, and the other copy is kept as {aside.name}."

        self._window.colleagues.merge(name, move_back)
