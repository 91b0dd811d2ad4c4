"""Which links cannot stand together, by the table `resources/dependencies/link-roles.txt`."""

from functools import cache
from typing import NamedTuple

from workbench.data.folders import resource
from workbench.data.tables import read_table
from workbench.model.linkage import Link, label_matches


class _Role(NamedTuple):
    labels: list[str]
    left_depends: bool
    place: str


def _read_role(cells: list[str]) -> _Role:
    if len(cells) != 3 or cells[1] not in ("left", "right"):
        raise ValueError("a row has three cells: links, left or right, and a place or nothing")
    return _Role(cells[0].split(), cells[1] == "left", cells[2])


@cache
def _roles() -> list[_Role]:
    return read_table(resource("dependencies/link-roles.txt"), _read_role)


@cache
def _role(label: str) -> _Role | None:
    """A link with no label yet is taken for a modifier of its left word, as most drawn ones are."""
    covering = (r for r in _roles() if any(label_matches(k, label or "M") for k in r.labels))
    return next(covering, None)


def _claims(link: Link) -> set[tuple[int, str]]:
    """What the link uses up: its dependent's one head, and any place of its head's."""
    if (role := _role(link.label)) is None:
        return set()
    dependent, head = (link.left, link.right) if role.left_depends else (link.right, link.left)
    return {(dependent, ""), (head, role.place)} if role.place else {(dependent, "")}


def overlap(one: Link, other: Link) -> bool:
    """Whether they cross or join the same two words, so that no linkage has both.

    >>> overlap(Link(1, 3, "S"), Link(2, 4, "O")), overlap(Link(1, 4, "S"), Link(2, 4, "E"))
    (True, False)
    """
    a, b, c, d = one.left, one.right, other.left, other.right
    return a < c < b < d or c < a < d < b or (a == c and b == d)


def contradict(one: Link, other: Link) -> bool:
    """Whether they overlap, attach one word in two ways, or give a word two subjects or the like.

    >>> contradict(Link(2, 5, "MVp"), Link(4, 5, "Mp"))
    True
    """
    meet = one.left in (other.left, other.right) or one.right in (other.left, other.right)
    return overlap(one, other) or (meet and not _claims(one).isdisjoint(_claims(other)))
