"""The sense manager: a project's own senses, or one word's, with their uses."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt

from workbench.editing import own_senses
from workbench.editing.edits import Edit
from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import wording
from workbench.gui.background.time_slicer import TimeSlicer
from workbench.gui.commands.own_senses import ask_to_add_sense
from workbench.gui.corpus.concordance import ConcordancePage
from workbench.gui.corpus.indexed_page import IndexedPage
from workbench.gui.dialogs.paths import ask_for_file
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.dialogs.questions import ask_to_confirm
from workbench.gui.dictionary.entry_view import EntryView
from workbench.gui.dictionary.uses_table import UsesTable
from workbench.gui.keys import LIST_KEYS, with_keys
from workbench.gui.page_stack import SENSE_MANAGER
from workbench.gui.senses.rows import fine_rows
from workbench.gui.senses.sense_dialog import SenseDialog
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import field, label
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.lexicon.sense_table import Row
from workbench.model.analysis import OwnSense, Target
from workbench.model.inventory import inventory_title
from workbench.search.entries import OWN, CountedSense, counted_senses, entry_cells
from workbench.search.index.corpus import Corpus
from workbench.search.uses import SenseUses, Use, matches_at, uses_at
from workbench.session import inventory_tasks

_TABLES = "Sense tables (*.csv *.tsv *.xlsx)"
_MOST_LINES = 5_000
_NONE = "This project has no senses of its own. [Ctrl+N] adds one. Type a word to see its senses."


class SenseManagerPage(IndexedPage):
    """Senses and an entry above, and the selected one's uses below."""

    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._found: SenseUses | None = None
        self._listed: object = None
        self._wanted = ""
        """The key of a new sense, to select once it is listed."""
        self.listing = TimeSlicer(self)
        self.word = field("Word", "Leave it empty for the project's own senses")
        self.word.textChanged.connect(self.refresh)
        self.senses = TableView(
            "Senses",
            [
                Column("Sense", lambda s: s.name, 9, order=self._by_name, whole=True),
                Column("", lambda s: wording.POS_NAMES[s.pos], 4, colour="quiet", whole=True),
                Column("From", self._source, 9, colour="quiet", whole=True),
                Column("Confirmed", lambda s: f"{s.confirmed:,}", 7.5, True, order=self._tagged),
                Column("Suggested", lambda s: f"{s.suggested:,}", 7.5, True, order=self._guessed),
                Column("Gloss", lambda s: s.gloss),
            ],
            [key for key in LIST_KEYS if key != Qt.Key.Key_Delete],
        )
        self.senses.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.word.returnPressed.connect(self.senses.setFocus)
        self.senses.chosen.connect(self._list_uses)
        self.senses.opened.connect(self.ask_to_edit)
        self.entry = EntryView()
        self.uses = UsesTable(
            window,
            Column("", lambda use: "✓ confirmed" * use.decided, 8.6, colour="accepted", whole=True),
        )
        self.uses.selectionModel().selectionChanged.connect(lambda: window.actions_outdated.emit())
        window.toolbars.fill(
            SENSE_MANAGER,
            ("New Sense", "Add…"),
            ("Edit Sense", "Edit…"),
            ("Merge Sense", "Merge…"),
            ("Split Sense", "Split…"),
            ("Delete Sense", "Delete"),
            None,
            ("The Sense in the Concordance", "Open in concordance"),
            None,
            ("Import Senses", "Import…"),
            ("Export Senses", "Export senses…"),
        )
        self.word.setMaximumWidth(34 * self.fontMetrics().horizontalAdvance("M"))
        top = row(label("Senses of the word"), self.word, None)
        top.setStretch(1, 1)
        body = side_by_side(
            (side_by_side((card(self.senses), 66), (card(self.entry), 34)), 42),
            (card(self.uses), 58),
        )
        body.setOrientation(Qt.Orientation.Vertical)
        fill_page(self, top, body, self.status)
        self.setFocusProxy(self.senses)
        self._desk.restyled.connect(lambda: self.entry.show_sense(self.senses.current))

    @staticmethod
    def _source(sense: CountedSense) -> str:
        return "this project" if sense.source == OWN else inventory_title(sense.source)

    @staticmethod
    def _by_name(sense: CountedSense) -> tuple[str, str, int]:
        return sense.lemma, sense.pos, sense.number

    @staticmethod
    def _guessed(sense: CountedSense) -> int:
        return -sense.suggested

    @staticmethod
    def _tagged(sense: CountedSense) -> int:
        return -sense.confirmed

    @property
    def own(self) -> OwnSense | None:
        """The selected sense, if it is the project's."""
        sense = self.senses.current if self._desk.is_open else None
        return self._desk.project.own_senses.get(sense.key) if sense else None

    def clear(self) -> None:
        self._found = None
        self.senses.show_rows(())
        self._list_uses()

    def steps(self, corpus: Corpus) -> Iterator[None]:
        if self._desk.inventory is None:  # It is still being compiled.
            return
        word, table = self.word.text().strip(), self.senses
        found, self._found = counted_senses(self._desk.project, corpus, [word] * bool(word))
        yield
        before, place = table.current, max(table.currentIndex().row(), 0)
        table.placeholder = f"No sense of “{word}” is on offer." if word else with_keys(_NONE)
        table.show_rows(found)
        by_key = {sense.key: sense for sense in found}
        near = table.rows[min(place, len(found) - 1)] if found else None
        table.make_current(by_key.get(self._wanted) or by_key.get(before and before.key) or near)
        self._wanted = ""
        summary = wording.counted(len(found), "sense") + " of the project's own" * (not word)
        hint = "To split a sense, select the uses that differ."
        self.status.setText(f"{summary}{self.so_far(corpus)}. {hint}" * bool(found))
        self._list_uses()

    def _list_uses(self, *chosen: object) -> None:
        sense, found = self.senses.current, self._found
        self.entry.show_sense(sense)
        self._window.actions_outdated.emit()
        if not (sense and found):
            self.listing.stop()
            self._listed, self.uses.placeholder = None, ""
            self.uses.show_rows(())
            return
        positions = found.positions((sense.lemma, sense.pos, sense.key))[:_MOST_LINES]
        if self._listed == (asked := (sense, positions.tolist())):  # The user's selection stays.
            return
        self._listed, self.uses.placeholder = asked, "It has no uses." * (not len(positions))
        self.uses.show_rows(())

        def steps() -> Iterator[None]:
            uses: list[Use] = []
            for start in range(0, len(positions), 100):
                uses += uses_at(found.corpus, positions[start : start + 100])
                yield
            self.uses.show_rows(uses)

        self.listing.start(steps(), lambda pause: None)

    def _apply(self, make: Callable[..., Edit], *arguments: object) -> None:
        with self._desk.reporting():
            self._desk.project.apply(make(self._desk.project, *arguments))

    def _select(self, sense: OwnSense) -> None:
        self._wanted = sense.key

    def ask_to_add(self) -> None:
        sense, word = self.senses.current, self.word.text().strip()
        pos = sense.pos if sense and word else "NOUN"
        ask_to_add_sense(self, self._desk, word, pos, (), then=self._select)

    def ask_to_edit(self, *row: object) -> None:
        if (sense := self.own) is None:
            self._desk.tell("A dictionary's senses can be split or grouped, but not changed.")
            return

        def reword(lemma: str, pos: str, gloss: str, examples: Sequence[str]) -> None:
            self._apply(own_senses.reword, sense.key, gloss, examples)

        SenseDialog(self, "Edit the Sense", sense, "Its tags stay as they are.", reword).open()

    def ask_to_merge(self) -> None:
        if (sense := self.own) is None:
            return
        rows = fine_rows(self._desk, Target((), sense.lemma, sense.pos, ()))
        if not (others := {row.name: row for row in rows if row.key != sense.key}):
            self._desk.tell("This word has no other sense to merge it into.")
            return
        glosses = {name: row.gloss for name, row in others.items()}
        dialog = PickDialog(self, f"Merge {self.senses.current.name} Into", glosses, wide=True)
        dialog.accepted.connect(
            lambda: self._apply(own_senses.merge, [sense.key], others[dialog.picked].key)
        )
        dialog.open()

    def ask_to_split(self) -> None:
        sense, places = self.senses.current, [use.place for use in self.uses.selected]
        if sense and places:
            entry = sense.lemma, sense.pos
            ask_to_add_sense(
                self, self._desk, *entry, places, splitting=sense.name, then=self._select
            )

    def delete(self) -> None:
        if (sense := self.own) is None:
            return
        delete = partial(self._apply, own_senses.delete, [sense.key])
        if tags := len(own_senses.tags_on(self._desk.project, [sense.key])):
            name, counted = self.senses.current.name, wording.counted(tags, "tag")
            question = f"Delete {name} and its {counted}? Undo brings them back."
            ask_to_confirm(self, question, "Delete", delete)
        else:
            delete()

    def open_in_concordance(self) -> None:
        if (sense := self.senses.current) and (found := self._found):
            positions = found.positions((sense.lemma, sense.pos, sense.key)).tolist()
            page = self._window.component(ConcordancePage)
            page.show_matches(matches_at(found.corpus, positions), f"uses of {sense.name}")

    def ask_to_import(self) -> None:
        folder = str(self._window.files.suggested_path().parent)
        ask_for_file(self, "Import Senses", _TABLES, self.import_table, folder)

    def import_table(self, path: Path) -> None:
        project = self._desk.project

        def take(rows: list[Row]) -> None:
            if self._desk.is_open and self._desk.project is project:
                found = own_senses.import_rows(project, rows)
                if found.edit.senses:
                    self._desk.apply(found.edit)
                self._desk.tell(str(found))

        task = BackgroundTask(inventory_tasks.read_table, (path,), take, self._desk.failed.emit)
        self.runner.ask("import", task)

    def ask_to_export(self) -> None:
        self._window.files.ask_for_destination("Export Senses", "-senses.csv", _TABLES, self.export)

    def export(self, path: Path) -> None:
        with self._desk.reporting():
            arguments = list(entry_cells(self.senses.rows)), path
            self.write_in_background(path, inventory_tasks.save_table, arguments)
