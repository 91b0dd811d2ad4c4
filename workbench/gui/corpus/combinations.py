"""The corpus's frequent word combinations that WordNet lacks."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.editing.edits import Change
from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.finder import LineFinder
from workbench.gui.corpus.lines import LinesTable
from workbench.gui.page_stack import COMBINATIONS
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import ElidedLabel, choice, label, named
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.search.combinations import MEASURES, Combination, combinations

_MOST = 500
_HINT = "To make one a unit, open its sentence and choose Word ▸ Join Words."


class CombinationsPage(QWidget):
    """Collocation discovery: combinations on the left, and the selected one's lines beside them."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._counted: tuple[int, int] | None = None
        """How far the analysis had come at the last count. None once that is out of date."""
        self.runner = TaskRunner(self)
        self.measure = choice("Measure", MEASURES)
        self.length = choice("Length", {2: "two words", 3: "three words"})
        self.least = named("Fewest uses", QSpinBox(minimum=1, maximum=10_000, value=3))
        self.least.setKeyboardTracking(False)
        for changed in (self.measure.activated, self.length.activated, self.least.valueChanged):
            changed.connect(self.refresh)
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
        self.lines, self.status = LinesTable(self._desk), ElidedLabel(quiet=True)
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
        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)
        self._desk.ticked.connect(self._follow_analysis)

    def showEvent(self, event: QEvent) -> None:
        if self._counted != self._desk.session.analysed:
            self.refresh()

    def _start_afresh(self) -> None:
        self._clear()
        self._outdate()

    def _follow_edit(self, change: Change) -> None:
        if change.documents:  # Its lines may be gone.
            self._clear()
        self._outdate()

    def _outdate(self) -> None:
        self._counted = None
        self._follow_analysis()

    def _follow_analysis(self) -> None:
        """A count takes seconds, so while the analysis runs it is not repeated."""
        session = self._desk.session
        due = self._counted is None or (self._counted != session.analysed and not session.busy)
        if due and self.isVisible() and self._desk.documents:
            self.refresh()

    def _clear(self, placeholder: str = "") -> None:
        self.runner.tasks.forget("combinations")
        self.table.placeholder = placeholder
        self.table.show_rows([])
        self.status.setText("")
        self._list_lines()

    def refresh(self, *changed: int) -> None:
        desk = self._desk
        if changed or not self.table.rows:
            self._clear("Counting…")
        self._counted = desk.session.analysed
        wanted = self.measure.currentData(), self.length.currentData(), self.least.value(), _MOST
        arguments = desk.project.path, desk.session.settings, *wanted, desk.scope.name
        task = BackgroundTask(combinations, arguments, self._show, self._clear)
        self.runner.ask("combinations", task)

    def _show(self, found: list[Combination]) -> None:
        table, (done, total) = self.table, self._counted or (0, 0)
        so_far = f" so far, with {done / total:.0%} analysed" if done < total else ""
        before = table.current and table.current.lemmas
        table.placeholder = f"No combination has so many uses{so_far}."
        table.show_rows(found)
        same = [each for each in found if each.lemmas == before]
        table.make_current(next(iter([*same, *table.rows]), None))
        counted = wording.counted(len(found), "combination")
        self.status.setText(f"{counted} that WordNet lacks{so_far}. {_HINT * bool(found)}")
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
