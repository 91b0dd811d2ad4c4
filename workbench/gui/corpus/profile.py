"""A word's profile: its senses by document, and its word sketch."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEvent

from workbench.formats.charts.writing import count_format, write_count
from workbench.gui import wording
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.indexed_page import IndexedPage
from workbench.gui.corpus.latest_search import LatestSearch
from workbench.gui.corpus.sketch_view import SketchView
from workbench.gui.page_stack import WORD_PROFILE
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import (
    button,
    choice,
    choose,
    field,
    label,
    pos_choice,
    refill,
    shrinkable,
)
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.search.counting.parts import part_names
from workbench.search.index.corpus import Corpus
from workbench.search.matches import Matches
from workbench.search.plain import Query
from workbench.search.profiles import ProfileRow
from workbench.search.sketches.layouts import subject_of, title_of
from workbench.search.sketches.sketch import Sketch
from workbench.session.sketching import sketch_of

_KINDS = "PDF (*.pdf);;SVG (*.svg);;PNG (*.png);;CSV (*.csv);;Excel (*.xlsx)"
_START = "Search for a word, to see its senses and the words that it goes with."
_HINT = "Faint bars are suggestions. Click a partner, or double-click a sense, for its lines."


class ProfilePage(IndexedPage):
    """A word's sense distribution, beside its collocates by grammatical relation."""

    def __init__(self, window: Shell) -> None:
        from workbench.gui.corpus.sense_plot import SensePlot  # It brings pyqtgraph.

        super().__init__(window)
        self._latest = window.component(LatestSearch)
        self._followed = self._asked = "", ""
        self.lemma = field("Lemma", "bank")
        self.pos_tag = pos_choice(self.lemma)
        self.sense, self.part = choice("Sense", {}), choice("Subcorpus", {})
        for box in (self.sense, self.part):
            shrinkable(box).setMinimumContentsLength(24)
        self.lemma.returnPressed.connect(self._search)
        self.pos_tag.activated.connect(self._search)
        for box in (self.sense, self.part):
            box.activated.connect(self._ask)
        self.plot, self.view = SensePlot(), SketchView()
        self.senses = TableView(
            "Senses in use",
            [
                Column("", lambda sense: "■", 1.6, colour=lambda sense: self.plot.ink(sense.name)),
                Column("Sense", lambda sense: sense.name, 8, whole=True),
                Column("Uses", lambda sense: f"{len(sense.lines):,}", 4.1, True),
                Column("Confirmed", lambda sense: f"{sense.confirmed.total():,}", 4.1, True),
                Column("Gloss", lambda sense: sense.gloss, colour="quiet"),
            ],
        )
        self.senses.opened.connect(self._open_sense)
        self.senses.setFixedHeight(14 * self.fontMetrics().height())
        self.view.picked.connect(self._open_lines)
        window.toolbars.fill(
            WORD_PROFILE,
            ("Word in the Concordance", "Open in concordance"),
            None,
            ("Export Sketch", "Export sketch…"),
        )
        asking = row(label("Lemma"), self.lemma, self.pos_tag, button("Search", self._search))
        top = row(asking, row(label("Show"), self.sense, label("in"), self.part), spacing=18)
        top.setStretch(0, 1)
        body = side_by_side((card(self.plot, self.senses), 38), (card(self.view), 62))
        fill_page(self, top, body, self.status)
        self.setFocusProxy(self.lemma)
        self._desk.restyled.connect(lambda: self._show(self.view.sketch))
        self.clear()

    def showEvent(self, event: QEvent) -> None:
        """It turns to the latest search for a word, or to one that was selected since."""
        target, query = self._window.place.target, self._latest.take(self)
        selected = (target.lemma, target.pos) if target else self._followed
        if query and query.kind in ("lemma", "word") and not self._latest.is_outdated:
            self._put(query.text, query.pos)
        elif selected != self._followed and (self._latest.is_outdated or not self._asked[0]):
            self._put(wording.spaced(selected[0]), selected[1])
        self._followed = selected
        if not event.spontaneous():
            self.lemma.selectAll()
            self._ask()

    def _put(self, lemma: str, pos: str) -> None:
        self.lemma.setText(lemma)
        choose(self.pos_tag, pos)

    def _search(self) -> None:
        self._ask()
        self._latest.put(Query("lemma", *self._asked), self)

    def _ask(self) -> None:
        if (asked := (self.lemma.text().strip(), self.pos_tag.currentData())) != self._asked:
            self._asked = asked
            self.clear()
        self.refresh()

    def steps(self, corpus: Corpus) -> Iterator[None]:
        parts = part_names(self._desk.project, corpus)
        refill(self.part, {"": "all the text"} | {name: name for name in parts})
        if self._asked[0]:
            chosen = self.sense.currentData(), self.part.currentData()
            self._show((yield from sketch_of(self._desk.session, *self._asked, *chosen)))

    @property
    def is_final(self) -> bool:
        return not (self.view.sketch and self.view.sketch.unanalysed)

    def clear(self) -> None:
        refill(self.sense, {"": "all senses"})
        self._show(None)

    def _show(self, sketch: Sketch | None) -> None:
        senses = sketch.profile.senses if sketch else []
        self.plot.show_senses(senses)
        self.senses.show_rows(senses)
        self.view.placeholder = "Counting…" if self._asked[0] else _START
        self.view.show_sketch(sketch)
        self.status.clear()
        self._window.actions_outdated.emit()
        if sketch:
            options = {s.name: f"{s.name}  {s.gloss[:70]}" for s in senses if s.key}
            unused = {sketch.sense: sketch.sense} if sketch.sense not in ("", *options) else {}
            refill(self.sense, {"": "all senses"} | options | unused)
            so_far = " so far" * (not self.is_final)
            self.status.setText(f"{sketch.profile.summary}{so_far}. {_HINT * bool(senses)}")

    def open_in_concordance(self) -> None:
        if sketch := self.view.sketch:
            self._open_lines(sketch.lines, title_of(sketch))

    def _open_sense(self, sense: ProfileRow) -> None:
        self._open_lines(sense.lines, sense.name if sense.key else f"{self._asked[0]} {sense.name}")

    def _open_lines(self, lines: Matches, title: str) -> None:
        self._window.component(ConcordancePage).show_matches(lines, title)

    def ask_to_export(self) -> None:
        self._window.files.ask_for_destination("Export Sketch", "-sketch.pdf", _KINDS, self.export)

    def export(self, path: Path) -> None:
        with self._desk.reporting():
            to = count_format(None, path)
            if sketch := self.view.sketch:
                self.write_in_background(path, write_count, (subject_of(sketch, to), to, path))
