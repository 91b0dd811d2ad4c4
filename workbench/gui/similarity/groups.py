"""A group of nouns: each sense's support, and confirming the winners in the text."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from workbench.editing.edits import Change, Decide
from workbench.formats.tables.word_lists import nouns_in
from workbench.gui import wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.cursor import Cursor
from workbench.gui.senses.rows import fine_rows
from workbench.gui.senses.view import SenseList
from workbench.gui.similarity.tool import ToolWindow
from workbench.gui.widgets.fields import button, label, named
from workbench.gui.widgets.layout import card, column, row
from workbench.gui.widgets.table import Column, TableView
from workbench.lexicon.similarity.catalogue import ALGORITHMS, DEFAULT, MEASURES
from workbench.lexicon.similarity.results import GroupedNoun
from workbench.lexicon.similarity.words import sense_name
from workbench.lexicon.wordnet import Sense
from workbench.model.analysis import Target
from workbench.search.lines import ConcordanceLine
from workbench.session.group_tagging import Selection, confirm_group, nouns_among
from workbench.session.similarity_tasks import grouped

_HINT = "Type related nouns, or drag over some text and choose Selected Nouns."
_CORRECTING = "To overrule a noun's sense, click another or type its number. 0 leaves it out."
_SCOPES = ("the selected words", "this document", "all documents")


class GroupTool(ToolWindow):
    """Noun group disambiguation: the support for each sense of each noun."""

    def __init__(
        self, parent: QWidget, place: Cursor, runner: TaskRunner, selected: Callable[[], Selection]
    ) -> None:
        super().__init__(parent, "Noun Group", runner, (90, 29))
        self._place, self._desk, self._selected = place, place.desk, selected
        self._selection: Selection = {}
        self.chosen: dict[GroupedNoun, Sense | None] = {}
        self._search = TimeSlicer(self)

        self.nouns = named("Nouns", QLineEdit(placeholderText="bank, slope, mound, ridge"))
        self.algorithm, self.measure = (
            named("Algorithm", QComboBox()),
            named("Measure", QComboBox()),
        )
        self.algorithm.addItems([DEFAULT, *ALGORITHMS])
        self.measure.addItems([DEFAULT, *MEASURES])
        self.scope = named("Where to confirm", QComboBox())
        self.scope.addItems(_SCOPES)
        self.pick = button("Selected Nouns", self.take_selected)
        self.apply = button("Confirm These Senses", self._begin_search)
        self.table = TableView(
            "Nouns of the group",
            [
                Column("Noun", lambda noun: wording.spaced(noun.noun), 8, whole=True),
                Column("Support", self._support, 5, numeric=True),
                Column("Sense", self._meaning),
            ],
        )
        self.senses = SenseList()

        top = row(
            self.nouns,
            self.pick,
            label("Algorithm"),
            self.algorithm,
            label("Measure"),
            self.measure,
        )
        middle = row(card(self.table), card(self.senses), spacing=8)
        bottom = row(self.footer, self.apply, label("in"), self.scope)
        for layout, part, stretch in (middle, 0, 6), (middle, 1, 5), (bottom, 0, 1):
            layout.setStretch(part, stretch)
        whole = column(top, middle, bottom, margin=12, spacing=8)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self._connect()
        self._follow()
        self.refresh()

    def _connect(self) -> None:
        self.nouns.textEdited.connect(lambda: self.typing.start())
        self.nouns.returnPressed.connect(self.refresh)
        self.algorithm.activated.connect(lambda: self.refresh())
        self.measure.activated.connect(lambda: self.refresh())
        self.table.chosen.connect(self._show)
        self.table.pressed.connect(lambda: self.table.setFocus())
        self.senses.clicked.connect(self._click)
        self._search.failed.connect(self.status.setText)
        self._search.finished.connect(self._follow)
        self._place.moved.connect(self._follow)
        self._desk.undone.connect(lambda: self.status.clear())
        self._desk.closing.connect(self._forget_text)
        self._desk.edited.connect(self._follow_edit)

    @property
    def busy(self) -> bool:
        return super().busy or self._search.busy

    def take_selected(self) -> None:
        """The nouns of the text that is dragged over, or else of the sentence."""
        self._selection = self._selected() if self._place.state else {}
        if nouns := nouns_among(self._desk.session, self._selection):
            self.nouns.setText(", ".join(noun.lemma for noun in nouns))
            self.nouns.setCursorPosition(0)
        self._follow()
        self.scope.setCurrentIndex(0 if nouns else 1)
        self.refresh()

    def refresh(self) -> None:
        algorithm = self.algorithm.currentText()
        self.measure.setEnabled(algorithm not in (DEFAULT, "first"))
        measure = self.measure.currentText() if self.measure.isEnabled() else DEFAULT
        if nouns := list(dict.fromkeys(nouns_in(self.nouns.text()))):
            self.ask(grouped, (nouns, algorithm, measure, self._desk.own_wordnet), self._take)
        else:
            self.abort(_HINT)

    def clear(self) -> None:
        self._take([])

    def _take(self, nouns: list[GroupedNoun]) -> None:
        self.chosen = {noun: noun.sense for noun in nouns}
        self.table.show_rows(nouns)
        self._show(next(iter(nouns), None))
        self.status.setText(_CORRECTING if len(nouns) > 1 else "A group needs two nouns or more.")

    def _support(self, noun: GroupedNoun) -> str:
        sense = self.chosen[noun]
        return wording.percent(noun.support[noun.senses.index(sense)]) if sense else ""

    def _meaning(self, noun: GroupedNoun) -> str:
        if (sense := self.chosen[noun]) is None:
            return "no sense is chosen" if noun.senses else "WordNet lacks this noun"
        wordnet = self._desk.wordnet
        gloss = wordnet.synset(sense.synset).definition if wordnet else ""
        return f"{wording.spaced(sense_name(sense))}: {gloss}"

    def _show(self, noun: GroupedNoun | None, keep_place: bool = False) -> None:
        rows, sense = [], self.chosen[noun] if noun else None
        if noun:
            support = dict(zip((sense.key for sense in noun.senses), noun.support, strict=True))
            for lemma in dict.fromkeys(sense.lemma for sense in noun.senses):
                entry = fine_rows(self._desk, Target((), lemma, "NOUN", tuple(support.items())))
                rows += [each for each in entry if each.key in support]
        key = sense.key if sense else ""
        rows = [
            replace(r, confirmed=r.key == key, likeliest=r.likeliest and bool(r.p)) for r in rows
        ]
        self.table.make_current(noun)
        self.senses.show_rows(rows, keep_place)
        if key in (keys := [each.key for each in rows]):
            self.senses.highlight(keys.index(key))
        self._follow()

    def _overrule(self, wanted: Callable[[Sense], bool]) -> None:
        if noun := self.table.current:
            self.chosen[noun] = next(filter(wanted, noun.senses), None)
            self.table.viewport().update()
            self._show(noun, keep_place=True)

    def _click(self, index: QModelIndex) -> None:
        """A click on the chosen sense leaves the noun out."""
        self.table.setFocus()
        clicked = self.senses.rows[index.row()]
        self._overrule(lambda sense: sense.key == clicked.key and not clicked.confirmed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (digit := event.text()).isdecimal():
            self._overrule(lambda sense: sense.number == int(digit))
        else:
            super().keyPressEvent(event)

    def _follow(self) -> None:
        has_text = self._place.state is not None
        self.pick.setEnabled(has_text)
        self.apply.setEnabled(has_text and any(self.chosen.values()) and not self._search.busy)
        if not self._selection and self.scope.currentIndex() == 0:
            self.scope.setCurrentIndex(1)

    def _follow_edit(self, change: Change) -> None:
        if change.documents:
            self._forget_text()

    def _forget_text(self) -> None:
        self._selection = {}
        self._search.stop()
        self._follow()

    def _begin_search(self) -> None:
        if super().busy or self._place.document is None:
            return  # What is on show is not the answer to what is typed.
        scope, selection, document = (
            self.scope.currentIndex(),
            self._selection,
            self._place.document,
        )

        def wanted(line: ConcordanceLine) -> bool:
            selected = any(token in selection.get(line.sentence, ()) for token in line.tokens)
            return (selected, line.document == document.id, True)[scope]

        senses = [sense for sense in self.chosen.values() if sense]
        steps = confirm_group(self._desk.session, senses, wanted)
        self._search.start(steps, lambda edit: self._confirm(edit) if edit else None)
        self._follow()

    def _confirm(self, edit: Decide) -> None:
        remark = f"These nouns have no undecided use in {self.scope.currentText()}."
        backlog = self._desk.session.backlog
        done, total = backlog.searchable, backlog.total  # Before the edit makes some stale.
        if edit.made:
            self._desk.apply(edit)
            remark = f"Confirmed {wording.counted(len(edit.made), 'word')}, as one step to undo."
        unread = f" {wording.counted(total - done, 'sentence')} still to analyse." * (done < total)
        self.status.setText(remark + unread)
        self.table.setFocus()  # In the field, Undo would be for the typing.
