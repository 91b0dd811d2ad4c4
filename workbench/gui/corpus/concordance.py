"""The concordance: finding a word's uses, and tagging many of them at a time."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from workbench.editing.bulk_choices import ChosenWord, Layer, set_on_words
from workbench.editing.edits import Change, Decide
from workbench.editing.project import Project
from workbench.gui import wording
from workbench.gui.commands.own_senses import ask_to_add_sense
from workbench.gui.corpus.finder import LineFinder
from workbench.gui.corpus.kwic import SentenceLabel
from workbench.gui.corpus.latest_search import LatestSearch
from workbench.gui.corpus.lines import LinesTable
from workbench.gui.corpus.search import SearchBar
from workbench.gui.dialogs.bulk import BulkDialog
from workbench.gui.dialogs.query_by_example import QueryByExampleDialog
from workbench.gui.dialogs.set_on_lines import SetOnLinesDialog
from workbench.gui.keys import LIST_KEYS, keep_keys, with_keys
from workbench.gui.page_stack import CONCORDANCE
from workbench.gui.senses.rows import sense_rows
from workbench.gui.senses.view import SenseList
from workbench.gui.shell import Shell
from workbench.gui.widgets.digit_buffer import DigitBuffer
from workbench.gui.widgets.fields import ElidedLabel, button_for, choice, label, named
from workbench.gui.widgets.layout import card, column, fill_page, row, side_by_side
from workbench.model.analysis import Target
from workbench.model.decisions import SenseDecision, Verdict
from workbench.search import lines as edits
from workbench.search.lines import ConcordanceLine
from workbench.search.matches import Matches
from workbench.search.plain import Query

_ORDERS = {
    "corpus": "place in the corpus", "left": "left context", "right": "right context",
    "sense": "sense", "confidence": "confidence", "likeness": "likeness to the selected line",
}  # fmt: skip
_BY_HEADING = {
    "Document": "corpus", "Left": "left", "Right": "right", "Sense": "sense",
    "Likely": "confidence",
}  # fmt: skip
_START = "Search for a word, to read its uses and tag them side by side."
_KEYS = "A number tags the selected lines, [Enter] confirms their suggestions, [Del] clears them."


class ConcordancePage(QWidget):
    """The KWIC concordance, in which many uses of a word are tagged at once."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._latest = window.component(LatestSearch)
        self._query: Query | None = None
        self._searched: Project | None = None
        self._selected = 0
        self._documents: set[int] = set()
        """Those that the lines' positions count through."""

        self.bar, self.order = SearchBar(), choice("Sort by", _ORDERS)
        self.bar.asked.connect(lambda: self.search(self.bar.query))
        for control in (self.order, *self.bar.findChildren(QWidget)):
            keep_keys(control, *LIST_KEYS)
        self.order.setPlaceholderText("the order given")
        self.order.activated.connect(self._sort)
        self.table = LinesTable(self._desk)
        self.table.horizontalHeader().sectionClicked.connect(self._sort_by_heading)
        self.table.placeholder = _START
        self.finder = LineFinder(self._desk, self.table)
        self.finder.changed.connect(self._summarise)
        self.finder.first_shown.connect(self._begin_tagging)
        self.alone = named("Tag the word by itself", QCheckBox())
        self.alone.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.alone.toggled.connect(self._describe)
        self.senses, self.sentence = SenseList(), SentenceLabel()
        self.status = ElidedLabel(quiet=True)
        self.senses.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.senses.clicked.connect(lambda index: self._tag(index.row() + 1))
        self._number = DigitBuffer(self, lambda: len(self.senses.rows))
        self._number.begun.connect(lambda number: self.senses.highlight(number - 1))
        self._number.finished.connect(self._tag)
        self._number.refused.connect(self._desk.tell)
        self.table.digit_typed.connect(self._number.type)
        self.table.leaving.connect(self._settle_digit)
        self.table.moved.connect(self._describe)
        self.table.opened.connect(self.visit)

        window.toolbars.fill(
            CONCORDANCE,
            ("Confirm Lines", "Confirm"),
            ("Confirm in Bulk", "Confirm in bulk…"),
            ("Add a Sense for the Lines", "Add a sense…"),
            ("Set on Lines", "Set on lines…"),
            None,
            ("Open Line's Sentence", "Open sentence"),
            ("Export Lines", "Export lines…"),
        )
        examples = button_for(window.named_actions["Query Examples"], "Examples")
        top = row(row(self.bar, examples), row(label("Sort by"), self.order), spacing=18)
        top.setStretch(0, 1)
        senses = card(self.senses, column(self.alone, margin=4))
        body = side_by_side((card(self.table, self.sentence), 76), (senses, 24))
        fill_page(self, top, body, self.status)
        self._desk.closing.connect(self._settle_digit)
        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)
        self._desk.undone.connect(self._follow_undo)

    def search(self, query: Query) -> None:
        self._query = None  # Or turning the page would run the last one.
        self._latest.put(query, self)
        self._window.pages.switch_to(CONCORDANCE)
        self._run(query)

    def _run(self, query: Query) -> None:
        self._clear()
        self._query, self._searched = query, self._desk.project
        self.bar.put(query)
        self.order.setCurrentIndex(max(self.order.currentIndex(), 0))
        self.finder.search(query, self.order.currentData())

    def show_matches(self, matches: Matches, title: str, hide_suggestions: bool = False) -> None:
        """Just these lines, in this order: those behind a count, a partner or a sample."""
        self._query = None
        self._latest.take(self)
        self._window.pages.switch_to(CONCORDANCE)
        self._clear()
        self.bar.describe(title)
        self.order.setCurrentIndex(-1)
        self.finder.show(matches, title, hide_suggestions)

    def _begin_tagging(self) -> None:
        """Not if the user is typing the next search."""
        if self.isVisible() and not self.bar.text.isModified():
            self.table.setFocus()
        self._window.actions_outdated.emit()

    def _sort_by_heading(self, section: int) -> None:
        if order := _BY_HEADING.get(self.table.columns[section].title):
            self.order.setCurrentIndex(self.order.findData(order))
            self._sort()

    def _sort(self) -> None:
        self._settle_digit()
        self.finder.sort(self.order.currentData())
        self.table.setFocus()

    def _clear(self) -> None:
        self._number.take()
        self._documents = {document.id for document in self._desk.documents}
        self.bar.text.setModified(False)
        self.alone.setChecked(False)
        self.finder.clear(_START)
        self._window.actions_outdated.emit()

    def _start_afresh(self) -> None:
        """The search is kept, and run again, if only the tagger has changed."""
        self._clear()
        if not (self._desk.is_open and self._desk.project is self._searched):
            self._query = None
            self.bar.put(Query("lemma", ""))
        elif self._query and self.isVisible():
            self._run(self._query)

    def _follow_undo(self, change: Change) -> None:
        """Back to the first line that it changed, so that the next key tags that line."""
        lines = self.table.lines
        if lines and self.isVisible() and (rows := lines.rows_in(change.sentences)):
            exact = (row for row in rows[:100] if change.token in lines[row].tokens)
            self.table.make_current(next(exact, rows[0]))

    def _follow_edit(self, change: Change) -> None:
        if not self._documents.isdisjoint(change.documents):
            self._clear()
            if self._query and self.isVisible():
                self._run(self._query)
            return
        if change.documents:
            self._documents.update(change.documents)
            self.finder.take_in_documents()
        self.table.expire()
        self._describe()

    def showEvent(self, event: QEvent) -> None:
        if (query := self._latest.take(self)) and query != self._query:
            self._run(query)
        elif self._query and not self.table.lines and not self.finder.searching.busy:
            self._run(self._query)
        else:
            self.finder.resume()
        self._describe()
        self.setFocusProxy(self.table if self._query or self.table.lines else self.bar.text)

    def hideEvent(self, event: QEvent) -> None:
        self._settle_digit()

    @property
    def line(self) -> ConcordanceLine | None:
        return None if self.table.current is None else self.table.line(self.table.current)

    def _entry(self, line: ConcordanceLine | None) -> Target | None:
        """Whose senses are on offer: a multiword's, unless its word is to be tagged alone."""
        if line is None:
            return None
        return line.alone if line.alone and self.alone.isChecked() else line.target

    def _describe(self) -> None:
        line = self.line if self.isVisible() else None
        entry, alone = self._entry(line), line and line.alone
        self.alone.setVisible(bool(alone))
        self.alone.setText(
            wording.menu_text(f"Tag “{alone.lemma[:20]}” by itself") if alone else ""
        )
        rows = sense_rows(self._desk, entry) if entry else []
        same_entry = [row.key for row in rows] == [row.key for row in self.senses.rows]
        if not same_entry:  # A digit that still waits was one of other senses.
            self._number.take()
        self.senses.show_rows(rows, keep_place=same_entry)
        chosen = (n for n, row in enumerate(rows) if line and row.key in line.keys)
        self.senses.highlight(next(chosen, -1), reveal=not same_entry)
        if line:
            self.sentence.show_sentence(self._desk.project.sentence(line.sentence), line.tokens)
        else:
            self.sentence.show_sentence(None)
        self._selected = len(self.table.selected)
        self._summarise()

    def _summarise(self) -> None:
        counts = self.finder.summary + f", {self._selected:,} selected" * (self._selected > 1)
        self.status.setText(f"{counts}. {with_keys(_KEYS)}" if self.table.lines else counts)

    def _edit(
        self, edit_of: Callable[[list[ConcordanceLine]], Decide], advance: bool = True
    ) -> None:
        """Of the selected lines."""
        selected = self.table.selected

        def apply(lines: list[ConcordanceLine]) -> None:
            if (edit := edit_of(lines)).made or edit.dropped:
                self._desk.apply(edit)
            if bulk := sum(isinstance(d, SenseDecision) and d.bulk for _, d in edit.made):
                self._desk.tell(
                    f"Marked {wording.counted(bulk, 'suggestion')} as confirmed in bulk."
                )
            if advance and selected:
                self.table.make_current(min(selected[-1] + 1, len(self.table.rows) - 1))

        self.finder.with_lines(selected, apply)

    def _tag(self, number: int, advance: bool = True) -> None:
        """The number is one of the current line's senses, so other words' lines are left out."""
        if (entry := self._entry(self.line)) is None:
            return
        key, alone = self.senses.rows[number - 1].key, self.alone.isChecked()

        def edit_of(lines: list[ConcordanceLine]) -> Decide:
            own = [k for k in lines if alone or not k.alone or k.is_of(entry.lemma, entry.pos)]
            edit = edits.tag_lines(own, entry.lemma, entry.pos, key)
            if left_out := len(lines) - len(edit.made):
                self._desk.tell(
                    f"Left out {wording.counted(left_out, 'line')} of other words or multiwords."
                )
            return edit

        self._edit(edit_of, advance)

    def _settle_digit(self) -> None:
        if number := self._number.take():
            self._tag(number, advance=False)

    def confirm(self) -> None:
        if not self._number.finish():
            self._edit(edits.confirm_lines)

    def mark(self, verdict: Verdict) -> None:
        self._number.take()
        self._edit(lambda lines: edits.mark_lines(lines, verdict))

    def clear_senses(self) -> None:
        self._number.take()
        self._edit(edits.clear_lines, advance=False)

    def ask_to_confirm_in_bulk(self) -> None:
        self.finder.with_lines(self.table.rows, lambda k: BulkDialog(self, self._desk, k).open())

    def ask_to_add_sense(self) -> None:
        """Of the current line's word, for the selected lines that have it."""
        self._settle_digit()
        if (entry := line.target if (line := self.line) else None) is None:
            self._desk.tell("This line is not analysed yet.")
            return

        def ask(lines: list[ConcordanceLine]) -> None:
            found = ((line.sentence, line.target) for line in lines if line.unit and line.target)
            word = entry.lemma, entry.pos
            if places := [(s, t.tokens) for s, t in found if t and (t.lemma, t.pos) == word]:
                ask_to_add_sense(self, self._desk, *word, places)
            else:
                self._desk.tell("This word takes no sense. Change its part of speech first.")

        self.finder.with_lines(self.table.selected, ask)

    def ask_to_set(self) -> None:
        self._settle_digit()
        if (lines := self.table.lines) and (selected := self.table.selected):
            dialog = SetOnLinesDialog(self, lines.matches[np.array(selected)])
            dialog.accepted.connect(
                lambda: self.finder.run(
                    "Setting",
                    self._setting(dialog.words, dialog.layer.currentData(), dialog.picked),
                )
            )
            dialog.open()

    def _setting(self, words: Sequence[ChosenWord], layer: Layer, value: str) -> Iterator[None]:
        edit, left_out = yield from set_on_words(self._desk.session.state, words, layer, value)
        if edit.made or edit.dropped:
            self._desk.apply(edit)
        rest = f" Left out {left_out:,}: unanalysed, or with no head to take it from." * bool(
            left_out
        )
        self._desk.tell(
            f"Set {value} on {wording.counted(len(set(words)) - left_out, 'word')}.{rest}"
        )

    def ask_for_example(self) -> None:
        """Build a query from the sentence on show."""
        place = self._window.place
        if place.state and place.state.analysis:
            QueryByExampleDialog(self._window, place, place.state, self.run_query).open()

    def run_query(self, text: str) -> None:
        self.search(Query("query", text))

    def ask_to_export(self) -> None:
        def write(path: Path) -> None:
            def export(lines: list[ConcordanceLine]) -> None:
                edits.export_lines(self._desk.project, lines, path)
                self._desk.exported.emit(path)

            self.finder.with_lines(self.table.rows, export)

        self._window.files.ask_for_destination("Export Lines", "-lines.csv", "CSV (*.csv)", write)

    def start_on_word(self) -> None:
        """From a sentence, search for the selected word. Here, go to the search field."""
        place, arriving = self._window.place, not self.isVisible()
        if arriving and place.target:
            self.search(Query("lemma", wording.spaced(place.target.lemma), place.target.pos))
        elif arriving and place.state and place.token:
            self.search(Query("word", place.state.sentence.tokens[place.token - 1].text))
        else:
            self._window.pages.switch_to(CONCORDANCE)
            self.bar.text.setFocus()
            self.bar.text.selectAll()

    def visit(self, *row: int) -> None:
        if line := self.line:
            self._window.visit(line.sentence, line.tokens[0])
