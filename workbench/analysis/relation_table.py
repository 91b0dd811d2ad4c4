"""The relation of a local context that each tie gives: its name, and its key. Light to import.

A name is the user's to change, in `resources/context-relations.txt`. A key is what code and trained
weights know the relation by, and it never changes.
"""

from functools import cache, lru_cache

from workbench.data.folders import resource
from workbench.data.tables import read_table

HEAD, DEPENDENT = 0, 1
"""The two ends of a tie. Each gets a relation of its own."""

_NAMES, _KEYS = "context-relations.txt", "english/relation-keys.txt"


def _row(cells: list[str]) -> tuple[str, tuple[str, str]]:
    if len(cells) != 3:
        raise ValueError("a row has three cells: the tie, and what each of its two words gets")
    tie, of_head, of_dependent = cells
    return " ".join(tie.split()), (of_head, of_dependent)


@cache
def _table(file: str) -> dict[str, tuple[str, str]]:
    return dict(read_table(resource(file), _row))


@lru_cache(1 << 12)
def _cell(file: str, tie: str, end: int, preposition: str) -> str:
    table = _table(file)
    row = table.get(f"{tie} {preposition}".strip()) or table.get(f"{tie} *", ("", ""))
    return row[end].replace("*", preposition)


def relation_name(tie: str, end: int = HEAD, preposition: str = "") -> str:
    """What users see, or "" where the table gives that end no relation."""
    return _cell(_NAMES, tie, end, preposition)


def relation_key(tie: str, end: int = HEAD, preposition: str = "") -> str:
    """The `Relation.key` of that end, or "" for a relation that only a user's table has."""
    return _cell(_KEYS, tie, end, preposition)


OBJECT, DETERMINER = relation_key("object"), relation_key("determiner")
