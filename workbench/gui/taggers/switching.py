"""Turning to another model or tagger. The one in use works on until the other is ready."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import DEFAULT_ENCODER, choose
from workbench.editing.models import description_of
from workbench.editing.suggesting.preference import prefer
from workbench.gui.background.task import Task
from workbench.gui.dialogs.questions import ask_to_confirm
from workbench.gui.pages import SENTENCE
from workbench.gui.taggers.offer import ModelDialog, download_of, name_of

if TYPE_CHECKING:
    from workbench.gui.window import MainWindow

_LOOK_MS = 50


class Switching(QObject):
    switched = Signal()

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._desk, self._session = window, window.desk, window.desk.session
        self.task = window.add_banner(Task("Model", window.desk))
        self._ready = {DEFAULT_ENCODER, choose(self.model).encoder}
        self._looking = QTimer(self, interval=_LOOK_MS)
        self._looking.timeout.connect(self._look)

    @property
    def model(self) -> str:
        return self._session.settings.model

    @property
    def busy(self) -> bool:
        return self.task.busy or self._looking.isActive()

    def is_ready(self, model: str) -> bool:
        """Whether it is known to need no download."""
        return choose(model).encoder in self._ready

    def ask_for_model(self) -> None:
        ModelDialog(self._window, self.model, self.use).open()

    def use(self, model: str, may_download: bool = False) -> None:
        self.get([model], partial(self.turn_to, model), may_download)

    def get(
        self, models: Sequence[str], then: Callable[[], object], may_download: bool = False
    ) -> None:
        """Have the encoders of these taggers ready. The user is asked before any download."""
        wanted = sorted({choose(model).encoder for model in models} - self._ready)
        names = " and ".join(map(name_of, wanted))

        def done(missing: list[str]) -> None:
            if missing:
                sizes = " and ".join(download_of(description_of(model)) for model in missing)
                question = f"To use {names}, {sizes} must be downloaded, once. You can work on."
                ask_to_confirm(self._window, question, "Download", partial(again, True))
            else:
                self._ready.update(wanted)
                then()

        def failed(cause: str) -> None:
            self._fail(f"Could not get {names}", cause, partial(again, may_download))

        again = partial(self.get, models, then)
        self.cancel()
        if wanted:
            arguments = wanted, may_download
            self.task.begin(f"Getting {names}", "models.prepare", arguments, done, failed)
        else:
            then()

    def turn_to(self, model: str, afresh: bool = False) -> None:
        """`afresh` loads a tagger again that is in use, after it has been trained anew."""
        if afresh or model != self.model:
            self._session.warm_up(Settings(model))
            self._looking.start()
            self._look()

    def cancel(self) -> None:
        self._looking.stop()
        self._session.warm_up(None)
        self.task.end()

    def _fail(self, what: str, cause: str, again: Callable[[], object]) -> None:
        self.cancel()
        message = f"{what}, so {name_of(self.model)} stays in use. Nothing is lost. {cause}"
        self.task.say(message, ("Try Again", again), ("Close", self.task.hide), warns=True)

    def _look(self) -> None:
        """A switch empties the corpus pages, so it waits for a user who is at work on one."""
        coming, cancel = self._session.coming, ("Cancel", self.cancel)
        assert coming
        model, name = coming.settings.model, name_of(coming.settings.model)
        if coming.error:
            self._fail(f"Could not load {name}", coming.error, partial(self.turn_to, model, True))
        elif not coming.ready:
            self.task.say(f"Loading {name}…", cancel, progress=(0, 0))
        elif self._window.pages.title not in ("", SENTENCE) or self._session.exporting:
            when = "after the export" if self._session.exporting else "back at the sentence"
            self.task.say(f"Ready: {name} takes over {when}.", ("Switch Now", self._switch), cancel)
        elif not QApplication.activeModalWidget() and not QApplication.activePopupWidget():
            self._switch()

    def _switch(self) -> None:
        self._looking.stop()
        self.task.hide()
        self._desk.switch()
        self._desk.noted.emit(
            f"Senses are now suggested by {name_of(self.model)}. Your decisions are unchanged."
        )
        self.switched.emit()
        with self._desk.reporting():
            prefer(self.model)
