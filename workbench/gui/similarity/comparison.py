"""Two words' score by every measure, and the hypernym paths of the senses that give it."""

from pathlib import Path
from typing import cast, get_args

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from workbench.gui import wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.cursor import Cursor
from workbench.gui.dialogs.paths import ask_for_file
from workbench.gui.similarity.paths import PathsView
from workbench.gui.similarity.tool import ToolWindow
from workbench.gui.widgets.fields import ElidedLabel, button, choice, label, named, shrinkable
from workbench.gui.widgets.layout import card, column, row
from workbench.gui.widgets.table import Column, TableView
from workbench.lexicon.similarity.catalogue import (
    DEFAULT,
    MEASURES,
    OURS,
    THESIS,
    MeasureOptions,
    Taxonomy,
)
from workbench.lexicon.similarity.results import WordComparison
from workbench.lexicon.similarity.words import sense_name, senses_named
from workbench.model.tags import WORDNET_POS
from workbench.session.similarity_tasks import by_every_measure

_SWITCHES = {
    "additive": ("Additive", "A shape is the sum of the branchings on a path, not their product"),
    "normalised": ("Normalised", "Scale sbsm2 to sbsm7 by their largest multiplier"),
    "meronyms": ("Meronyms", "A part and its whole score at least as a sense and its hypernym"),
    "top_nodes": ("Top nodes", "Keep entity, physical entity and abstraction on the paths"),
}
_NAMES = {
    DEFAULT: "all combined", "path": "shortest path", "edge": "edge count",
    "sussna": "weighted path", "wup": "Wu–Palmer", "hso": "Hirst–St-Onge",
    "lch": "Leacock–Chodorow", "res": "Resnik", "jcn": "Jiang–Conrath", "lin": "Lin",
    "sbsm1": "shape ratio", "sbsm2": "ratio × depth", "sbsm3": "ratio × shape",
    "sbsm4": "ratio × branching", "sbsm5": "ratio, by depth", "sbsm6": "ratio, by shape",
    "sbsm7": "ratio, by branching", "sbsm8": "ratio × Wu–Palmer", "sbsm9": "subsumer's shape",
}  # fmt: skip
_SHAPES = (
    "For sbsm1 to sbsm9, the shape-based similarity measures. A sense's shape is the product of "
    "the numbers of hyponyms at each step up its path."
)
_HINT = "Type two words, or select each in the text and choose Selected Word."
_LEGEND = "A number counts a synset's hyponyms. The measure leaves out a dashed one."
_DESCRIPTIONS = {DEFAULT: OURS, **MEASURES}


def _score(row: WordComparison) -> str:
    score = row.match.score
    if score > 1e100:
        return "∞"
    return f"{score:.3f}" if score == 0 or 0.001 <= abs(score) < 1000 else f"{score:.2g}"


def _senses(row: WordComparison) -> str:
    return wording.spaced(f"{sense_name(row.match.first)}, {sense_name(row.match.second)}")


class WordField(QWidget):
    """An input for a word, and for which of its senses may count."""

    def __init__(self, name: str, place: Cursor, tool: ToolWindow) -> None:
        super().__init__()
        self._place, self._tool = place, tool
        self.word = named(name, QLineEdit(placeholderText=name))
        self.sense = shrinkable(named(f"{name}'s sense", QComboBox()))
        self.pick = button("Selected Word", self.take_selected)
        self.setLayout(column(row(self.word, self.pick), self.sense, spacing=4))
        self.word.textChanged.connect(self._list_senses)
        self.word.returnPressed.connect(tool.refresh)
        self.sense.activated.connect(lambda: tool.refresh())
        place.selected.connect(self._follow)
        self._follow()
        self._list_senses()

    @property
    def written(self) -> str:
        return self.sense.currentData() or self.word.text().strip()

    def take_selected(self) -> None:
        """In its part of speech, and in its sense if one is confirmed."""
        if (target := self._place.target) and target.pos in WORDNET_POS:
            self.word.setText(wording.spaced(target.lemma))
            confirmed = target.decision.keys if target.decision else ()
            names = *confirmed, f"{target.lemma}#{WORDNET_POS[target.pos]}"
            places = (self.sense.findData(name) for name in names)
            self.sense.setCurrentIndex(next((place for place in places if place >= 0), 0))
            self._tool.refresh()

    def _follow(self) -> None:
        self.pick.setEnabled(self._place.target is not None)

    def _list_senses(self) -> None:
        self.sense.clear()
        self.sense.addItem("The closest sense", "")
        if wordnet := self._place.desk.wordnet:
            entry = None
            for sense in senses_named(wordnet, self.word.text()):
                if entry != (entry := f"{sense.lemma}#{WORDNET_POS[sense.pos]}"):
                    kind = f"{wording.POS_NAMES[sense.pos]} “{wording.spaced(sense.lemma)}”"
                    self.sense.addItem(f"The closest sense of the {kind}", entry)
                gloss = wordnet.synset(sense.synset).definition
                self.sense.addItem(f"    {sense.number}. {gloss[:90]}", sense.key)
        self._tool.typing.start()


class ComparisonTool(ToolWindow):
    """Two words' semantic similarity by every measure."""

    def __init__(self, parent: QWidget, place: Cursor, runner: TaskRunner) -> None:
        super().__init__(parent, "Compare Words", runner, (102, 39))
        self._desk = place.desk
        self.fields = [WordField(name, place, self) for name in ("First word", "Second word")]
        self.taxonomy = choice("Taxonomy", {n: f"{n.title()} taxonomy" for n in get_args(Taxonomy)})
        self.switches = {name: QCheckBox(text) for name, (text, _) in _SWITCHES.items()}
        for name, (_, tip) in _SWITCHES.items():
            self.switches[name].setToolTip(tip)
        self._counts: Path | None = None
        self.counts = button("", self._choose_counts)
        preset = button("As Published", self._use_thesis)
        preset.setToolTip("The options in Dionisio's thesis: the layman taxonomy with top nodes")
        self.counts.setToolTip("For res, jcn and lin: a file of NLTK's wordnet_ic")
        self.table = TableView(
            "Scores",
            [
                Column(
                    "Measure", lambda r: r.measure, 6.4, tooltip=lambda r: _DESCRIPTIONS[r.measure]
                ),
                Column("Name", lambda r: _NAMES[r.measure], 11.5, whole=True),
                Column("Score", _score, 5, numeric=True),
                Column("Closest senses", _senses, colour="quiet"),
            ],
        )
        self.table.placeholder = "Each measure's score will stand here."
        self.graph, self.about = PathsView(), ElidedLabel()
        self._measure = DEFAULT

        switches = self.switches.values()
        shapes = label("Shape measures:")
        shapes.setToolTip(wording.tooltip(_SHAPES))
        options = row(row(shapes, self.taxonomy), *switches, preset, None, self.counts, spacing=10)
        middle = row(card(self.table), card(self.graph), spacing=8)
        middle.setStretch(0, 4)
        middle.setStretch(1, 5)
        parts = row(*self.fields, spacing=12), options, middle, self.about, self.footer
        layout = column(*parts, margin=12, spacing=8)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        for switch in switches:
            switch.clicked.connect(self.refresh)
        self.taxonomy.activated.connect(lambda: self.refresh())
        self.table.chosen.connect(self._show)
        place.desk.restyled.connect(self._redraw)
        place.desk.opened.connect(self._forget_words)
        self._set_options(MeasureOptions())

    def _forget_words(self) -> None:
        for field in self.fields:
            field.word.clear()
        self.refresh()

    def open_on_selected(self) -> None:
        """The selected word fills the first field, then the second, and later ones the second."""
        first, second = self.fields
        (second if first.written else first).take_selected()
        self.present((second if first.written else first).word)

    def refresh(self) -> None:
        self.counts.setText("Use WordNet's Counts" if self._counts else "Counts from a File…")
        words = [field.written for field in self.fields]
        if not all(words):
            self.abort(_HINT)
            return
        switches = {name: box.isChecked() for name, box in self.switches.items()}
        taxonomy = cast(Taxonomy, self.taxonomy.currentData())
        options = MeasureOptions(taxonomy, counts=self._counts, **switches)
        self.ask(
            by_every_measure,
            (words[0], words[1], options, self._desk.own_wordnet),
            self._take,
        )

    def clear(self) -> None:
        self.table.show_rows([])
        self.graph.show_meeting(None)
        self.about.clear()

    def _set_options(self, options: MeasureOptions) -> None:
        self.taxonomy.setCurrentIndex(self.taxonomy.findData(options.taxonomy))
        for name, box in self.switches.items():
            box.setChecked(getattr(options, name))
        self.refresh()

    def _use_thesis(self) -> None:
        self._set_options(THESIS)

    def _choose_counts(self) -> None:
        if self._counts:
            self._use_counts(None)
        else:
            kinds = "Counts (*.dat);;All files (*)"
            ask_for_file(self, "Information Content", kinds, self._use_counts)

    def _use_counts(self, path: Path | None) -> None:
        self._counts = path
        self.refresh()

    def _take(self, rows: list[WordComparison]) -> None:
        self.table.show_rows(rows)
        current = next(row for row in rows if row.measure == self._measure)
        self.table.make_current(current)
        self._show(current)

    def _show(self, row: WordComparison) -> None:
        self._measure = row.measure
        self.graph.show_meeting(row.meeting)
        self.about.setText(f"{row.measure}: {_DESCRIPTIONS[row.measure]}.")
        if shared := row.meeting.shared:
            subsumer = f"{wording.spaced(shared[0].name)}, the most informative subsumer (MIS)"
            self.status.setText(f"They meet at {subsumer}. {_LEGEND}")
        elif {row.match.first.pos, row.match.second.pos} & {"ADJ", "ADV"}:
            self.status.setText("Adjectives and adverbs have no hypernyms: go by default or hso.")
        else:
            self.status.setText(f"They have no common subsumer. {_LEGEND}")

    def _redraw(self) -> None:
        self.graph.show_meeting(self.graph.meeting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._redraw()
