"""The page "What Is New": words that no sense fits, with those uses in clusters to be named."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSpinBox

from workbench.gui import wording
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.commands.own_senses import ask_to_add_sense
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.indexed_page import IndexedPage
from workbench.gui.dictionary.uses_table import UsesTable
from workbench.gui.keys import LIST_KEYS, keep_keys, with_keys
from workbench.gui.page_stack import WHATS_NEW
from workbench.gui.senses.rows import fine_rows
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import choice, label, named
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.model.analysis import Target
from workbench.search.index.corpus import Corpus
from workbench.search.novelty import LEAST_USES, NewWord, UseCluster, clusters_of, new_words
from workbench.search.subcorpora import scope_of
from workbench.search.uses import Use, matches_at

_KINDS = {"": "new words and new senses", "words": "words that the inventory lacks",
          "senses": "words that no sense fits"}  # fmt: skip
_KEYS = "[Ctrl+N] gives the selected uses a new sense. [Enter] on a use opens its sentence."


class WhatsNewPage(IndexedPage):
    """Words on the left. On the right, one word's clusters, its senses and its lines."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._corpus: Corpus | None = None
        self._clustered: object = None
        self._numbers: dict[Use, int] = {}
        self.clustering = TimeSlicer(self)
        self.kind = choice("Kind of word", _KINDS)
        self.least = named("Least uses", QSpinBox(minimum=1, maximum=9999, value=LEAST_USES))
        self.count = named("Clusters", QSpinBox(maximum=30))
        self.count.setSpecialValueText("auto")
        self.others = named("With its other uses", QCheckBox("Cluster its other uses too"))
        self.others.setToolTip("Those that are not confirmed, though a sense seems to fit.")
        self.words = TableView("New words", self._word_columns())
        self.clusters = TableView(
            "Clusters",
            [
                Column("Cluster", lambda c: str(self._numbers[c.uses[0]]), 5.5, numeric=True),
                Column("Uses", lambda c: f"{len(c.uses):,}", 4.2, numeric=True),
                Column("No sense fits", lambda c: wording.percent(c.no_fit), 6.5, numeric=True),
                Column("Typical words", lambda c: ", ".join(c.partners)),
            ],
        )
        self.known = TableView(
            "Senses on offer",
            [Column("Sense", lambda s: s.name, 6, whole=True), Column("Gloss", lambda s: s.gloss)],
        )
        self.known.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.uses = UsesTable(
            window,
            Column("Cluster", lambda use: str(self._numbers[use]), 5.5, numeric=True),
            Column("No sense fits", lambda use: wording.percent(use.no_fit), 6.5, True, "quiet"),
        )
        for table in (self.words, self.clusters):
            table.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for control in (self.kind, self.least, self.count):
            keep_keys(control, *LIST_KEYS)
        self.kind.activated.connect(self.refresh)
        self.least.valueChanged.connect(self.refresh)
        self.count.valueChanged.connect(self._cluster)
        self.others.toggled.connect(self._cluster)
        self.words.chosen.connect(self._cluster)
        self.words.opened.connect(lambda: self.clusters.setFocus())
        self.clusters.chosen.connect(lambda cluster: self.uses.select_run(cluster.uses))
        self.clusters.opened.connect(self.ask_to_name)
        self.uses.selectionModel().selectionChanged.connect(lambda: window.actions_outdated.emit())

        window.toolbars.fill(
            WHATS_NEW,
            ("Add a Sense for the Uses", "Add a sense…"),
            None,
            ("Uses in the Concordance", "Open in concordance"),
        )
        which = row(label("Show"), self.kind, label("with at least"), self.least, label("new uses"))
        top = row(which, None, self.others, row(label("Clusters"), self.count), spacing=18)
        right = side_by_side(
            (side_by_side((card(self.clusters), 50), (card(self.known), 50)), 27),
            (card(self.uses), 73),
        )
        right.setOrientation(Qt.Orientation.Vertical)
        fill_page(self, top, side_by_side((card(self.words), 31), (right, 69)), self.status)
        self.setFocusProxy(self.words)
        self.clear()

    @staticmethod
    def _word_columns() -> list[Column]:
        return [
            Column("Word", lambda w: wording.spaced(w.lemma), order=lambda w: w.lemma),
            Column("", lambda w: wording.POS_NAMES[w.pos], 4, colour="quiet", whole=True),
            Column(
                "New", lambda w: "word" if w.lacking else "sense", 4.6, colour="accent", whole=True
            ),
            Column("New uses", lambda w: f"{w.unfit:,}", 4.2, True, order=lambda w: -w.unfit),
            Column("All uses", lambda w: f"{w.total:,}", 4.2, True, "quiet", lambda w: -w.total),
        ]

    def clear(self) -> None:
        self._corpus, self.words.placeholder = None, "Looking…"
        self.words.show_rows(())
        self._cluster()

    def steps(self, corpus: Corpus) -> Iterator[None]:
        """The selected word stays so. Once it is dealt with, the next one is."""
        within = scope_of(self._desk.project).mask(corpus)
        found = yield from new_words(corpus, self.least.value(), within)
        if kind := self.kind.currentData():
            found = [word for word in found if word.lacking == (kind == "words")]
        table, self._corpus = self.words, corpus
        place, scrolled = max(table.currentIndex().row(), 0), table.verticalScrollBar().value()
        onward = [(word.lemma, word.pos) for word in table.rows[place:]]
        table.placeholder = f"Nothing new{self.so_far(corpus)}."
        table.show_rows(found)
        listed = {(word.lemma, word.pos): word for word in table.rows}
        table.verticalScrollBar().setValue(scrolled)
        table.make_current(next((listed[e] for e in [*onward, *listed] if e in listed), None))
        summary = wording.counted(len(found), "word") + self.so_far(corpus)
        self.status.setText(f"{summary}. {with_keys(_KEYS) * bool(found)}")
        self._cluster()

    def _cluster(self, *chosen: object) -> None:
        word, corpus = self.words.current, self._corpus
        if word is None or corpus is None:
            self.clustering.stop()
            self._clustered = None
            self._show(None, [])
            return
        positions = word.positions
        if self.others.isChecked():
            positions = np.union1d(positions, word.others)
        senses = self._desk.sense_keys(word.lemma, word.pos)
        asked = positions.tolist(), self.count.value(), senses
        if asked != self._clustered:  # Else the user's selection stays.
            self._clustered = asked
            self._show(word, [])

            def steps() -> Iterator[None]:
                states, count = self._desk.session.index.states, self.count.value() or None
                self._show(word, (yield from clusters_of(states, corpus, positions, count)))

            self.clustering.start(steps(), lambda pause: None)

    def _show(self, word: NewWord | None, clusters: list[UseCluster]) -> None:
        self.uses.show_rows(())
        self.clusters.show_rows(())
        self._numbers = {use: n for n, c in enumerate(clusters, 1) for use in c.uses}
        self.uses.placeholder = "Clustering…" if word else ""
        self.known.placeholder = "The inventory lacks this word." if word else ""
        target = word and Target((), word.lemma, word.pos, ())
        self.known.show_rows(fine_rows(self._desk, target) if target else ())
        self.clusters.show_rows(clusters)
        self.uses.show_rows(list(self._numbers))
        if clusters:
            self.clusters.make_current(clusters[0])
            self.uses.select_run(clusters[0].uses)
        self._window.actions_outdated.emit()

    def ask_to_name(self, *cluster: UseCluster) -> None:
        word, places = self.words.current, [use.place for use in self.uses.selected]
        if word and places:
            ask_to_add_sense(self, self._desk, word.lemma, word.pos, places)

    def open_in_concordance(self) -> None:
        """Where they can be given a sense that exists, or be marked as names."""
        if self._corpus and (word := self.words.current):
            matches = matches_at(self._corpus, [use.position for use in self.uses.selected])
            title = f"new uses of “{wording.spaced(word.lemma)}”"
            self._window.component(ConcordancePage).show_matches(matches, title)
