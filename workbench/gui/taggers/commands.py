"""Choosing, comparing and training taggers, and discovering senses."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from workbench.analysis.taggers.catalogue import title_of
from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.background.task import ProgressTask
from workbench.gui.dialogs.paths import ask_where_to_write
from workbench.gui.taggers.opinions import TaggerComparison, WhyPanel
from workbench.session import tagger_tasks
from workbench.training.taggers.recipe import Training

if TYPE_CHECKING:
    from workbench.gui.window import MainWindow


class TaggerCommands(QObject):
    changed = Signal()
    """The tagger in use, those compared with it, or what one of them learned."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self.compared: list[str] = []
        self._switching, self.asking = window.switching, TaskRunner(self)
        self.training = window.add_banner(ProgressTask("Training", window.desk))
        self.comparison = TaggerComparison(window, self)
        window.senses.put_above_list(self.comparison)
        self._switching.switched.connect(lambda: self._compare(self.compared))

    @property
    def model(self) -> str:
        return self._desk.session.settings.model

    def why_panel(self) -> WhyPanel:
        return WhyPanel(self._window, self)

    def ask_for_tagger(self) -> None:
        from workbench.gui.taggers.choosing import TaggersDialog

        TaggersDialog(self._window, self.model, self.compared, self.use).open()

    def use(self, model: str, compared: Sequence[str]) -> None:
        def take() -> None:
            self._switching.turn_to(model)
            self._compare(compared)

        with self._desk.reporting():
            self._switching.get([model, *compared], take)

    def _compare(self, compared: Sequence[str]) -> None:
        coming = self._desk.session.coming
        in_use = coming.settings.model if coming else self.model
        self.compared = [other for other in compared if other != in_use]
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
        self.asking.ask(topic, BackgroundTask(tagger_tasks.opinions, arguments, done, failed))

    def ask_to_train(self) -> None:
        from workbench.gui.taggers.training import TrainingDialog

        project = self._desk.project.path if self._desk.documents else None
        TrainingDialog(self._window, project, self.train).open()

    def train(self, training: Training, corpora: Sequence[Path], folder: Path) -> None:
        def done(tags: int) -> None:
            self.offer(folder, f"It learned from {wording.counted(tags, 'tag')}.")

        arguments = training, corpora, folder, self._desk.session.settings
        self.training.begin(f"Training “{folder.name}”", tagger_tasks.train, arguments, done)

    def offer(self, folder: Path, detail: str) -> None:
        """Say that a tagger is ready. Processes that loaded an earlier one there start again."""
        model = str(folder)

        def take(in_use: str, compared: Sequence[str]) -> None:
            self.training.hide()
            self.use(in_use, compared)

        self.asking.tasks.stop()
        if model in self.model:
            self._switching.turn_to(self.model, afresh=True)
        self.changed.emit()
        self.training.say(
            f"The tagger “{folder.name}” is ready. {detail}",
            ("Use It", lambda: take(model, self.compared)),
            ("Compare It", lambda: take(self.model, [*dict.fromkeys([*self.compared, model])])),
            ("Not Now", self.training.hide),
        )

    def export_features(self, model: str) -> None:
        def write(path: Path) -> None:
            self.training.begin(
                f"Exporting the features of {title_of(model)}",
                tagger_tasks.export_features,
                (model, path),
                lambda _: self._desk.exported.emit(path),
            )

        suggestion = Path("features.tsv")
        ask_where_to_write(self._window, "Export Features", suggestion, "Tables (*.tsv)", write)

    def discover(self) -> None:
        from workbench.gui.taggers.discovery import DiscoveryDialog

        if target := self._window.place.target:
            DiscoveryDialog(self._window, self._desk, target, self.offer).open()
