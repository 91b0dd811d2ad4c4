"""The corpus's frequent word combinations that WordNet lacks."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox

from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import wording
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.finder import LineFinder
from workbench.gui.corpus.indexed_page import IndexedPage
from workbench.gui.corpus.lines import LinesTable
from workbench.gui.page_stack import COMBINATIONS
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import choice, label, named
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.search.combinations import MEASURES, Combination, combinations
from workbench.search.index.corpus import Corpus

_MOST = 500
_HINT = "WordNet lacks these. To make one a unit, open its sentence and use Word ▸ Join Words."


class CombinationsPage(IndexedPage):
    """Collocation discovery: combinations on the left, and the selected one's lines beside them."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self.measure = choice("Measure", MEASURES)
        self.length = choice("Length", {2: "two words", 3: "three words"})
        self.least = named("Fewest uses", QSpinBox(minimum=1, maximum=10_000, value=3))
        self.least.setKeyboardTracking(False)
        for changed in (self.measure.activated, self.length.activated, self.least.valueChanged):
            changed.connect(self._start_afresh)
        self.table = TableView(
            "Word combinations",
            [
                Column("Words", lambda c: " ".join(c.lemmas), order=lambda c: c.lemmas),
                Column(
                    "Parts of speech", lambda c: " ".join(c.tags), 11, colour="quiet", whole=True
                ),
                Column("Uses", lambda c: f"{c.count:,}", 5, True, order=lambda c: -c.count),
                Column("Score", lambda c: f"{c.score:,.2f}", 6, True, order=lambda c: -c.score),
            ],
        )
        self.table.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.table.chosen.connect(self._list_lines)
        self.table.opened.connect(self.open_in_concordance)
        self.lines = LinesTable(self._desk)
        self.lines.hide_senses()
        self.lines.opened.connect(self._visit)
        self._finder = LineFinder(self._desk, self.lines)

        window.toolbars.fill(
            COMBINATIONS, ("Combination in the Concordance", "Open in concordance")
        )
        top = row(
            *(label("Combinations of"), self.length, label("with at least"), self.least),
            *(label("uses, ranked by"), self.measure, None),
        )
        body = side_by_side((card(self.table), 36), (card(self.lines), 64))
        fill_page(self, top, body, self.status)
        self.setFocusProxy(self.table)
        self.clear()

    @property
    def is_final(self) -> bool:
        """A count takes seconds, so one with rows stands until all is analysed."""
        unfinished = self.so_far(self._desk.session.index.corpus)
        return self.runner.tasks.busy or bool(self.table.rows and unfinished)

    def clear(self, placeholder: str = "Counting…") -> None:
        self.runner.tasks.forget("combinations")
        self.table.placeholder = placeholder
        self.table.show_rows([])
        self.status.clear()
        self._list_lines()

    def steps(self, corpus: Corpus) -> Iterator[None]:
        desk, show = self._desk, partial(self._show, self.so_far(corpus))
        wanted = self.measure.currentData(), self.length.currentData(), self.least.value(), _MOST
        arguments = desk.project.path, desk.session.settings, *wanted, desk.scope.name
        self.runner.ask("combinations", BackgroundTask(combinations, arguments, show, self.clear))
        yield

    def _show(self, so_far: str, found: list[Combination]) -> None:
        table = self.table
        before = table.current and table.current.lemmas
        table.placeholder = f"No such combination{so_far}."
        table.show_rows(found)
        same = [each for each in found if each.lemmas == before]
        table.make_current(next(iter([*same, *table.rows]), None))
        counted = wording.counted(len(found), "combination")
        self.status.setText(f"{counted}{so_far}. {_HINT * bool(found)}")
        self._list_lines()

    def _list_lines(self, *chosen: Combination) -> None:
        if found := self.table.current:
            self._finder.search(found.query, "corpus")
        else:
            self._finder.clear()
        self._window.actions_outdated.emit()

    def _visit(self, row: int) -> None:
        line = self.lines.line(row)
        self._window.visit(line.sentence, line.tokens[0])

    def open_in_concordance(self, *opened: Combination) -> None:
        if found := self.table.current:
            self._window.component(ConcordancePage).search(found.query)
