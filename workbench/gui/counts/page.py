"""The Counts page: a query's frequencies or two subcorpora's keyness, as a table and a plot."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QFrame

from workbench.formats.charts.chart import PICTURE_FORMATS
from workbench.formats.charts.writing import count_format, write_count
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.indexed_page import IndexedPage
from workbench.gui.corpus.latest_search import LatestSearch
from workbench.gui.corpus.search import SearchBar
from workbench.gui.counts.controls import GroupingBar, KeynessBar
from workbench.gui.counts.plot import ChartView
from workbench.gui.counts.sampling import SampleBar, SampleDialog
from workbench.gui.counts.table import GridView
from workbench.gui.page_stack import COUNTS
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import choice, choose, label
from workbench.gui.widgets.layout import card, column, fill_page, row, side_by_side, styled
from workbench.model.errors import WorkbenchError
from workbench.search.counting.counts import Count
from workbench.search.counting.exporting import grid_of, plot_of, subject_for
from workbench.search.counting.keyness import Keyness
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


class CountsPage(IndexedPage):
    """Frequency lists, cross-tables, keyness and plots. Each number opens its lines."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._latest = window.component(LatestSearch)
        self._query: Query | None = None
        self._plot: CountPlot | None = None
        self.result: Count | Keyness | None = None
        self.slicer.failed.connect(lambda reason: self._show(None, reason))

        self.mode = choice("Kind of count", {"count": "Frequencies", "keyness": "Keyness"})
        self.bar, self.grouping, self.keyness = SearchBar(), GroupingBar(), KeynessBar()
        self.table, self.chart, self.sampling = GridView(), ChartView(), SampleBar()
        self.warning, self._notes = label(wrap=True), styled("caption", QFrame())
        self._notes.setLayout(column(self.warning, self.sampling, margin=8, spacing=4))
        self.bar.asked.connect(lambda: self.count(self.bar.query))
        self.mode.activated.connect(self.refresh)
        self.grouping.changed.connect(self.refresh)
        self.keyness.changed.connect(self.refresh)
        self.grouping.reshaped.connect(lambda: self._show(self.result))
        self.table.picked.connect(self._open_lines)
        self.chart.picked.connect(self._open_point)

        first = row(self.mode, self.bar, self.keyness, spacing=6)
        first.setStretch(1, 1)
        first.setStretch(2, 1)
        window.toolbars.fill(
            COUNTS,
            ("Draw a Sample", "Draw a sample…"),
            ("Check Sample", "Check the sample"),
            None,
            ("Export Table", "Export table…"),
            ("Export Plot", "Export plot…"),
        )
        self._plot_card = card(self.chart)
        body = side_by_side((card(self.table, self._notes), 57), (self._plot_card, 43))
        fill_page(self, column(first, self.grouping, spacing=6), body, self.status)
        self._desk.restyled.connect(self.chart.restyle)
        self.clear()

    def count(self, query: Query) -> None:
        self._latest.put(query, self)
        self._put(query)
        self._window.pages.switch_to(COUNTS)
        self.refresh()

    def _put(self, query: Query) -> None:
        choose(self.mode, "count")
        self._query = query if query.text.strip() else None
        self.bar.put(query)

    @property
    def _is_count(self) -> bool:
        return bool(self.mode.currentData() == "count")

    def refresh(self) -> None:
        self.bar.setVisible(self._is_count)
        self.grouping.setVisible(self._is_count)
        self.keyness.setVisible(not self._is_count)
        self.status.setText("Counting…")
        super().refresh()

    def steps(self, corpus: Corpus) -> Iterator[None]:
        session, keyness, is_count = self._desk.session, self.keyness, self._is_count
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

    def clear(self) -> None:
        self._show(None)

    @property
    def is_final(self) -> bool:
        return not (self.result and self.result.remarks)

    def _progress(self) -> object:
        """A count may wait for links too."""
        return int(self._desk.session.index.corpus.levels.sum())

    def _show(self, result: Count | Keyness | None, reason: str = "") -> None:
        self.result = result
        count = result if isinstance(result, Count) else None
        self.grouping.follow(count)
        if count:
            count.choose_measure(self.grouping.measure.currentData())
        start = _START if self._is_count else _START_KEYNESS
        grid = grid_of(result, self.grouping.crossed.isChecked()) if result else None
        none = "Nothing was found." if self.is_final else "Nothing yet. The text is being analysed."
        self.table.show_grid(grid, reason or (none if result else start))
        self._plot = plot_of(result) if result else None
        chart = self._plot.chart if self._plot else None
        told = result.notes if result else ()
        self.chart.show_chart(chart, [n for n in chart.notes if n not in told] if chart else ())
        self._plot_card.setVisible(bool(grid and grid.length))
        self.sampling.show_count(count)
        warnings = [*result.remarks, result.warning] if result and result.basis != TEXT else []
        self.warning.setText(" ".join(warnings).strip())
        self.warning.setVisible(bool(self.warning.text()))
        self._notes.setVisible(not (self.warning.isHidden() and self.sampling.isHidden()))
        hint = "Click a number or a bar for its lines." * bool(grid and grid.length)
        self.status.setText(f"{result.summary} {hint}" if result else "")
        self._window.actions_outdated.emit()

    def showEvent(self, event: QEvent) -> None:
        """It takes up the latest search. With none, it starts on that of the latest sample."""
        if query := self._latest.take(self):
            self._put(query)
        elif not self._query and self._desk.is_open:
            for sample in saved_samples(self._desk.project)[-1:]:
                self._put(sample.query)
        if not event.spontaneous():
            self.bar.text.selectAll()
        self.setFocusProxy(self.bar.text if self._is_count else self.mode)
        self.refresh()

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
                self.refresh()

    def check_sample(self) -> None:
        if isinstance(self.result, Count) and self.result.draw:
            self._check(self.result.draw)

    def _check(self, draw: Draw) -> None:
        """The lines that are still to do come first."""
        rows = draw.rows[np.argsort(draw.is_checked, kind="stable")]
        title = f"Sample of {query_title(draw.sample.query)}, seed {draw.sample.seed}"
        self._open_lines((draw.matches[rows], title), self.sampling.blind.isChecked())

    def ask_to_export(self, table: bool) -> None:
        title, kinds = ("Export Table", _TABLES) if table else ("Export Plot", _PLOTS)
        ending = "-counts.csv" if table else "-counts.pdf"
        self._window.files.ask_for_destination(title, ending, kinds, partial(self.export, table))

    def export(self, table: bool, path: Path) -> None:
        with self._desk.reporting():
            if not self.result:
                raise WorkbenchError("There is no count to export. Search first.")
            to = count_format(None, path)
            crossed = to in PICTURE_FORMATS and self.grouping.crossed.isChecked()
            arguments = subject_for(self.result, to, table, crossed), to, path
            self.write_in_background(path, write_count, arguments)
