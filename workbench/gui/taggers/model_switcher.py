"""Turning to another model or tagger. The one in use works on until the other is ready."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import DEFAULT_ENCODER, choose, usable_inventory
from workbench.execution.preference import prefer
from workbench.gui.background.task_banner import TaskBanner
from workbench.gui.dialogs.questions import ask_to_confirm
from workbench.gui.page_stack import SENTENCE
from workbench.gui.shell import Shell
from workbench.gui.taggers.model_dialog import ModelDialog, download_of, name_of
from workbench.gui.widgets.banner import Banner
from workbench.session.models import description_of, prepare

_POLL_MS = 50


class ModelSwitcher(QObject):
    """Downloads and loads another model in the background, then swaps it in."""

    switched = Signal()

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._desk, self._session = window, window.desk, window.desk.session
        self.task = window.add_banner(TaskBanner("Model", window.desk))
        self.loading = window.add_banner(Banner("Tagger", warns=False))
        self._ready = {DEFAULT_ENCODER, choose(self.model).encoder}
        self._poll_timer = QTimer(self, interval=_POLL_MS)
        self._poll_timer.timeout.connect(self._poll)

    @property
    def model(self) -> str:
        return self._session.settings.model

    @property
    def busy(self) -> bool:
        return self.task.busy or self._poll_timer.isActive()

    def is_ready(self, model: str) -> bool:
        """Whether it is known to need no download."""
        return choose(model).encoder in self._ready

    def ask_for_model(self) -> None:
        ModelDialog(self._window, self.model, self.use).open()

    def use(self, model: str, may_download: bool = False) -> None:
        self.get([model], partial(self.switch_to, model), may_download)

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
            self._fail(self.task, f"Could not get {names}", cause, partial(again, may_download))

        again = partial(self.get, models, then)
        if wanted:
            arguments = wanted, may_download
            self.task.begin(f"Getting {names}", prepare, arguments, done, failed)
        else:
            then()

    def switch_to(self, model: str, force: bool = False) -> None:
        """`force` loads a tagger again that is in use, after it has been trained anew."""
        self._abort()
        if force or model != self.model:
            with self._desk.reporting():
                if self._desk.is_open:  # The project keeps its inventory, so the tagger must suit.
                    usable_inventory(choose(model), self._desk.project.inventory)
                self._session.warm_up(Settings(model))
                self._poll_timer.start()
                self._poll()

    def _abort(self) -> None:
        self._poll_timer.stop()
        self._session.warm_up(None)
        self.loading.hide()

    def _fail(self, banner: Banner, what: str, cause: str, again: Callable[[], object]) -> None:
        message = f"{what}, so {name_of(self.model)} stays in use. Nothing is lost. {cause}"
        banner.show_message(message, ("Try Again", again), ("Close", banner.hide), warns=True)

    def _poll(self) -> None:
        """A switch empties the corpus pages, so it waits for a user who is at work on one."""
        coming, cancel = self._session.next_front, ("Cancel", self._abort)
        if coming is None:  # The window has closed.
            self._abort()
            return
        model, name = coming.settings.model, name_of(coming.settings.model)
        if cause := coming.error:
            self._abort()
            again = partial(self.switch_to, model, True)
            self._fail(self.loading, f"Could not load {name}", cause, again)
        elif not coming.ready:
            self.loading.show_message(f"Loading {name}…", cancel, progress=(0, 0))
        elif self._window.pages.title not in ("", SENTENCE) or self._session.exporting:
            when = (
                "after the export" if self._session.exporting else "when you return to the sentence"
            )
            message = f"Ready: {name} takes over {when}."
            self.loading.show_message(message, ("Switch Now", self._switch), cancel)
        elif not QApplication.activeModalWidget() and not QApplication.activePopupWidget():
            self._switch()

    def _switch(self) -> None:
        self._poll_timer.stop()
        self.loading.hide()
        self._desk.switch()
        self._desk.noted.emit(
            f"Senses are now suggested by {name_of(self.model)}. Your decisions are unchanged."
        )
        self.switched.emit()
        with self._desk.reporting():
            prefer(self.model)
