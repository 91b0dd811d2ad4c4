"""Naming groups for one word's senses."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QGridLayout, QLineEdit, QScrollArea, QWidget

from workbench.gui import theme
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.senses.rows import SenseRow
from workbench.gui.widgets.fields import field, label

_IN_VIEW = 10


class GroupsDialog(Dialog):
    """A field beside each sense, for the name of its group."""

    about_words = True

    def __init__(
        self,
        parent: QWidget,
        word: str,
        senses: Sequence[SenseRow],
        own: Mapping[str, str],
        mapped: Mapping[str, str],
    ) -> None:
        """`own` and `mapped` give a key's group: the user's, and the sense map's."""
        super().__init__(parent, "Group Senses", "Group")
        self.fields: dict[str, QLineEdit] = {}
        grid = QGridLayout()
        grid.setSpacing(8)
        for at, sense in enumerate(senses):
            name = self.fields[sense.key] = field(
                f"Group of {sense.name}", mapped.get(sense.key, "")
            )
            name.setText(own.get(sense.key, ""))
            name.setFixedWidth(11 * self.fontMetrics().horizontalAdvance("M"))
            title = label(sense.name)
            title.setFont(theme.font(bold=True))
            for place, widget in enumerate((name, title, label(sense.gloss, wrap=True))):
                grid.addWidget(widget, at, place)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(len(senses), 1)
        sheet, area = QWidget(), QScrollArea(widgetResizable=True)
        area.setAccessibleName("Senses and their groups")
        sheet.setLayout(grid)
        area.setWidget(sheet)
        hint = (
            f"Senses of the {word} that you give the same name count as one, throughout the "
            "project. Tags on single senses are kept beneath."
        )
        self.fill(label(hint, wrap=True), area, ems=(54, 12 + 3 * min(len(senses), _IN_VIEW)))
        next(iter(self.fields.values())).setFocus()

    @property
    def names(self) -> dict[str, str]:
        return {key: name.text() for key, name in self.fields.items()}
