"""One open `.wbp` file. Write only inside `transaction`."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from workbench.model.analysis import OwnSense
from workbench.storage.database import Database, explained, to_json
from workbench.storage.decisions import DecisionTable
from workbench.storage.documents import DocumentTable
from workbench.storage.history import HistoryTables

_CHANGES_KEPT = 200


@dataclass(frozen=True, slots=True)
class Change:
    """What an edit touched, so that views can refresh and undo can go there."""

    sentences: tuple[int, ...] = ()
    """Those whose decisions or words changed."""
    token: int | None = None
    """The word to select in the first of them."""
    documents: tuple[int, ...] = ()
    """Those added, removed, renamed, moved or rewritten."""
    lemmas: tuple[str, ...] = ()
    """Those whose sense decisions or own senses changed."""
    inventory: bool = field(default=False, kw_only=True)
    """Whether the inventory or the grain changed."""


class ProjectFile(Database):
    """A `.wbp` file's tables: documents, decisions, history, settings and the change log."""

    def __init__(self, path: Path, snapshot: sqlite3.Connection | None = None) -> None:
        super().__init__(path, snapshot)
        self.documents = DocumentTable(self)
        self.decisions = DecisionTable(self)
        self.history = HistoryTables(self)

    def setting(self, name: str) -> str:
        found = self.rows("SELECT value FROM setting WHERE name = ?", name)
        return found[0][0] if found else ""

    def set_setting(self, name: str, value: str) -> None:
        self.rows("INSERT OR REPLACE INTO setting VALUES (?, ?)", name, value)

    def own_senses(self) -> list[OwnSense]:
        rows = self.rows("SELECT * FROM own_sense ORDER BY rowid")
        return [
            OwnSense(key, lemma, pos, gloss, tuple(said.splitlines()))
            for key, lemma, pos, gloss, said in rows
        ]

    def put_own_senses(self, senses: Iterable[OwnSense]) -> None:
        self.for_each(
            "INSERT INTO own_sense VALUES (?, ?, ?, ?, ?) "
            "ON CONFLICT DO UPDATE SET gloss = ?4, examples = ?5",
            ((s.key, s.lemma, s.pos, s.gloss, "\n".join(s.examples)) for s in senses),
        )

    def drop_own_senses(self, keys: Iterable[str]) -> None:
        self.for_each("DELETE FROM own_sense WHERE key = ?", zip(keys))

    def log(self, change: Change) -> int:
        """Tell other windows of a change. Gives its number."""
        ((number,),) = self.rows(
            "INSERT INTO change VALUES (NULL, ?) RETURNING id", to_json(change)
        )
        self.rows("DELETE FROM change WHERE id <= ?", number - _CHANGES_KEPT)
        return number

    def last_change(self) -> int:
        return self.row("SELECT coalesce(max(id), 0) FROM change")[0]

    def log_entry(self, number: int) -> str:
        """That change as the disk has it now, or ""."""
        # SQLite trusts its page cache while the file's counter is the same, as a copy's may be.
        self.rows("PRAGMA shrink_memory")
        found = self.rows("SELECT body FROM change WHERE id = ?", number)
        return found[0][0] if found else ""

    def changes_after(self, number: int) -> dict[int, Change]:
        """By their numbers. The oldest may be gone."""
        found = self.rows("SELECT id, body FROM change WHERE id > ? ORDER BY id", number)
        with explained(self.path):
            return {id_: msgspec.json.decode(body, type=Change) for id_, body in found}
