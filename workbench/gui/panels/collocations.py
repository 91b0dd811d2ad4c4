"""The ways to read a stretch of words: each alone, or as one of WordNet's multiword entries."""

from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.commands.readings import CollocationReading, readings_of
from workbench.gui.cursor import Cursor
from workbench.gui.panels.checkers import Checker, button_column
from workbench.gui.widgets.table import Column


class CollocationChecker(Checker):
    """The sentence's candidate multiword expressions, to join or split."""

    nothing = "WordNet has no multiword entry in this sentence."

    def __init__(self, cursor: Cursor) -> None:
        columns = [
            Column("", lambda reading: "●" if self.is_marked(reading) else "○", 2, colour="accent"),
            Column("Words", self._words),
            Column("Read as", self._meaning),
            Column("Likely", lambda r: wording.percent(r.entry.p) if r.entry else "", 5, True),
            button_column("✓ Choose", self._choose, True),
        ]
        super().__init__("Collocations", cursor, columns)
        self.chosen.connect(lambda reading: cursor.select_word(reading.tokens[0]))

    def rows_of(self, state: SentenceState) -> list[CollocationReading]:
        return readings_of(state)

    def is_marked(self, row: CollocationReading) -> bool:
        return row.holds_in(self.shown)

    def is_selected(self, row: CollocationReading) -> bool:
        return self._cursor.token in row.tokens and self.is_marked(row)

    def _words(self, reading: CollocationReading) -> str:
        if reading.entry:
            return appearance.words(self.shown, reading.tokens)
        return " | ".join(appearance.words(self.shown, [token]) for token in reading.tokens)

    def _meaning(self, reading: CollocationReading) -> str:
        entry = reading.entry
        text = f"{wording.POS_NAMES[entry.pos]} {entry.lemma}" if entry else "separate words"
        return "✓ " * reading.is_decided_in(self.shown) + text

    def _choose(self, reading: CollocationReading) -> None:
        self._cursor.select_word(reading.tokens[0])
        self._cursor.decide(reading.choose)
