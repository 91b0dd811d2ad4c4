"""Which tagger suggests senses, and which others are shown beside it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QGroupBox,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from workbench.analysis.taggers import catalogue
from workbench.gui.dialogs.paths import ask_for_folder
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.taggers.model_dialog import download_of
from workbench.gui.widgets.fields import button, label, named
from workbench.gui.widgets.layout import row
from workbench.session.models import shipped_models

_MODEL = Qt.ItemDataRole.UserRole
_STATE = Qt.CheckState


class TaggersDialog(Dialog):
    """The choice of the active tagger, and of those to compare with it."""

    def __init__(
        self,
        parent: QWidget,
        model: str,
        compared: Sequence[str],
        then: Callable[[str, Sequence[str]], object],
    ) -> None:
        super().__init__(parent, "Taggers", "Use")
        self.list = named("Taggers", QTreeWidget())
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["Tagger", "Compare", "How it decides"])
        self._items: dict[str, QTreeWidgetItem] = {}
        self.stages = [QCheckBox(f"{n}. {name}") for n, name in enumerate(catalogue.STAGES, 1)]
        self.sixth = named("Statistical tagger", QComboBox())
        self._pipeline, grid = QGroupBox("The pipeline's stages"), QGridLayout()
        for at, box in enumerate(self.stages):
            grid.addWidget(box, at % 4, at // 4)
        grid.addWidget(self.sixth, 1, 2)
        grid.setHorizontalSpacing(18)
        self._pipeline.setLayout(grid)

        self._models = shipped_models()
        for each in (*self._models, *catalogue.every_tagger()):
            self._add(each)
        self._show_choices(model, compared)
        self.list.setColumnWidth(0, self.list.sizeHintForColumn(0) + 16)
        self.list.resizeColumnToContents(1)
        self.list.itemChanged.connect(self._follow)
        self.list.currentItemChanged.connect(self._follow)
        self._follow()
        hint = label("The selected tagger suggests senses. Ticked ones are shown beside it.", True)
        other = button("Add a Folder…", self._ask_for_folder)
        self.fill(self.list, row(hint, None, other), self._pipeline, ems=(70, 48))
        self._pipeline.setFixedHeight(self._pipeline.sizeHint().height())
        self.accepted.connect(lambda: then(self._model(self._current), self._compared()))
        self.list.setFocus()

    def _add(self, name: str) -> QTreeWidgetItem:
        if name not in self._items:
            texts = [catalogue.title_of(name), "", catalogue.description_of(name)]
            if name in self._models and name != catalogue.DEFAULT_ENCODER:
                texts[2] += f" Its first use downloads {download_of(self._models[name])}."
            item = self._items[name] = QTreeWidgetItem(self.list, texts)
            item.setData(0, _MODEL, name)
            item.setCheckState(1, _STATE.Unchecked)
            if not catalogue.is_pipeline(name):
                self.sixth.addItem(texts[0], name)
        return self._items[name]

    def _show_choices(self, model: str, compared: Sequence[str]) -> None:
        off, sixth = frozenset[int](), "maxent"
        for each in (*compared, model):
            name, its_off, statistical = catalogue.split_options(each)
            item = self._add(name)
            item.setCheckState(1, _STATE.Unchecked if each == model else _STATE.Checked)
            self.list.setCurrentItem(item)
            off, sixth = its_off or off, statistical or sixth
        for number, box in enumerate(self.stages, 1):
            box.setChecked(number not in off)
        self._add(sixth)
        self.sixth.setCurrentIndex(self.sixth.findData(sixth))

    @property
    def _current(self) -> QTreeWidgetItem:
        return self.list.currentItem() or next(iter(self._items.values()))

    def _ticked(self) -> list[QTreeWidgetItem]:
        return [item for item in self._items.values() if item.checkState(1) == _STATE.Checked]

    def _follow(self) -> None:
        items = [self._current, *self._ticked()]
        self._pipeline.setEnabled(any(catalogue.is_pipeline(i.data(0, _MODEL)) for i in items))

    def _model(self, item: QTreeWidgetItem) -> str:
        name, sixth = item.data(0, _MODEL), self.sixth.currentData()
        if not catalogue.is_pipeline(name):
            return name
        off = frozenset(n for n, box in enumerate(self.stages, 1) if not box.isChecked())
        return catalogue.pipeline_name(name, off, "" if sixth == "maxent" else sixth)

    def _compared(self) -> list[str]:
        return list(map(self._model, self._ticked()))

    def _ask_for_folder(self) -> None:
        def add(folder: Path) -> None:
            self.list.setCurrentItem(self._add(str(folder)))

        ask_for_folder(self, "A Trained Tagger's Folder", add)
