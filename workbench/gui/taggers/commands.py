"""Choosing, comparing and training taggers, and discovering senses."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject

from workbench.analysis.taggers.catalogue import choose, title_of, usable_inventory
from workbench.gui import wording
from workbench.gui.background.task_banner import TaskBanner
from workbench.gui.dialogs.paths import ask_where_to_write
from workbench.gui.shell import Shell
from workbench.gui.taggers.model_switcher import ModelSwitcher
from workbench.gui.taggers.opinions import TaggerComparison, WhyPanel
from workbench.gui.taggers.selection import TaggerSelection
from workbench.model.errors import WorkbenchError
from workbench.session import tagger_tasks
from workbench.training.taggers.recipe import Training


class TaggerCommands(QObject):
    """The commands that choose, compare and train taggers, and induce senses."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window, self._desk = window, window.desk
        self._switcher = window.component(ModelSwitcher)
        self.selection = TaggerSelection(window)
        self.training = window.add_banner(TaskBanner("Training", window.desk))
        self.comparison = TaggerComparison(window, self.selection)
        window.senses.put_above_list(self.comparison)
        self._switcher.switched.connect(lambda: self.selection.compare(self.selection.compared))

    def why_panel(self) -> WhyPanel:
        return WhyPanel(self._window, self.selection, self.export_features)

    def ask_for_tagger(self) -> None:
        from workbench.gui.taggers.taggers_dialog import TaggersDialog

        TaggersDialog(self._window, self.selection.model, self.selection.compared, self.use).open()

    def use(self, model: str, compared: Sequence[str]) -> None:
        def take() -> None:
            self._switcher.switch_to(model)
            self.selection.compare(compared)

        with self._desk.reporting():
            self._check_usable(*compared)
            self._switcher.get([model, *compared], take)

    def _check_usable(self, *models: str) -> None:
        for model in models if self._desk.is_open else ():
            usable_inventory(choose(model), self._desk.project.inventory)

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

        self.selection.runner.tasks.stop()
        if model in self.selection.model:
            self._switcher.switch_to(self.selection.model, force=True)
        self.selection.changed.emit()
        try:
            self._check_usable(model)
        except WorkbenchError as error:
            message = f"It is saved for other projects. {error}"
            self.training.show_message(f"{detail} {message}", ("Close", self.training.hide))
            return
        self.training.show_message(
            f"The tagger “{folder.name}” is ready. {detail}",
            ("Use It", lambda: take(model, self.selection.compared)),
            (
                "Compare It",
                lambda: take(
                    self.selection.model, [*dict.fromkeys([*self.selection.compared, model])]
                ),
            ),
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
