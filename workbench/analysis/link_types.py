"""Plain descriptions of the dictionary's links, from `resources/link-types.txt`."""

from dataclasses import dataclass
from functools import cache

from workbench.data.folders import resource
from workbench.data.tables import read_table
from workbench.model.linkage import link_type


@dataclass(frozen=True, slots=True)
class LinkType:
    """A link type's name and description, for users."""

    type: str
    """A type such as `MV`, or a subtype such as `MVp`."""
    name: str
    description: str
    example: str
    """A sentence with the two linked words in square brackets, or "". `[WALL]` is the left wall."""


def _row(cells: list[str]) -> LinkType:
    label, name, description, example = cells
    return LinkType(label, name, description, example)


@cache
def _table() -> dict[str, LinkType]:
    return {row.type: row for row in read_table(resource("link-types.txt"), _row)}


def link_types() -> tuple[LinkType, ...]:
    """Every type, each followed by those of its subtypes that have a description of their own."""
    return tuple(_table().values())


def describe(label: str) -> LinkType:
    """The most specific description of a link. Any label gets one.

    >>> describe("MVpn").name
    'preposition after a verb'
    """
    kind = link_type(label)
    for length in range(len(label), len(kind) - 1, -1):
        if row := _table().get(label[:length]):
            return row
    if not label:
        return LinkType("", "link with no label", "Joins two words without saying how.", "")
    return LinkType(kind or label, "unknown link", "The dictionary has no link of this type.", "")
