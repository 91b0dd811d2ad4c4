"""Confirming every line above a confidence, having seen what that would do."""

from collections.abc import Sequence

from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.gui import wording
from workbench.gui.desk import Desk
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import label, named
from workbench.gui.widgets.layout import row
from workbench.search.lines import BulkConfirmation, ConcordanceLine, confirm_above


class BulkDialog(Dialog):
    """Bulk confirmation of the lines above a confidence threshold, with a preview."""

    def __init__(self, parent: QWidget, desk: Desk, lines: Sequence[ConcordanceLine]) -> None:
        super().__init__(parent, "Confirm in Bulk", "Confirm")
        self._lines = lines
        self.least = named("Least confidence", QSpinBox(minimum=0, maximum=100, suffix="%"))
        self.least.setValue(90)
        self.least.valueChanged.connect(self._preview)
        self.preview = label()
        remark = "They will be marked as confirmed in bulk."
        question = label("Confirm every suggestion that is at least this likely:")
        self.fill(row(question, self.least), self.preview, label(remark, quiet=True), ems=(50, 0))
        self.accepted.connect(lambda: desk.apply(self._outcome.edit))
        self.least.setFocus()
        self.least.selectAll()
        self._preview()

    @property
    def _outcome(self) -> BulkConfirmation:
        return confirm_above(self._lines, self.least.value() / 100)

    def _preview(self) -> None:
        outcome, undecided = self._outcome, sum(bool(line.confidence) for line in self._lines)
        errors = f" Expect about {outcome.expected_errors:.1f} of them to be wrong."
        lines = wording.counted(undecided, "undecided line")
        self.preview.setText(f"That is {outcome.count:,} of {lines}.{errors * bool(outcome.count)}")
        self.ok.setEnabled(outcome.count > 0)
