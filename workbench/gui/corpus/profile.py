"""A word's profile: its senses by document, and its typical partners in each relation."""

from collections import Counter

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from workbench.editing.edits import Change
from workbench.gui import wording
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.senses.rows import SenseRow, sense_rows
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import ElidedLabel, button, choose, field, label, pos_choice
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.model.analysis import Target
from workbench.model.tags import WORDNET_POS
from workbench.search.plain import Query
from workbench.search.profiles import Collocate, Profile

_PARTNERS = 12
"""For each relation."""


class ProfilePage(QWidget):
    """A word sketch: sense distribution, and collocates by grammatical relation."""

    def __init__(self, window: Shell) -> None:
        from workbench.gui.corpus.sense_plot import SensePlot  # It brings pyqtgraph.

        super().__init__()
        self._window, self._desk = window, window.desk
        self._profile = Profile("", "")
        self._followed = "", ""
        self._confirmed: Counter[str] = Counter()
        self._suggested: Counter[str] = Counter()
        self.slicer = TimeSlicer(self)
        self.lemma = field("Lemma", "bank")
        self.pos_tag = pos_choice(self.lemma)
        self.lemma.returnPressed.connect(self.refresh)
        self.pos_tag.activated.connect(self.refresh)
        self.plot, self.status = SensePlot(), ElidedLabel(quiet=True)
        self.senses = TableView(
            "Senses in use",
            [
                Column("", lambda sense: "■", 2, colour=lambda sense: self.plot.ink(sense.key)),
                Column("Sense", lambda sense: sense.name, 11),
                Column("", lambda s: wording.POS_NAMES[s.pos], 6, colour="quiet"),
                Column("Confirmed", lambda sense: f"{self._confirmed[sense.key]:,}", 7, True),
                Column("Suggested", lambda sense: f"{self._suggested[sense.key]:,}", 7, True),
                Column("Gloss", lambda sense: sense.gloss, colour="quiet"),
            ],
        )
        self.senses.opened.connect(
            lambda sense: window.component(ConcordancePage).search(
                Query("sense", sense.key, lemma=self._profile.lemma)
            )
        )
        self.partners = TableView(
            "Typical partners",
            [
                Column("Relation", lambda row: row[0], colour="quiet"),
                Column("Partner", lambda row: wording.spaced(row[1].lemma)),
                Column(
                    "Count", lambda r: f"{r[1].count:,}", 5.4, True, order=lambda r: -r[1].count
                ),
                Column("logDice", lambda r: f"{r[1].log_dice:.1f}", 6.4, True, order=_typicality),
            ],
        )
        self.partners.opened.connect(self._show_relation)
        left = card(self.plot, self.senses)
        self.senses.setFixedHeight(9 * self.fontMetrics().height())
        top = row(label("Lemma"), self.lemma, self.pos_tag, button("Show", self.refresh), None)
        fill_page(self, top, side_by_side((left, 62), (card(self.partners), 38)), self.status)
        self.setFocusProxy(self.lemma)
        self.slicer.failed.connect(self.status.setText)
        self._desk.opened.connect(self._clear)
        self._desk.edited.connect(self._follow_edit)
        self._desk.restyled.connect(lambda: self._show(self._profile))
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
            self.refresh()

    def refresh(self, *chosen: int) -> None:
        self._clear()
        if lemma := self.lemma.text().strip():
            self.status.setText("Counting…")
            steps = self._desk.session.profile(lemma, self.pos_tag.currentData())
            self.slicer.start(steps, lambda profile: self._show(profile) if profile else None)

    def _follow_edit(self, change: Change) -> None:
        if self.isVisible():
            self.refresh()
        elif change.documents:
            self._clear()

    def _clear(self) -> None:
        self.slicer.stop()
        self._show(Profile("", ""))

    def _senses_in_use(self, profile: Profile) -> list[SenseRow]:
        used = self._confirmed + self._suggested
        entries = (Target((), profile.lemma, pos, ()) for pos in WORDNET_POS if used)
        senses = (sense for entry in entries for sense in sense_rows(self._desk, entry))
        return sorted((s for s in senses if used[s.key]), key=lambda sense: -used[sense.key])

    def _show(self, profile: Profile) -> None:
        self._profile = profile
        self._confirmed, self._suggested = _by_key(profile.confirmed), _by_key(profile.suggested)
        senses = self._senses_in_use(profile)
        self.plot.show_profile(profile, senses, {d.id: d.name for d in self._desk.documents})
        self.senses.show_rows(senses)
        partners = profile.partners.items()
        self.partners.show_rows([(name, p) for name, found in partners for p in found[:_PARTNERS]])
        self.status.setText(
            f"{wording.counted(profile.uses, 'use')}. In the bars, confirmed uses are solid and "
            "suggested ones pale. Double-click a sense or a relation for its concordance."
            if profile.lemma
            else ""
        )

    def _show_relation(self, row: tuple[str, object]) -> None:
        self._window.component(ConcordancePage).search(
            Query("relation", self._profile.lemma, self._profile.pos, row[0])
        )


def _typicality(row: tuple[str, Collocate]) -> float:
    return -row[1].log_dice


def _by_key(uses: Counter[tuple[int, str]]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for (_, key), count in uses.items():
        totals[key] += count
    return totals
