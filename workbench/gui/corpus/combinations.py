"""The corpus's frequent word combinations that WordNet lacks."""

import re

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import ElidedLabel, button, choice, label, named
from workbench.gui.widgets.layout import card, fill_page, row
from workbench.gui.widgets.table import Column, TableView
from workbench.search.combinations import MEASURES, Combination, combinations
from workbench.search.plain import Query

_MOST = 500


class CombinationsPage(QWidget):
    """Collocation discovery: frequent word combinations that WordNet lacks."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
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
                Column("Words", lambda found: " ".join(found.lemmas), 26),
                Column("Count", lambda c: f"{c.count:,}", 7, True, order=lambda c: -c.count),
                Column("Score", lambda c: f"{c.score:.4g}", 8, True, order=lambda c: -c.score),
                Column("", lambda found: "", 2),
                Column("Parts of speech", lambda found: " ".join(found.tags), colour="quiet"),
            ],
        )
        self.table.opened.connect(self._show_uses)
        self.status = ElidedLabel(quiet=True)
        top = row(
            *(label("Combinations of"), self.length, label("found at least"), self.least),
            *(label("times, by"), self.measure, button("Refresh", self.refresh), None),
        )
        fill_page(self, top, card(self.table), self.status)
        self.setFocusProxy(self.table)
        self._desk.opened.connect(self._clear)
        self._desk.rescoped.connect(lambda: self.refresh() if self.isVisible() else self._clear())

    def showEvent(self, event: QEvent) -> None:
        if not self.table.rows and not self.runner.tasks.busy:
            self.refresh()

    def _clear(self, placeholder: str = "") -> None:
        self.runner.tasks.forget("combinations")
        self.table.placeholder = placeholder
        self.table.show_rows([])
        self.status.setText("")

    def refresh(self, *changed: int) -> None:
        self._clear("Counting…")
        wanted = self.measure.currentData(), self.length.currentData(), self.least.value(), _MOST
        arguments = (
            self._desk.project.path,
            self._desk.session.settings,
            *wanted,
            self._desk.scope.name,
        )
        task = BackgroundTask(combinations, arguments, self._show, self._clear)
        self.runner.ask("combinations", task)

    def _show(self, found: list[Combination]) -> None:
        self.table.placeholder = "The analysed sentences have no such combination."
        self.table.show_rows(found)
        self.table.make_current(next(iter(self.table.rows), None))
        self.status.setText(
            f"{wording.counted(len(found), 'combination')} that WordNet lacks. A double click "
            "finds their uses. In a sentence, Word ▸ Join Words makes one a unit."
        )

    def _show_uses(self, found: Combination) -> None:
        """By each lemma's stem, which finds its regular forms."""
        stems = (re.escape(re.sub("(?<=..)[ey]$", "", lemma)) for lemma in found.lemmas)
        self._window.component(ConcordancePage).search(
            Query("pattern", r"(?i)\b" + r"\w*\s+".join(stems) + r"\w*")
        )
