"""The concordance: finding a word's uses, and tagging many of them at a time."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QWidget

from workbench.editing.edits import Change, Decide
from workbench.editing.project import Project
from workbench.gui import theme, wording
from workbench.gui.appearance import marked
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.corpus.lines import LinesTable
from workbench.gui.corpus.search import SearchBar
from workbench.gui.dialogs.bulk import BulkDialog
from workbench.gui.keys import LIST_KEYS, keep_keys, with_keys
from workbench.gui.page_stack import CONCORDANCE
from workbench.gui.senses.rows import sense_rows
from workbench.gui.senses.view import SenseList
from workbench.gui.shell import Shell
from workbench.gui.widgets.digit_buffer import DigitBuffer
from workbench.gui.widgets.fields import ElidedLabel, button_for, choice, label
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side, styled
from workbench.model.decisions import SenseDecision, Verdict
from workbench.search import lines as edits
from workbench.search.lines import ConcordanceLine
from workbench.search.matches import Matches
from workbench.search.plain import Query

MOST_LINES = 20_000
_ORDERS = {
    "corpus": "place in the corpus", "left": "left context", "right": "right context",
    "sense": "sense", "confidence": "confidence", "likeness": "likeness to the selected line",
}  # fmt: skip
_KEYS = "A number tags the selected lines, [Enter] confirms their suggestions, [Del] clears them."


class ConcordancePage(QWidget):
    """The KWIC concordance, in which many uses of a word are tagged at once."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._query: Query | None = None
        self._searched: Project | None = None
        self._found: list[ConcordanceLine] = []
        self._summary = self._title = ""
        self.slicer = TimeSlicer(self)
        self.slicer.stepped.connect(self._count_found)
        self.slicer.finished.connect(self._show_found)
        self.slicer.failed.connect(self._abort)

        self.bar, self.order = SearchBar(), choice("Sort by", _ORDERS)
        self.bar.asked.connect(lambda: self.search(self.bar.query))
        for control in (self.order, *self.bar.findChildren(QWidget)):
            keep_keys(control, *LIST_KEYS)
        self.order.activated.connect(self._sort)
        self.table = LinesTable(self._desk)
        self.table.placeholder = "Search for a lemma, and tag its uses side by side."
        self.senses, self.sentence, self.status = (
            SenseList(),
            label(wrap=True),
            ElidedLabel(quiet=True),
        )
        self.senses.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.senses.clicked.connect(lambda index: self._tag(index.row() + 1))
        styled("caption", self.sentence).setFont(theme.font(1.1))
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sentence.setMargin(6)
        self.sentence.setFixedHeight(3 * self.sentence.fontMetrics().height() + 14)
        self._number = DigitBuffer(self, lambda: len(self.senses.rows))
        self._number.begun.connect(lambda number: self.senses.highlight(number - 1))
        self._number.finished.connect(self._tag)
        self._number.refused.connect(self._desk.tell)
        self.table.digit_typed.connect(self._number.type)
        self.table.leaving.connect(self._settle_digit)
        self.table.moved.connect(self._describe)
        self.table.opened.connect(self.visit)

        top = row(self.bar, label("   Sort by"), self.order)
        top.setStretch(0, 1)
        actions = window.named_actions
        names = ("Open Line's Sentence", "Confirm in Bulk", "Export Lines")
        foot = row(self.status, *(button_for(actions[n]) for n in names))
        foot.setStretch(0, 1)
        body = side_by_side((card(self.table, self.sentence), 74), (card(self.senses), 26))
        fill_page(self, top, body, foot)
        self._desk.closing.connect(self._settle_digit)
        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)
        self._desk.undone.connect(self._follow_undo)

    def search(self, query: Query) -> None:
        self._window.pages.switch_to(CONCORDANCE)
        self._clear()
        self._query, self._searched = query, self._desk.project
        self.bar.put(query)
        concordance = self._desk.session.concordance()
        self.slicer.start(concordance.search(query), self._take)

    def show_matches(self, matches: Matches, title: str, hide_suggestions: bool = False) -> None:
        """Just these lines, in this order: those behind a count, or a sample."""
        self._query = None
        self._window.pages.switch_to(CONCORDANCE)
        self._clear()
        self._title, self.table.blind = title, hide_suggestions
        lines_of = self._desk.session.concordance().lines_of
        pages = (lines_of(matches[at : at + 50]) for at in range(0, len(matches), 50))
        self.slicer.start(pages, self._take)

    def _take(self, lines: list[ConcordanceLine]) -> None:
        self._found += lines
        if len(self._found) > MOST_LINES:
            self.slicer.stop()
            self._show_found()

    def _count_found(self) -> None:
        self.status.setText(f"Searching… {len(self._found):,}")

    def _show_found(self) -> None:
        done, total = self._desk.session.analysed
        found, self._found = self._found, []
        self._summary = wording.counted(len(found), "line")
        if len(found) > MOST_LINES:
            self._summary = f"Only {MOST_LINES:,} of the lines: narrow the search"
        elif self._title:
            self._summary += f": {self._title}"
        elif done < total:
            self._summary += f" so far, with {done / total:.0%} analysed"
        self.table.placeholder = "Nothing was found."
        found, order = found[:MOST_LINES], self.order.currentData()
        self.table.show_lines(
            found if self._title else edits.sort_lines(self._desk.project, found, order)
        )
        if found and self.isVisible():
            self.table.setFocus()
        self._window.actions_outdated.emit()

    def _abort(self, reason: str) -> None:
        self._clear()
        self.table.placeholder = reason
        self.table.viewport().update()

    def _sort(self) -> None:
        order, table = self.order.currentData(), self.table
        by_senses = order in ("sense", "confidence")
        lines = table.up_to_date(table.rows) if by_senses else table.lines
        table.show_lines(edits.sort_lines(self._desk.project, lines, order, self.line), by_senses)
        table.setFocus()

    def _clear(self) -> None:
        self.slicer.stop()
        self._number.take()
        self._found, self._summary, self.table.placeholder = [], "", ""
        self._title, self.table.blind = "", False
        self.table.show_lines([])

    def _start_afresh(self) -> None:
        """The search is kept, and run again, if only the tagger has changed."""
        self._clear()
        if not (self._desk.is_open and self._desk.project is self._searched):
            self._query = None
        elif self._query and self.isVisible():
            self.search(self._query)

    def _follow_undo(self, change: Change) -> None:
        """Back to the first line that it changed, so that the next key tags that line."""
        changed = set(change.sentences) if self.isVisible() else set()
        rows = [row for row, line in enumerate(self.table.lines) if line.sentence in changed]
        exact = [row for row in rows if change.token in self.table.lines[row].tokens]
        if rows:
            self.table.make_current((exact or rows)[0])

    def _follow_edit(self, change: Change) -> None:
        shown = {line.document for line in self.table.lines} if change.documents else set()
        if change.documents and (self.slicer.busy or not shown.isdisjoint(change.documents)):
            self._clear()
            if self._query and self.isVisible():
                self.search(self._query)
        else:
            self.table.expire()
            self._describe()

    def showEvent(self, event: QEvent) -> None:
        if self._query and not self.table.lines and not self.slicer.busy:
            self.search(self._query)
        self._describe()
        self.setFocusProxy(self.table if self._query else self.bar.text)

    def hideEvent(self, event: QEvent) -> None:
        self._settle_digit()

    @property
    def line(self) -> ConcordanceLine | None:
        return None if self.table.current is None else self.table.line(self.table.current)

    def _describe(self) -> None:
        line = self.line if self.isVisible() else None
        rows = sense_rows(self._desk, line.target) if line and line.target else []
        same_entry = [row.key for row in rows] == [row.key for row in self.senses.rows]
        if not same_entry:  # A digit that still waits was one of other senses.
            self._number.take()
        self.senses.show_rows(rows, keep_place=same_entry)
        chosen = (n for n, row in enumerate(rows) if line and row.key in line.keys)
        self.senses.highlight(next(chosen, -1), reveal=not same_entry)
        text = marked(self._desk.project.sentence(line.sentence), line.tokens) if line else ""
        self.sentence.setText(text)
        selected = len(self.table.selected)
        counts = self._summary + f", {selected:,} selected" * (selected > 1)
        self.status.setText(f"{counts}. {with_keys(_KEYS)}" if line else counts)

    def _apply(self, edit: Decide, advance: bool = True) -> None:
        selected = self.table.selected
        if edit.made or edit.dropped:
            self._desk.apply(edit)
        if bulk := sum(isinstance(d, SenseDecision) and d.bulk for _, d in edit.made):
            self._desk.tell(f"Marked {wording.counted(bulk, 'suggestion')} as confirmed in bulk.")
        if advance and selected:
            self.table.make_current(min(selected[-1] + 1, len(self.table.lines) - 1))

    def _tag(self, number: int, advance: bool = True) -> None:
        """The number is one of the current line's senses, so other words' lines are left out."""
        line, table = self.line, self.table
        if line is None or line.target is None:
            return
        lines = table.up_to_date(table.selected)
        key = self.senses.rows[number - 1].key
        edit = edits.tag_lines(lines, line.target.lemma, line.target.pos, key)
        self._apply(edit, advance)
        if left_out := len(lines) - len(edit.made):
            self._desk.tell(f"Left out {wording.counted(left_out, 'line')} of other words.")

    def _settle_digit(self) -> None:
        if number := self._number.take():
            self._tag(number, advance=False)

    def confirm(self) -> None:
        if not self._number.finish():
            self._apply(edits.confirm_lines(self.table.up_to_date(self.table.selected)))

    def mark(self, verdict: Verdict) -> None:
        self._number.take()
        self._apply(edits.mark_lines(self.table.up_to_date(self.table.selected), verdict))

    def clear_senses(self) -> None:
        self._number.take()
        self._apply(edits.clear_lines(self.table.up_to_date(self.table.selected)), advance=False)

    def ask_to_confirm_in_bulk(self) -> None:
        BulkDialog(self, self._desk, self.table.up_to_date(self.table.rows)).open()

    def ask_to_export(self) -> None:
        def write(path: Path) -> None:
            edits.export_lines(self._desk.project, self.table.up_to_date(self.table.rows), path)
            self._desk.exported.emit(path)

        self._window.files.ask_for_destination("Export Lines", "-lines", ("CSV", ".csv"), write)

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
