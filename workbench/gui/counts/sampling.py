"""Drawing a sample of a count's lines, and saying how far its checking has come."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWidget

from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import button, choice, choose, label, named
from workbench.gui.widgets.layout import column, row
from workbench.search.counting.counts import DEFAULT_WIDTH, Count
from workbench.search.counting.samples import MOST_SEED, Draw, Sample

_USUAL_SIZE, _USUAL_STRATUM, _MOST_STRATA = 50, 20, 10
_WHY = (
    "Check these lines in the order given. Each sense's share then gets a 95% interval, which "
    "corrects for the tagger's errors. With the same seed, a larger size keeps these lines."
)


def _number(name: str, least: int, most: int, value: int, suffix: str = "") -> QSpinBox:
    box = named(name, QSpinBox(minimum=least, maximum=most, suffix=suffix))
    box.setValue(value)
    box.setKeyboardTracking(False)
    return box


def _usual(count: Count) -> Sample:
    """A count of a few groups gets a sample of each, or the small ones would have no estimate."""
    fields = count.table.fields
    if fields and len(set(fields[0].codes.tolist())) <= _MOST_STRATA:
        return Sample(count.asked, _USUAL_STRATUM, by=fields[0].name)
    return Sample(count.asked, _USUAL_SIZE)


class SampleDialog(Dialog):
    """The size, strata and seed of a query's sample."""

    def __init__(
        self,
        parent: QWidget,
        count: Count,
        fields: Sequence[str],
        width: float,
        then: Callable[[Sample | None], object],
    ) -> None:
        """`then` gets None if the sample is to be forgotten."""
        super().__init__(parent, "Random Sample", "Check the Lines")
        start = count.draw.sample if count.draw else _usual(count)
        size = max(start.size, count.estimates.size_for(width)[0] if count.estimates else 0)
        self.lines = _number("Lines", 1, 1_000_000, size)
        self.seed = _number("Seed", 0, MOST_SEED, start.seed)
        strata = {name: f"for each {name}" for name in [*fields, start.by] if name}
        self.by = choice("Drawn", {"": "from all the matches"} | strata)
        choose(self.by, start.by)
        form = QFormLayout()
        form.addRow("&Lines", self.lines)
        form.addRow("&Drawn", self.by)
        form.addRow("&Seed", self.seed)
        self.total = label()
        form.addRow("", self.total)

        def chosen() -> Sample:
            return Sample(start.query, self.lines.value(), self.seed.value(), self.by.currentData())

        def show_total() -> None:
            matches = count.table.matches
            drawn = len(Draw(chosen(), matches).rows)
            self.total.setText(f"That is {drawn:,} of the {len(matches):,} lines.")

        def forget() -> None:
            self.reject()
            then(None)

        def draw() -> None:
            self.lines.interpretText()
            self.seed.interpretText()
            then(chosen())

        extra = [row(button("Forget the Sample", forget), None)] if count.draw else []
        self.fill(label(_WHY, wrap=True), form, *extra)
        self.lines.selectAll()
        self.accepted.connect(draw)
        self.lines.valueChanged.connect(show_total)
        self.by.currentIndexChanged.connect(show_total)
        show_total()


class SampleBar(QWidget):
    """The state of the query's sample, and how it is to be checked."""

    def __init__(self) -> None:
        super().__init__()
        self._count: Count | None = None
        self.text = label(quiet=True, wrap=True)
        self.blind = QCheckBox("Hide suggestions while I check")
        self.blind.setToolTip("So that the tagger cannot sway you.")
        self._width = _number("Wanted width", 1, 100, round(100 * DEFAULT_WIDTH), " points")
        self._width.setPrefix("Intervals within ")
        self._width.setToolTip("How wide you want an interval to be, at most.")
        self._width.valueChanged.connect(lambda: self.show_count(self._count))
        self.setLayout(column(self.text, row(self.blind, None, self._width), spacing=6))

    @property
    def wanted_width(self) -> float:
        return self._width.value() / 100

    def show_count(self, count: Count | None) -> None:
        self._count = count
        self.setVisible(bool(count and len(count.table.matches)))
        if count:
            notes = [*count.sample_notes, count.advice(self.wanted_width)]
            invitation = "A checked random sample gives each sense's share with a 95% interval."
            if count.remarks:
                invitation = "You can draw a sample once all the lines are found."
            self.text.setText(" ".join(notes).strip() or invitation)
            self._width.setVisible(bool(count.estimates))
