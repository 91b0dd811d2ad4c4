"""Filling the concordance's table: lines as they are found, more as analysis comes, and sorting."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.gui import wording
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.corpus.lines import LinesTable
from workbench.gui.desk import Desk
from workbench.search.line_list import Order, in_order
from workbench.search.lines import ConcordanceLine
from workbench.search.matches import Matches
from workbench.search.plain import Query
from workbench.search.profiles import units_among
from workbench.session.live_search import LiveSearch

_REST_MS = 500
"""Between the rounds of a search that awaits analysis."""
_AT_ONCE = 2_000
"""So many lines are read with no pause."""


class LineFinder(QObject):
    """Runs one search into a `LinesTable`, and the long jobs on its lines, between keystrokes."""

    changed = Signal()
    """The lines or the summary."""
    first_shown = Signal()

    def __init__(self, desk: Desk, table: LinesTable) -> None:
        super().__init__(table)
        self._desk, self._table = desk, table
        self._live: LiveSearch | None = None
        self._title = self._units = self._progress = ""
        self.searching, self.working = TimeSlicer(self), TimeSlicer(self)
        self.searching.stepped.connect(self.changed)
        self.searching.finished.connect(self._end_round)
        self.searching.failed.connect(self.clear)
        self.working.stepped.connect(self.changed)
        self.working.finished.connect(self.changed)
        self.working.failed.connect(desk.failed)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._search_again)
        desk.analysed.connect(self._follow_analysis)

    @property
    def summary(self) -> str:
        lines = wording.counted(len(self._table.rows), "line")
        if self.working.busy:
            return self._progress
        if self._live and self._live.waiting:
            return f"{lines} so far, with {wording.counted(self._live.waiting, 'sentence')} to go"
        if self.searching.busy:
            return f"Searching… {lines}"
        shown = self._live or self._title
        return f"{lines}{self._units}" + f": {self._title}" * bool(self._title) if shown else ""

    def clear(self, reason: str = "") -> None:
        self.searching.stop()
        self.working.stop()
        self._live, self._title, self._units = None, "", ""
        self._table.blind, self._table.placeholder = False, reason
        self._table.show_matches(None)
        self.changed.emit()

    def search(self, query: Query, order: Order) -> None:
        self.clear()
        self.searching.start(self._first_round(query, order), self._add)

    def show(self, matches: Matches, title: str, blind: bool) -> None:
        self.clear()
        self._title, self._table.blind = title, blind
        self._add(matches)
        self._end_round()

    def _first_round(self, query: Query, order: Order) -> Iterator[Matches | None]:
        self._live = LiveSearch(self._desk.session, query.parsed())
        if order in ("corpus", "likeness"):
            yield from self._live.new_matches()
            return
        found = []
        for block in self._live.new_matches():
            found += [block] if block else []
            yield None
        if found:
            ordered = yield from in_order(Matches.joined(found[0].corpus, found), order)
            yield ordered

    def _add(self, matches: Matches | None) -> None:
        if matches:
            first = not self._table.lines
            self._table.add_matches(matches)
            if first:
                self.first_shown.emit()

    def _end_round(self) -> None:
        table, waiting = self._table, bool(self._live and self._live.waiting)
        self._units = units_among(table.lines.matches) if table.lines and not table.blind else ""
        table.placeholder = (
            "Nothing yet. The text is being analysed." if waiting else "Nothing was found."
        )
        table.viewport().update()
        self.changed.emit()
        session = self._desk.session
        if waiting and (session.busy or not session.index.up_to_date):
            self._rest.start()

    def _follow_analysis(self) -> None:
        if self._live and self._live.waiting and not self._rest.isActive():
            self._rest.start()

    def take_in_documents(self) -> None:
        """Some were added after those that have been searched."""
        self._rest.start()

    def _search_again(self) -> None:
        if self._live and (self.searching.busy or self.working.busy):
            self._rest.start()
        elif self._live and self._table.isVisible():
            self.searching.start(self._live.new_matches(), self._add)

    def resume(self) -> None:
        """A page that is out of sight does not search."""
        if self._live:
            self._search_again()

    def run(self, task: str, steps: Iterator[Any]) -> None:
        """A long job. A step that is a number is how many lines are done."""

        def take(step: object) -> None:
            self._progress = f"{task}… {step:,}" if isinstance(step, int) else f"{task}…"

        if self.working.busy:
            self._desk.tell("Wait until the last command is done, or search again to stop it.")
        else:
            take(None)
            self.working.start(steps, take)

    def sort(self, order: Order) -> None:
        def steps() -> Iterator[Any]:
            table, index = self._table, self._desk.session.index
            yield from index.catch_up()
            if lines := table.lines:
                ordered = yield from lines.sorting(index.corpus, order, table.current or 0)
                later = lines.matches[len(ordered) :]
                table.show_matches(Matches.joined(index.corpus, [ordered, later]))

        self.run("Sorting", steps())

    def with_lines(
        self, rows: Sequence[int], then: Callable[[list[ConcordanceLine]], object]
    ) -> None:
        """At once, unless so many must be read first that the window would stall."""

        def steps() -> Iterator[int]:
            yield from self._table.lines.reading(rows) if self._table.lines else ()
            then(self._table.up_to_date(rows))

        if len(rows) <= _AT_ONCE and not self.working.busy:
            then(self._table.up_to_date(rows))
        else:
            self.run("Reading the lines", steps())
