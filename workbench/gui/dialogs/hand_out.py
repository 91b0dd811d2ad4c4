"""Choosing who gets a copy of the project, and which part of it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QSpinBox, QWidget

from workbench.editing.annotators.sampling import Assignment
from workbench.gui import wording
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import button, choice, label, named
from workbench.gui.widgets.layout import row
from workbench.model.text import DocumentEntry

_ABOUT = "The copy has the texts and the project's own senses, but none of your decisions."
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class HandOutDialog(Dialog):
    """The colleague's name, the documents, and any sample to draw from them."""

    def __init__(self, parent: QWidget, documents: Sequence[DocumentEntry]) -> None:
        super().__init__(parent, "Hand Out a Copy", "Choose File…")
        self._documents = documents
        self.name = named("Colleague's name", QLineEdit(placeholderText="Your colleague's name"))
        self.blind = QCheckBox("&Hide the model's sense suggestions")
        self.list = named("Documents", QListWidget())
        self.list.setSpacing(2)
        self.list.ensurePolished()  # Or its rows would move at the first tick.
        for document in documents:
            QListWidgetItem(document.name, self.list).setCheckState(_TICKS[True])
        self.sampled = QCheckBox("Only a random &sample of")
        self.size_ = named("Size of the sample", QSpinBox(minimum=1, maximum=999_999, value=100))
        self.unit = choice("Unit", {"sentence": "sentences", "document": "documents"})
        self.seed = named("Seed", QSpinBox(maximum=999_999, value=1))
        self.total = label(quiet=True, wrap=True)
        ticks = button("All", lambda: self._tick(True)), button("None", lambda: self._tick(False))
        self.fill(
            *(label(_ABOUT, wrap=True), self.name, self.blind),
            *(row(label("Documents"), None, *ticks), self.list),
            row(self.sampled, self.size_, self.unit, label("with the seed"), self.seed, None),
            self.total,
            ems=(44, 36),
        )
        self.name.textChanged.connect(lambda: self._refresh())
        for changed in (
            *(self.list.itemChanged, self.sampled.toggled, self.unit.currentIndexChanged),
            *(self.size_.valueChanged, self.seed.valueChanged),
        ):
            changed.connect(lambda: self._refresh())
        self._refresh()
        self.name.setFocus()

    @property
    def assignment(self) -> Assignment:
        rows = enumerate(self._documents)
        ticked = {d.id for at, d in rows if self.list.item(at).checkState() == _TICKS[True]}
        size = self.size_.value() if self.sampled.isChecked() else None
        return Assignment(ticked, size, self.unit.currentData(), self.seed.value())

    def _tick(self, ticked: bool) -> None:
        self.list.blockSignals(True)
        for at in range(self.list.count()):
            self.list.item(at).setCheckState(_TICKS[ticked])
        self.list.blockSignals(False)
        self._refresh()

    def _refresh(self) -> None:
        assignment = self.assignment
        for field in (self.size_, self.unit, self.seed):
            field.setEnabled(self.sampled.isChecked())
        offered = any(d.sentences for d in self._documents if d.id in (assignment.documents or ()))
        given = assignment.sentences(self._documents) if offered else set()
        holding = [d for d in self._documents if not given.isdisjoint(d.sentences)]
        sentences = wording.counted(len(given), "sentence")
        text = f"{sentences} in {wording.counted(len(holding), 'document')}."
        if len(given) < sum(len(d.sentences) for d in holding):
            text += " The rest come as context, and are skipped."
        self.total.setText(text)
        self.ok.setEnabled(offered and bool(self.name.text().strip()))
