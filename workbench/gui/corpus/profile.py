"""A word's profile: its senses by document, and its word sketch."""

import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.editing.edits import Change
from workbench.execution.background_tasks import BackgroundTask
from workbench.formats.charts.writing import count_format, write_count
from workbench.formats.writing import check_destination
from workbench.gui import wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.sketch_view import SketchView
from workbench.gui.dialogs.paths import ask_where_to_write
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import (
    ElidedLabel,
    button,
    choice,
    choose,
    field,
    label,
    pos_choice,
)
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.search.counting.parts import part_names
from workbench.search.matches import Matches
from workbench.search.profiles import ProfileRow
from workbench.search.sketches.layouts import subject_of
from workbench.search.sketches.sketch import Sketch
from workbench.session.sketching import sketch_of

_KINDS = "PDF (*.pdf);;SVG (*.svg);;PNG (*.png);;CSV (*.csv);;Excel (*.xlsx)"
_RECOUNT_SECONDS = 3.0
"""While the analysis is still coming in."""


def _offer(box: QComboBox, options: Mapping[str, str]) -> None:
    """What was chosen stays so, if it is still there."""
    if [box.itemData(at) for at in range(box.count())] != list(options):
        chosen = box.currentData()
        box.clear()
        for value, text in options.items():
            box.addItem(text, value)
        choose(box, chosen)


class ProfilePage(QWidget):
    """A word's sense distribution, beside its collocates by grammatical relation."""

    def __init__(self, window: Shell) -> None:
        from workbench.gui.corpus.sense_plot import SensePlot  # It brings pyqtgraph.

        super().__init__()
        self._window, self._desk = window, window.desk
        self._followed = self._asked = "", ""
        self._due = 0.0
        """When to count again, or 0 once all is analysed."""
        self.slicer, self.runner = TimeSlicer(self), TaskRunner(self)
        self.lemma = field("Lemma", "bank")
        self.pos_tag = pos_choice(self.lemma)
        self.sense, self.part = choice("Sense", {}), choice("Subcorpus", {})
        for box in (self.sense, self.part):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(30)
        self.lemma.returnPressed.connect(self._ask)
        for box in (self.pos_tag, self.sense, self.part):
            box.activated.connect(self._ask)
        self.plot, self.view, self.status = SensePlot(), SketchView(), ElidedLabel(quiet=True)
        self.senses = TableView(
            "Senses in use",
            [
                Column("", lambda sense: "■", 1.6, colour=lambda sense: self.plot.ink(sense.name)),
                Column("Sense", lambda sense: sense.name, 10.4, tooltip=lambda sense: sense.name),
                Column("Uses", lambda sense: f"{len(sense.lines):,}", 4.1, True),
                Column("✓", lambda sense: f"{sense.confirmed.total():,}", 4.1, True),
                Column("Gloss", lambda sense: sense.gloss, colour="quiet"),
            ],
        )
        self.senses.opened.connect(self._open_sense)
        self.senses.setFixedHeight(14 * self.fontMetrics().height())
        self.view.picked.connect(self._open_lines)
        self.export_button = button("Export Sketch…", self.ask_to_export)
        asking = self.lemma, self.pos_tag, self.sense, self.part, button("Show", self._ask)
        foot = row(self.status, self.export_button)
        foot.setStretch(0, 1)
        body = side_by_side((card(self.plot, self.senses), 33), (card(self.view), 67))
        fill_page(self, row(label("Lemma"), *asking, None), body, foot)
        self.setFocusProxy(self.lemma)
        self.slicer.failed.connect(self._clear)
        self._desk.opened.connect(self._clear)
        self._desk.edited.connect(self._follow_edit)
        self._desk.ticked.connect(self._follow_analysis)
        self._desk.restyled.connect(lambda: self._show(self.view.sketch))
        self._clear()

    def showEvent(self, event: QEvent) -> None:
        """It turns to the selected word, if that is a new one."""
        target = self._window.place.target
        if target and (target.lemma, target.pos) != self._followed:
            self._followed = target.lemma, target.pos
            self.lemma.setText(wording.spaced(target.lemma))
            choose(self.pos_tag, target.pos)
        if not event.spontaneous():
            self.lemma.selectAll()
            self._ask()

    def _ask(self) -> None:
        if (asked := (self.lemma.text().strip(), self.pos_tag.currentData())) != self._asked:
            self._asked = asked
            self._clear()
        self.refresh()

    def refresh(self) -> None:
        if self._asked[0] and self._desk.documents:
            self.status.setText("Counting…")
            self.slicer.start(self._counting(), lambda pause: None)

    def _counting(self) -> Iterator[None]:
        session = self._desk.session
        yield from session.index.catch_up()
        parts = part_names(self._desk.project, session.index.corpus)
        _offer(self.part, {"": "all the text"} | {name: name for name in parts})
        chosen = self.sense.currentData(), self.part.currentData()
        self._show((yield from sketch_of(session, *self._asked, *chosen)))

    def _follow_edit(self, change: Change) -> None:
        if change.documents:  # Its lines may be gone.
            self._clear()
        if self.isVisible():
            self.refresh()

    def _follow_analysis(self) -> None:
        if self._due and self.isVisible() and not self.slicer.busy:
            is_last = not self._desk.session.busy
            if is_last or time.monotonic() > self._due:
                self.refresh()

    def _clear(self, reason: str = "") -> None:
        self.slicer.stop()
        _offer(self.sense, {"": "all senses"})
        self._show(None)
        self.status.setText(reason)

    def _show(self, sketch: Sketch | None) -> None:
        senses = sketch.profile.senses if sketch else []
        self.plot.show_senses(senses)
        self.senses.show_rows(senses)
        self.view.show_sketch(sketch)
        self.export_button.setEnabled(bool(sketch and sketch.relations))
        self._due = 0
        if sketch:
            options = {s.name: f"{s.name}  {s.gloss[:70]}" for s in senses if s.key}
            unused = {sketch.sense: sketch.sense} if sketch.sense not in ("", *options) else {}
            _offer(self.sense, {"": "all senses"} | options | unused)
            if waiting := sketch.unanalysed > 0:
                self._due = time.monotonic() + _RECOUNT_SECONDS
            self.status.setText(
                f"{sketch.profile.summary}{' so far' * waiting}. Pale bars are suggestions. Each "
                "partner has its count and logDice. "
                "Click one, or double-click a sense, for its lines."
            )

    def _open_sense(self, sense: ProfileRow) -> None:
        self._open_lines(sense.lines, sense.name if sense.key else f"{self._asked[0]} {sense.name}")

    def _open_lines(self, lines: Matches, title: str) -> None:
        self._window.component(ConcordancePage).show_matches(lines, title)

    def ask_to_export(self) -> None:
        beside = self._window.files.suggested_path()
        suggestion = beside.with_name(f"{beside.stem}-sketch.pdf")
        ask_where_to_write(self, "Export Sketch", suggestion, _KINDS, self.export)

    def export(self, path: Path) -> None:
        """In another process, as drawing takes a second or more."""
        desk = self._desk
        with desk.reporting():
            to = count_format(None, path)
            check_destination(path, desk.project.own_files)
            if sketch := self.view.sketch:
                arguments = subject_of(sketch, to), to, path
                task = BackgroundTask(
                    write_count, arguments, lambda _: desk.exported.emit(path), desk.failed.emit
                )
                self.runner.ask(str(path), task)
