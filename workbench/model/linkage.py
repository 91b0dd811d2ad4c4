"""Links, linkages, and what the parser reports of a sentence. 0 is the left wall."""

from collections.abc import Iterable
from dataclasses import dataclass


def link_type(label: str) -> str:
    """The capitals that open a label: `MV` for `MVp`."""
    return label.rstrip("*abcdefghijklmnopqrstuvwxyz0123456789")


def label_matches(prefix: str, label: str) -> bool:
    """Whether a decision's label covers a link's: `P` covers `Pv`, `M` never `MV`, "" all."""
    return not prefix or (label.startswith(prefix) and link_type(label) == link_type(prefix))


@dataclass(frozen=True, slots=True, order=True)
class Link:
    """A labelled link between two tokens, by their numbers."""

    left: int
    right: int
    label: str


def fragments(links: Iterable[Link]) -> list[list[int]]:
    """The groups of linked tokens that no path joins to the wall, in order.

    >>> fragments([Link(0, 2, "W"), Link(1, 2, "D"), Link(4, 5, "A"), Link(3, 5, "D")])
    [[3, 4, 5]]
    """
    groups: list[set[int]] = []
    for link in links:
        ends = {link.left, link.right}
        joined = ends.union(*(group for group in groups if group & ends))
        groups = [*(group for group in groups if not group & ends), joined]
    return sorted(sorted(group) for group in groups if 0 not in group)


@dataclass(frozen=True, slots=True)
class ParsedWord:
    """One of the parser's words, which may cover several tokens (`ca` `n't`)."""

    first: int
    last: int
    head: int
    """The token at which its links are reported."""
    entry: str
    """The dictionary entry in use (`gave.v-d`), or "" where the word is unlinked."""


@dataclass(frozen=True, slots=True)
class Linkage:
    """One link-grammar parse of a sentence: a planar set of links, which may be in fragments."""

    links: tuple[Link, ...]
    """Sorted."""
    unlinked: tuple[int, ...]
    words: tuple[ParsedWord, ...]
    tags: tuple[str, ...]
    """Each token's UPOS tag in this linkage."""
    cost: float
    """The dictionary's cost."""
    p: float
    """Its probability under the ranker."""


@dataclass(frozen=True, slots=True)
class LinkTally:
    """How a link fares among the linkages that the decisions leave."""

    link: Link
    share: float
    p: float
    label: str
    """The shortest label that tells it from its rivals between the same words: a click's label."""
    count: int
    """How many linkages accepting `label` would leave. Rejecting it would leave the rest."""
    kind_p: float = 1.0
    """How sure the arc is: its `p` with that of rivals that differ only in agreement."""


@dataclass(frozen=True, slots=True)
class TagTally:
    """How many of the remaining linkages allow a token a part of speech."""

    token: int
    pos: str
    count: int
    p: float


@dataclass(frozen=True, slots=True)
class Parse:
    """The linkages that a sentence's decisions leave."""

    count: int
    exact: bool
    """False where the counts and shares are estimates."""
    linkages: tuple[Linkage, ...]
    """As many as were asked for, best first. There is always one, if only with nothing linked."""
    links: tuple[LinkTally, ...]
    """For the links of `linkages`. With the checkers, for their rivals in the forest too."""
    tags: tuple[TagTally, ...] = ()
    """Filled only with the checkers."""
    question: Link | None = None
    """The link in `links` that best splits the remaining probability, with the checkers."""
    conflict: tuple[str, ...] = ()
    """The subjects of decisions that cannot all hold. The linkages then ignore the last one."""
    own_links: tuple[Link, ...] = ()
    """Accepted links that the grammar does not allow at all."""
    cuts: tuple[int, ...] = ()
    """Tokens that start a new piece, where the sentence was past the parser's budget."""
    level: int = 0
    """How many words the grammar must leave unlinked, the right wall included."""
    error: float = 0.0
    """The standard error of an estimated `count`, as a fraction of it."""
