"""What to count by, and which subcorpora to compare."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from workbench.gui.widgets.fields import choice, label, refill
from workbench.gui.widgets.layout import row
from workbench.search.counting.counts import MEASURES, Count
from workbench.search.counting.frequencies import COUNTABLE
from workbench.search.counting.layouts import can_cross

_FIRST = ("sense", "lemma", "word")
_ATTRIBUTES = {name: name for name in (*_FIRST, *COUNTABLE)}
_BINS = {
    "": "each value", "2": "bins of 2", "5": "bins of 5", "10": "bins of 10", "20": "bins of 20",
    "25": "bins of 25", "50": "bins of 50", "100": "bins of 100",
    "day": "by day", "month": "by month", "year": "by year",
}  # fmt: skip


def _growing(name: str, options: Mapping[str, str]) -> QComboBox:
    box = choice(name, options)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMaximumWidth(18 * box.fontMetrics().horizontalAdvance("M"))
    return box


class GroupingBar(QWidget):
    """An attribute, two metadata fields, and the measure that is shown."""

    changed = Signal()
    reshaped = Signal()
    """The same count is to be shown in another way."""

    def __init__(self) -> None:
        super().__init__()
        self.attribute = choice("Count by", _ATTRIBUTES | {"": "no attribute"})
        self.field, self.second = _growing("For each", {}), _growing("And for each", {})
        self.bins, self.measure = _growing("Bins", _BINS), _growing("Show", {})
        self.crossed = QCheckBox("Cross-table")
        self.crossed.setChecked(True)
        self.crossed.setToolTip("Otherwise a list, with every measure and the dispersion.")
        self._and = label("and")
        # The bins of a year make no sense for a party.
        self.field.currentIndexChanged.connect(lambda: self.bins.setCurrentIndex(0))
        for box in (self.attribute, self.field, self.bins, self.second):
            box.activated.connect(self._change)
        self.measure.activated.connect(self.reshaped)
        self.crossed.clicked.connect(self.reshaped)
        by = label("Count by"), self.attribute, label("in"), self.field, self.bins
        self._show = label("Show")
        shown = self._show, self.measure, self.crossed
        self.setLayout(row(*by, self._and, self.second, None, *shown))

    @property
    def by(self) -> list[str]:
        field, bins = self.field.currentData(), self.bins.currentData()
        fields = [f"{field}:{bins}" if bins else field, self.second.currentData()] if field else []
        return list(filter(None, [self.attribute.currentData(), *fields]))

    def offer_fields(self, names: Sequence[str]) -> None:
        fields = {"doc." * (name in COUNTABLE) + name: f"each {name}" for name in names}
        refill(self.field, {"": "all the text"} | fields)
        refill(self.second, {"": "no other field"} | fields)
        self._adapt()

    def follow(self, count: Count | None) -> None:
        """Offer what suits it. New measures start at the first, so estimates show once they can."""
        self._show.setVisible(bool(count))
        self.measure.setVisible(bool(count))
        self.crossed.setVisible(bool(count and can_cross(count)))
        if count is None:
            return
        values = count.table.fields[0].values if count.table.fields else ()
        numeric = any(value.lstrip("-")[:1].isdigit() for value in values)
        self.bins.setVisible(numeric or bool(self.bins.currentData()))
        measures = count.measures
        if list(measures) != [self.measure.itemData(at) for at in range(self.measure.count())]:
            self.measure.clear()
        refill(self.measure, {measure: MEASURES[measure].lower() for measure in measures})

    def _adapt(self) -> None:
        for part in (self._and, self.second):
            part.setVisible(bool(self.field.currentData()))
        if not self.field.currentData():
            self.bins.hide()

    def _change(self) -> None:
        self._adapt()
        self.changed.emit()


class KeynessBar(QWidget):
    """Two subcorpora, and the attribute to compare them by."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.attribute = choice("Compare by", {"lemma": "lemma"} | _ATTRIBUTES)
        self.focus, self.reference = _growing("Focus", {}), _growing("Reference", {})
        for box in (self.attribute, self.focus, self.reference):
            box.activated.connect(self.changed)
        parts = label("by"), self.attribute, label("of"), self.focus
        self.setLayout(row(*parts, label("against"), self.reference, None))

    def offer_parts(self, names: Sequence[str]) -> None:
        parts = {name: name for name in names}
        refill(self.focus, {"": "choose a subcorpus"} | parts)
        refill(self.reference, {"": "the rest"} | parts)
