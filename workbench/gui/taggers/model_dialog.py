"""The choice between the neural models, with what each costs."""

from collections.abc import Callable

from PySide6.QtWidgets import QButtonGroup, QFrame, QRadioButton, QWidget

from workbench.analysis.taggers.catalogue import DEFAULT_ENCODER, title_of
from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import theme
from workbench.gui.background.runner import TaskRunner
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import label
from workbench.gui.widgets.layout import column, row, styled
from workbench.neural.weights import ModelConfig
from workbench.session.models import shipped_models, to_download

_MERITS = {
    "fast": "The default. It keeps up with you on any laptop.",
    "best": "It gets a few more senses and parses right, and takes about three times as long.",
}
_PROMISE = (
    "You can work on while a model is fetched. Then the suggestions are made again, and your "
    "decisions stay as they are. No text of yours is sent anywhere."
)


def name_of(model: str) -> str:
    if description := shipped_models().get(model):
        return f"the {description.name} model"
    return f"the tagger “{title_of(model)}”"


def download_of(description: ModelConfig) -> str:
    megabytes = description.encoder_megabytes
    return f"{megabytes:,} MB" if megabytes else "its encoder"


def invitation(in_use: str) -> str:
    """The words on a button that leads here, while there is a better model to be had."""
    better = [d for model, d in shipped_models().items() if in_use == DEFAULT_ENCODER != model]
    return f"Try the {better[0].name} model…" if better else ""


class ModelDialog(Dialog):
    """The choice of neural model, with the cost of each."""

    def __init__(self, parent: QWidget, in_use: str, then: Callable[[str, bool], object]) -> None:
        """`then` gets the model, and whether the user has agreed to its download."""
        super().__init__(parent, "Sense Model", "Switch")
        self._in_use, self._models = in_use, shipped_models()
        self._missing = [model for model in self._models if model not in (in_use, DEFAULT_ENCODER)]
        """Until it is known better."""
        self._group, self._costs, cards = QButtonGroup(self), [], []
        for number, description in enumerate(self._models.values()):
            name = description.name
            option, merit = QRadioButton(name), label(_MERITS.get(name, ""), wrap=True)
            option.setFont(theme.font(1.15, bold=True))
            option.setAccessibleDescription(merit.text())
            self._group.addButton(option, number)
            self._costs.append(label(quiet=True))
            heading = row(option, self._costs[-1])
            heading.setStretch(0, 1)
            cards.append(styled("card", QFrame()))
            cards[-1].setLayout(column(heading, merit, margin=10, spacing=4))
        self.fill(*cards, label(_PROMISE, quiet=True, wrap=True), ems=(42, 0))
        others = (n for n, model in enumerate(self._models) if model != in_use)
        proposed = self._group.button(next(others, 0))
        proposed.setChecked(True)
        proposed.setFocus()
        self._group.idToggled.connect(self._follow)
        self.accepted.connect(lambda: then(self._chosen, self._chosen in self._missing))
        self._follow()
        self.runner = TaskRunner(self)
        task = BackgroundTask(to_download, (self._missing,), self._learn, lambda cause: None)
        self.runner.ask("", task)

    @property
    def _chosen(self) -> str:
        return list(self._models)[self._group.checkedId()]

    def _learn(self, missing: list[str]) -> None:
        self._missing = missing
        self._follow()

    def _follow(self) -> None:
        for model, cost in zip(self._models, self._costs, strict=True):
            cost.setText("In use" if model == self._in_use else "On this machine")
            if model in self._missing:
                cost.setText(f"Downloads {download_of(self._models[model])}, once")
        self.ok.setText("Download and Switch" if self._chosen in self._missing else "Switch")
        self.ok.setEnabled(self._chosen != self._in_use)
