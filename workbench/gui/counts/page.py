"""The Counts page: a query's frequencies or two subcorpora's keyness, as a table and a plot."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from workbench.editing.edits import Change
from workbench.execution.background_tasks import BackgroundTask
from workbench.formats.charts.chart import PICTURE_FORMATS
from workbench.formats.charts.writing import count_format, write_count
from workbench.formats.writing import check_destination
from workbench.gui.background.runner import TaskRunner
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.search import SearchBar
from workbench.gui.counts.controls import GroupingBar, KeynessBar
from workbench.gui.counts.plot import ChartView
from workbench.gui.counts.sampling import SampleBar, SampleDialog
from workbench.gui.counts.table import GridView
from workbench.gui.dialogs.paths import ask_where_to_write
from workbench.gui.page_stack import COUNTS
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import ElidedLabel, button_for, choice, choose, label
from workbench.gui.widgets.layout import card, column, fill_page, row, side_by_side, styled
from workbench.model.errors import WorkbenchError
from workbench.search.counting.counts import Count
from workbench.search.counting.exporting import grid_of, plot_of, subject_for
from workbench.search.counting.keyness import Keyness
from workbench.search.counting.layouts import can_cross
from workbench.search.counting.parts import part_names
from workbench.search.counting.results import TEXT, CountPlot, Lines
from workbench.search.counting.samples import (
    Draw,
    Sample,
    forget_sample,
    save_sample,
    saved_samples,
)
from workbench.search.counting.wording import query_title
from workbench.search.fields import field_names
from workbench.search.index.corpus import Corpus
from workbench.search.plain import Query
from workbench.session import counting

_TABLES = "CSV (*.csv);;Excel (*.xlsx);;PDF (*.pdf);;SVG (*.svg);;PNG (*.png)"
_PLOTS = "PDF (*.pdf);;SVG (*.svg);;PNG (*.png);;Its numbers (*.csv *.xlsx)"
_START = "Search for a word or a pattern, to count its uses."
_START_KEYNESS = "Choose a subcorpus, to see what sets it apart."
_RECOUNT_SECONDS = 3.0
"""While the analysis is still coming in."""


class CountsPage(QWidget):
    """Frequency lists, cross-tables, keyness and plots. Each number opens its lines."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._query: Query | None = None
        self._counted: Corpus | None = None
        self._plot: CountPlot | None = None
        self._due = 0.0
        self.result: Count | Keyness | None = None
        self.slicer, self.runner = TimeSlicer(self), TaskRunner(self)
        self.slicer.failed.connect(self._clear)

        self.mode = choice("Kind of count", {"count": "Frequencies", "keyness": "Keyness"})
        self.bar, self.grouping, self.keyness = SearchBar(), GroupingBar(), KeynessBar()
        self.table, self.chart, self.sampling = GridView(), ChartView(), SampleBar()
        self.status, self.warning = ElidedLabel(quiet=True), styled("banner", label(wrap=True))
        self.warning.setMargin(4)
        self.bar.asked.connect(lambda: self.count(self.bar.query))
        self.mode.activated.connect(self.recount)
        self.grouping.changed.connect(self.recount)
        self.keyness.changed.connect(self.recount)
        self.grouping.reshaped.connect(lambda: self._show(self.result))
        self.table.picked.connect(self._open_lines)
        self.chart.picked.connect(self._open_point)
        self.sampling.draw_asked.connect(self.ask_for_sample)
        self.sampling.check_asked.connect(self.check_sample)

        first = row(self.mode, self.bar, self.keyness, spacing=12)
        first.setStretch(1, 1)
        first.setStretch(2, 1)
        exports = (button_for(window.named_actions[n]) for n in ("Export Table", "Export Plot"))
        foot = row(self.status, *exports)
        foot.setStretch(0, 1)
        body = side_by_side((card(self.table), 57), (card(self.chart), 43))
        top = column(first, self.grouping, spacing=6)
        fill_page(self, top, body, column(self.warning, self.sampling, foot, spacing=6))
        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)
        self._desk.ticked.connect(self._follow_analysis)
        self._desk.restyled.connect(self.chart.restyle)
        self._clear()

    def count(self, query: Query) -> None:
        choose(self.mode, "count")
        self._query = query if query.text.strip() else None
        self.bar.put(query)
        self._window.pages.switch_to(COUNTS)
        self.recount()

    def recount(self) -> None:
        is_count = self.mode.currentData() == "count"
        self.bar.setVisible(is_count)
        self.grouping.setVisible(is_count)
        self.keyness.setVisible(not is_count)
        if self._desk.documents:
            self.slicer.start(self._counting(is_count), lambda pause: None)

    def _counting(self, is_count: bool) -> Iterator[None]:
        session, keyness = self._desk.session, self.keyness
        self.status.setText("Counting…")
        yield from session.index.catch_up()
        self._counted = corpus = session.index.corpus
        self.grouping.offer_fields(field_names(corpus))
        result: Count | Keyness | None = None
        if is_count and self._query:
            result = yield from counting.count(session, self._query, self.grouping.by)
        elif not is_count:
            keyness.offer_parts(part_names(self._desk.project, corpus))
            if focus := keyness.focus.currentData():
                by, other = keyness.attribute.currentData(), keyness.reference.currentData()
                result = counting.keyness(session, corpus, by, focus, other)
        yield
        self._show(result)

    def _clear(self, reason: str = "") -> None:
        self.slicer.stop()
        self._show(None, reason)

    def _show(self, result: Count | Keyness | None, reason: str = "") -> None:
        self.result, self._due = result, time.monotonic() + _RECOUNT_SECONDS
        count = result if isinstance(result, Count) else None
        if count:
            self.grouping.offer_measures(count.measures, can_cross(count))
            count.choose_measure(self.grouping.measure.currentData())
        start = _START if self.mode.currentData() == "count" else _START_KEYNESS
        grid = grid_of(result, self.grouping.crossed.isChecked()) if result else None
        none = "Nothing so far." if result and result.remarks else "Nothing matches."
        self.table.show_grid(grid, reason or (none if result else start))
        self._plot = plot_of(result) if result else None
        self.chart.show_chart(self._plot.chart if self._plot else None)
        self.sampling.show_count(count)
        warnings = [*result.remarks, result.warning] if result and result.basis != TEXT else []
        self.warning.setText(" ".join(warnings).strip())
        self.warning.setVisible(bool(self.warning.text()))
        self.status.setText(f"{result.summary} Click a number for its lines." if result else "")
        self._window.actions_outdated.emit()

    def _start_afresh(self) -> None:
        self._clear()
        if self.isVisible():
            self.recount()

    def _follow_edit(self, change: Change) -> None:
        if change.documents:  # Its lines may be gone.
            self._clear()
        if self.isVisible():
            self.recount()

    def _follow_analysis(self) -> None:
        waiting = self.isVisible() and self.result and self.result.remarks and not self.slicer.busy
        changed = waiting and self._desk.session.index.corpus is not self._counted
        if changed and time.monotonic() >= self._due:
            self.recount()

    def showEvent(self, event: QEvent) -> None:
        """It starts on the concordance's search, or else on that of the latest sample."""
        if not self._query and self._desk.is_open:
            sampled = [sample.query for sample in saved_samples(self._desk.project)]
            for query in (*sampled, self._window.component(ConcordancePage).bar.query):
                if query.text.strip():
                    self._query = query
                    self.bar.put(query)
        self.setFocusProxy(self.bar.text if self.mode.currentData() == "count" else self.mode)
        self.recount()

    def _open_lines(self, lines: Lines, blind: bool = False) -> None:
        self._window.component(ConcordancePage).show_matches(*lines, hide_suggestions=blind)

    def _open_point(self, series: int, category: int) -> None:
        if self._plot:
            self._open_lines(self._plot.lines(series, category))

    @property
    def has_lines(self) -> bool:
        """And all of them: a sample of the first to be analysed would not be random."""
        count = self.result
        return isinstance(count, Count) and len(count.table.matches) > 0 and not count.remarks

    @property
    def has_sample(self) -> bool:
        return self.has_lines and isinstance(self.result, Count) and self.result.draw is not None

    def ask_for_sample(self) -> None:
        if isinstance(count := self.result, Count):
            with self._desk.reporting():
                Sample(count.asked, 1).check()
                fields = [factor.name for factor in count.table.fields]
                fields += [n for n in field_names(count.table.matches.corpus) if n not in fields]
                then = partial(self._keep_sample, count)
                SampleDialog(self, count, fields, self.sampling.wanted_width, then).open()

    def _keep_sample(self, count: Count, sample: Sample | None) -> None:
        with self._desk.reporting():
            if sample:
                save_sample(self._desk.project, sample)
                self._check(Draw(sample, count.table.matches))
            elif count.draw:
                forget_sample(self._desk.project, count.draw.sample.query)
                self.recount()

    def check_sample(self) -> None:
        if isinstance(self.result, Count) and self.result.draw:
            self._check(self.result.draw)

    def _check(self, draw: Draw) -> None:
        """The lines that are still to do come first."""
        rows = draw.rows[np.argsort(draw.is_checked, kind="stable")]
        title = f"Sample of {query_title(draw.sample.query)}, seed {draw.sample.seed}"
        self._open_lines((draw.matches[rows], title), self.sampling.blind.isChecked())

    def ask_to_export(self, table: bool) -> None:
        beside = self._window.files.suggested_path()
        name = f"{beside.stem}-counts{'.csv' if table else '.pdf'}"
        title, kinds = ("Export Table", _TABLES) if table else ("Export Plot", _PLOTS)
        ask_where_to_write(self, title, beside.with_name(name), kinds, partial(self.export, table))

    def export(self, table: bool, path: Path) -> None:
        """In another process, as drawing takes a second or more."""
        with self._desk.reporting():
            if not self.result:
                raise WorkbenchError("There is no count to export. Search first.")
            to = count_format(None, path)
            check_destination(path, self._desk.project.own_files)
            crossed = to in PICTURE_FORMATS and self.grouping.crossed.isChecked()
            arguments = subject_for(self.result, to, table, crossed), to, path
            task = BackgroundTask(
                write_count,
                arguments,
                lambda _: self._desk.exported.emit(path),
                self._desk.failed.emit,
            )
            self.runner.ask(str(path), task)
