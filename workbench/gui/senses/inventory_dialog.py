"""Choosing a project's dictionary, its added senses and its grain."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QListWidget, QWidget

from workbench.gui import wording
from workbench.gui.dialogs.paths import ask_for_file, ask_for_files
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import button, label, named
from workbench.gui.widgets.layout import column, row
from workbench.model.inventory import (
    MODERN,
    SUPERSENSES,
    TABLE_GROUPS,
    Grain,
    InventorySpec,
    Source,
)
from workbench.session.inventory_tasks import InventoryChoice, Pick

_TABLES = "*.csv *.tsv *.txt *.xlsx"
_ANY = ";;All files (*)"


def _title(pick: Source | Path) -> str:
    return wording.one_line(pick.name)


class _Picker(QComboBox):
    """A list of built-in choices, which a file can join."""

    def __init__(self, name: str, options: dict[Pick, str], current: Pick) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._picks = list(options)
        self.addItems(list(options.values()))
        self.choose(current)

    @property
    def pick(self) -> Pick:
        return self._picks[self.currentIndex()]

    def choose(self, pick: Pick) -> None:
        if pick and pick not in self._picks:
            self._picks.append(pick)
            self.addItem(_title(pick))
        self.setCurrentIndex(self._picks.index(pick))


class InventoryDialog(Dialog):
    """The form for a project's sense inventory."""

    def __init__(self, parent: QWidget, spec: InventorySpec, grain: Grain) -> None:
        super().__init__(parent, "Sense Inventory", "Use These Senses")
        self.base = _Picker("Dictionary", {None: "WordNet 3.0"}, spec.base)
        grains: dict[Pick, str] = {
            None: "Every sense apart",
            SUPERSENSES: "Supersenses, such as noun.artifact",
            TABLE_GROUPS: "The column “group” of my tables",
        }
        self.grain = _Picker("Grain", grains, grain.sense_map)
        self.modern = QCheckBox("Senses since 2006 (model-written)")
        self.modern.setChecked(MODERN in spec.additions)
        self._added: list[Source | Path] = []
        self.tables = named("Added tables", QListWidget())
        self.tables.setFixedHeight(4 * self.fontMetrics().height())
        self._remove = button("Remove", self._remove_table)
        self.tables.currentRowChanged.connect(lambda at: self._remove.setEnabled(at >= 0))
        self._remove.setEnabled(False)
        self.add_tables([source for source in spec.additions if source != MODERN])

        form = QFormLayout(verticalSpacing=14, horizontalSpacing=14)
        form.addRow(
            "Dictionary",
            self._with_file(
                self.base,
                f"Wordnets and sense tables (*.xml *.gz {_TABLES})",
                "A wordnet in WN-LMF, or a table with the columns lemma, pos, id and gloss. "
                "A table replaces only the words that it lists.",
            ),
        )
        buttons = column(button("Add Table…", self._ask_for_tables), self._remove, None, spacing=4)
        form.addRow("Added senses", column(self.modern, row(self.tables, buttons), spacing=4))
        form.addRow(
            "Grain",
            self._with_file(
                self.grain,
                f"Sense maps (*.sensemap {_TABLES})",
                "A sense map has the columns id and group. To group one word's senses yourself, "
                "use Word ▸ Group Senses.",
            ),
        )
        promise = "Tags follow where their senses map, and the rest are listed. You can undo it."
        self.fill(form, label(promise, wrap=True), ems=(46, 0))

    def _with_file(self, picker: _Picker, kinds: str, hint: str) -> QWidget:
        title = picker.accessibleName()
        choose = button(
            "Choose File…", lambda: ask_for_file(self, title, kinds + _ANY, picker.choose)
        )
        top = row(picker, named(f"Choose a file for the {title.lower()}", choose))
        top.setStretch(0, 1)
        box = QWidget()
        box.setLayout(column(top, label(hint, quiet=True, wrap=True), spacing=4))
        return box

    def _ask_for_tables(self) -> None:
        ask_for_files(self, "Add Senses", f"Sense tables ({_TABLES}){_ANY}", self.add_tables)

    def add_tables(self, tables: list[Source] | list[Path]) -> None:
        self._added += tables
        self.tables.addItems(list(map(_title, tables)))

    def _remove_table(self) -> None:
        del self._added[self.tables.currentRow()]
        self.tables.takeItem(self.tables.currentRow())

    @property
    def choice(self) -> InventoryChoice:
        additions = (*[MODERN] * self.modern.isChecked(), *self._added)
        return InventoryChoice(self.base.pick, additions, self.grain.pick)
