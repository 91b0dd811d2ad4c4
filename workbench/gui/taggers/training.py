"""What to train a tagger on, and how."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from PySide6.QtWidgets import (
    QCheckBox,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from workbench.analysis.taggers.catalogue import METHODS, own_folder
from workbench.analysis.taggers.maxent.settings import PRESETS, Group, MaxentSettings
from workbench.gui.dialogs.paths import ask_for_files
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import ElidedLabel, button, choice, label, named
from workbench.gui.widgets.layout import row
from workbench.model.errors import WorkbenchError
from workbench.training.taggers.recipe import TRAINED, Training, read_seeds

_SEED_HINT = "A line for each sense, such as bass#2=guitar,player.\nConfirmed uses are seeds too."


class _MaxentFields:
    def __init__(self, form: QFormLayout) -> None:
        self.preset = choice("Settings", {"default": "Ours", "thesis": "The thesis's"})
        self.groups = {group: QCheckBox(group.capitalize()) for group in get_args(Group)}
        self.trainer = choice("Trainer", {"lbfgs": "L-BFGS", "iis": "Improved iterative scaling"})
        self.normalisation = choice(
            "Normalisation", {"sum": "Sum of all senses", "maximum": "Best of similar senses"}
        )
        self.per_word, self.generalise = QCheckBox("A model for each word"), QCheckBox("Generalise")
        self.induce = QSpinBox(maximum=10**7, singleStep=100, prefix="Induce ")
        self.merge = QSpinBox(minimum=1, prefix="Merge from ", suffix=" senses")
        self.induce.setSpecialValueText("No induction")
        self.merge.setSpecialValueText("No merging")
        self.drop = QLineEdit(placeholderText="give#* initiator person#1; * passage: *")
        first = form.rowCount()
        form.addRow("Settings", row(self.preset, self.per_word, None))
        form.addRow("Features", row(*self.groups.values()))
        form.addRow("Training", row(self.trainer, self.normalisation, None))
        form.addRow(
            "Reduction",
            row(named("Induce", self.induce), named("Merge", self.merge), self.generalise, None),
        )
        form.addRow("Drop", named("Features to drop", self.drop))
        self.rows = range(first, form.rowCount())
        self.preset.currentIndexChanged.connect(self._show_preset)
        self._show_preset()

    def _show_preset(self) -> None:
        preset = PRESETS[self.preset.currentData()]
        for group, box in self.groups.items():
            box.setChecked(group in preset.features)
        self.trainer.setCurrentIndex(self.trainer.findData(preset.trainer))
        self.normalisation.setCurrentIndex(self.normalisation.findData(preset.normalisation))

    def settings(self) -> MaxentSettings:
        return replace(
            PRESETS[self.preset.currentData()],
            features=tuple(group for group, box in self.groups.items() if box.isChecked()),
            trainer=self.trainer.currentData(),
            normalisation=self.normalisation.currentData(),
            per_word=self.per_word.isChecked(),
            drop=tuple(filter(None, map(str.strip, self.drop.text().split(";")))),
            induce=self.induce.value(),
            merge=self.merge.value() if self.merge.value() > 1 else 0,
            generalise=self.generalise.isChecked(),
        )


class TrainingDialog(Dialog):
    """The form for a tagger's training data and hyperparameters."""

    def __init__(
        self,
        parent: QWidget,
        project: Path | None,
        then: Callable[[Training, Sequence[Path], Path], object],
    ) -> None:
        super().__init__(parent, "Train a Tagger", "Train")
        self._project, self._then = project, then
        self._corpora: list[Path] = []
        self.method = choice("Method", {name: METHODS[name].title for name in TRAINED})
        self._description, self._files, self.problem = (
            ElidedLabel(True),
            ElidedLabel(True),
            label(wrap=True),
        )
        self.own = QCheckBox("This project's confirmed senses")
        self.own.setChecked(project is not None)
        self.own.setEnabled(project is not None)
        choose = button("Tagged Corpora…", self._ask_for_corpora)
        self.words = named("Words", QLineEdit(placeholderText="All words, or only: bank.n give"))
        self.name = named("Name", QLineEdit())
        self.seeds = named(
            "Seeds", QPlainTextEdit(placeholderText=_SEED_HINT, tabChangesFocus=True)
        )
        self.seeds.setFixedHeight(5 * self.fontMetrics().height())

        self._form = form = QFormLayout()
        form.addRow("Method", self.method)
        form.addRow("", self._description)
        form.addRow("Learn from", row(self.own, choose, self._files))
        form.addRow("Words", self.words)
        form.addRow("Seeds", self.seeds)
        self.maxent = _MaxentFields(form)
        form.addRow("Name", self.name)
        self._description.setMinimumWidth(40 * self.fontMetrics().horizontalAdvance("M"))
        self.fill(form, self.problem)
        self.layout().setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # type: ignore[union-attr]
        self.name.textChanged.connect(self._follow_name)
        self.method.currentIndexChanged.connect(self._follow_method)
        self._follow_method()

    def _follow_method(self) -> None:
        method = self.method.currentData()
        self._description.setText(METHODS[method].description)
        self._form.setRowVisible(self.seeds, method == "yarowsky")
        for at in self.maxent.rows:
            self._form.setRowVisible(at, method == "maxent")
        if not self.name.isModified():
            self.name.setText(f"My {METHODS[method].title}")

    def _follow_name(self) -> None:
        try:
            taken = own_folder(self.name.text()).exists()
        except WorkbenchError:
            taken = False
        self.ok.setText("Train and Replace" if taken else "Train")

    def _ask_for_corpora(self) -> None:
        def take(paths: list[Path]) -> None:
            self._corpora = paths
            self._files.setText(", ".join(path.name for path in paths))

        ask_for_files(self, "Tagged Corpora", "Corpora (*.zip *.xml *.pos *.conllu *.wbp)", take)

    def accept(self) -> None:
        """It stays open while there is something to put right."""
        method, own = self.method.currentData(), self._project if self.own.isChecked() else None
        try:
            if not own and not self._corpora:
                raise WorkbenchError("Choose something to learn from.")
            seeds = read_seeds(self.seeds.toPlainText().splitlines() * (method == "yarowsky"))
            words = tuple(self.words.text().lower().replace(",", " ").split())
            training = Training(method, words, seeds=seeds, maxent=self.maxent.settings())
            folder = own_folder(self.name.text())
        except WorkbenchError as error:
            self.problem.setText(str(error))
            return
        super().accept()
        self._then(training, [*filter(None, [own]), *self._corpora], folder)
