"""Saving a filter as a subcorpus, and choosing the one to work in."""

from PySide6.QtWidgets import QFormLayout

from workbench.editing.subcorpora import SetSubcorpora, saved_filters
from workbench.gui import wording
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import button, choice, choose, field, label, shrinkable
from workbench.gui.widgets.layout import row
from workbench.model.errors import WorkbenchError
from workbench.search.fields import field_codes, field_names
from workbench.search.index.values import escape
from workbench.search.subcorpora import EXAMPLE, passing, saving

_MOST_VALUES = 500
_TESTS = {"=": "is", "!=": "is not", ">=": "is at least", "<=": "is at most"}


class SubcorpusDialog(Dialog):
    """The form for a subcorpus's name and filter. It counts what passes as the user types."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window, "Subcorpus", "Work in It")
        self._desk, self._project = window.desk, window.desk.project
        self._saved = saved_filters(self._project)
        options = {"": "A new subcorpus"} | {name: name for name in self._saved}
        self.saved, self.remove = choice("Subcorpus", options), button("Remove", self._remove)
        self.name, self.filter = field("Name", "As the filter"), field("Filter", EXAMPLE)
        first, *names = field_names(self._project)
        self.field = choice("Field", {name: name for name in (*names, first)})
        self.test, self.value = choice("Test", _TESTS), choice("Value", {})
        for box in (self.saved, self.field, self.value):
            shrinkable(box)
        self.size_of = label(wrap=True)
        self.size_of.setMinimumHeight(2 * self.fontMetrics().height())
        self.saved.currentIndexChanged.connect(self._load)
        self.field.currentIndexChanged.connect(self._offer_values)
        self.filter.textChanged.connect(self._measure)

        which = row(self.saved, self.remove)
        condition = row(self.field, self.test, self.value, button("Add", self._add))
        for layout, place, share in ((which, 0, 1), (condition, 0, 2), (condition, 2, 3)):
            layout.setStretch(place, share)
        form = QFormLayout(verticalSpacing=8)
        for title, part in (("Subcorpus", which), ("Condition", condition)):
            form.addRow(title, part)
        form.addRow("&Filter", self.filter)
        form.addRow("&Name", self.name)
        form.addRow("", self.size_of)
        self.fill(form, ems=(46, 0))
        choose(self.saved, self._desk.scope.name)
        self._offer_values()
        self._load()
        self.filter.setFocus()

    def _load(self) -> None:
        name = self.saved.currentData()
        self.name.setText(name)
        self.filter.setText(self._saved.get(name, ""))
        self.remove.setEnabled(bool(name))
        self._measure()

    def _offer_values(self) -> None:
        self.value.clear()
        values = field_codes(self._project, self.field.currentData())[1]
        self.value.addItems(list(filter(None, values[:_MOST_VALUES])))

    def _add(self) -> None:
        """Another value of the field that was added last is an alternative to that."""
        name, test, value = (
            self.field.currentData(),
            self.test.currentData(),
            self.value.currentText(),
        )
        opening = f'{name}{test}"' if name.isidentifier() else f'"{name}"{test}"'
        value, text = value if test[0] in "<>" else escape(value), self.filter.text().strip()
        if test == "=" and text.rpartition(" & ")[2].startswith(opening) and text.endswith('"'):
            self.filter.setText(f'{text[:-1]}|{value}"')
        else:
            self.filter.setText(" & ".join(filter(None, [text, f'{opening}{value}"'])))

    def _measure(self) -> None:
        self.ok.setEnabled(False)
        if not (text := self.filter.text().strip()):
            self.size_of.setText("Add a condition, or type a filter.")
            return
        try:
            found = passing(self._project, text)
        except WorkbenchError as error:
            self.size_of.setText(str(error))
        else:
            documents = wording.counted(len(found.documents), "document")
            self.size_of.setText(f"{wording.counted(len(found.ids), 'sentence')} in {documents}.")
            self.ok.setEnabled(bool(found.ids))

    def _remove(self) -> None:
        self._desk.apply(SetSubcorpora("remove subcorpus", {self.saved.currentData(): ""}))
        self.saved.removeItem(self.saved.currentIndex())

    def accept(self) -> None:
        text = self.filter.text().strip()
        name = wording.one_line(self.name.text().strip() or text)
        with self._desk.reporting():
            if saved_filters(self._project).get(name) != text:
                self._project.apply(saving(self._project, name, text))
            self._desk.use_subcorpus(name)
        super().accept()


def ask_for_subcorpus(window: Shell) -> None:
    SubcorpusDialog(window).open()
