"""Choosing, comparing and training taggers, and discovering senses."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QBoxLayout, QFileDialog

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import choose, title_of
from workbench.editing.suggesting.errands import Errand
from workbench.editing.suggesting.preference import prefer
from workbench.experiments.taggers.recipe import Training
from workbench.gui import wording
from workbench.gui.dialogs.questions import ask_for_paths
from workbench.gui.panels.opinions import Comparison, WhyPanel
from workbench.gui.runner import Runner
from workbench.gui.widgets import Banner, ProgressBar

if TYPE_CHECKING:
    from workbench.gui.window import MainWindow


class TaggerCommands(QObject):
    changed = Signal()
    """The tagger in use, those compared with it, or what one of them learned."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self.compared: list[str] = []
        self.asking, self.training = Runner(self), Runner(self)
        self.banner, self._task = Banner("Training"), ""
        self.comparison = Comparison(window, self)
        above, senses = window.notes.parentWidget().layout(), window.senses.layout()  # type: ignore[union-attr]
        assert isinstance(above, QBoxLayout) and isinstance(senses, QBoxLayout)
        above.insertWidget(above.indexOf(window.notes), self.banner)
        senses.insertWidget(senses.indexOf(window.senses.list), self.comparison)
        self.training.polled.connect(self._show_progress)

    @property
    def model(self) -> str:
        return self._desk.session.settings.model

    def why_panel(self) -> WhyPanel:
        return WhyPanel(self._window, self)

    def ask_for_tagger(self) -> None:
        from workbench.gui.dialogs.taggers import TaggersDialog

        TaggersDialog(self._window, self.model, self.compared, self.use).open()

    def use(self, model: str, compared: Sequence[str], afresh: bool = False) -> None:
        self.compared = [other for other in compared if other != model]
        if afresh or model != self.model:
            with self._desk.reporting():
                choose(model)
                self._desk.use(Settings(model))
                self._desk.tell(f"Senses are now suggested by: {title_of(model)}.")
                prefer(model)
        self.changed.emit()

    def ask_for_opinions(
        self,
        topic: str,
        models: Sequence[str],
        done: Callable[[Any], object],
        failed: Callable[[str], object],
    ) -> None:
        """About the selected word. Only the topic `why` gets explanations."""
        place, desk = self._window.place, self._desk
        assert place.state
        where = place.state.id, place.token
        arguments = desk.project.path, desk.session.settings, where, models, topic == "why"
        self.asking.ask(topic, Errand("methods.studying.opinions", arguments, done, failed))

    def ask_to_train(self) -> None:
        from workbench.gui.dialogs.training import TrainingDialog

        project = self._desk.project.path if self._desk.documents else None
        TrainingDialog(self._window, project, self.train).open()

    def train(self, training: Training, corpora: Sequence[Path], folder: Path) -> None:
        def done(tags: int) -> None:
            self.offer(folder, f"It learned from {wording.counted(tags, 'tag')}.")

        arguments = training, corpora, folder, self._desk.session.settings
        self._begin(
            f"Training “{folder.name}”",
            Errand("methods.studying.train", arguments, done, self._fail),
        )

    def offer(self, folder: Path, detail: str) -> None:
        """Say that a tagger is ready. Processes that loaded an earlier one there start again."""
        model = str(folder)

        def take(in_use: str, compared: Sequence[str]) -> None:
            self.banner.hide()
            self.use(in_use, compared)

        self._task = ""
        self.asking.errands.stop()
        self.use(self.model, self.compared, afresh=model in self.model)
        self.banner.say(
            f"The tagger “{folder.name}” is ready. {detail}",
            ("Use it", lambda: take(model, self.compared)),
            ("Compare it", lambda: take(self.model, [*dict.fromkeys([*self.compared, model])])),
            ("Not now", self.banner.hide),
        )

    def export_features(self, model: str) -> None:
        def write(paths: list[Path]) -> None:
            def done(_: None) -> None:
                self._end()
                self._desk.exported.emit(paths[0])

            errand = Errand("methods.studying.export_features", (model, paths[0]), done, self._fail)
            self._begin(f"Exporting the features of {title_of(model)}", errand)

        dialog = QFileDialog(self._window, "Export Features", "features.tsv", "Tables (*.tsv)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("tsv")
        ask_for_paths(dialog, write)

    def discover(self) -> None:
        from workbench.gui.dialogs.discovery import DiscoveryDialog

        if target := self._window.place.target:
            DiscoveryDialog(self._window, self._desk, target, self.offer).open()

    def _begin(self, task: str, errand: Errand) -> None:
        if self._task:
            self._desk.failed.emit(f"{self._task} is still going on. Wait for it, or cancel it.")
            return
        self._task = task
        self.banner.say(f"{task}…", ("Cancel", self._end), progress=(0, 0))
        self.training.ask("", errand)

    def _show_progress(self) -> None:
        if not self.training.errands.busy:
            self.training.errands.stop()  # To give its memory back.
        elif (step := self.training.errands.progress) and (
            bar := self.banner.findChild(ProgressBar)
        ):
            self.banner.message.setText(f"{self._task}: {step.task.lower()}…")
            bar.show_share(step.done, step.total)

    def _end(self) -> None:
        self._task = ""
        self.training.errands.stop()
        self.banner.hide()

    def _fail(self, cause: str) -> None:
        self._end()
        self._desk.failed.emit(cause)
