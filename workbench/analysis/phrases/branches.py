"""A linkage as a tree of words. The branch that a link leads to is that link's domain.

A linkage has cycles, through which a domain would leak into its neighbours, so each is first cut at
the link that says least about phrases.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from workbench.model.analysis import Dependency
from workbench.model.linkage import Link, Linkage, link_type

SUBJECT_LINKS = frozenset({"S", "SX", "SF"})

_CUT_FIRST = {
    **dict.fromkeys(("X", "QU", "ZZZ", "PH", "HA", "JQ", "VC"), 5),
    **dict.fromkeys(("WV", "CV", "IV"), 4),
    **dict.fromkeys(("B", "BW", "WR"), 3),
    "E": 2,
    "MV": 1,
}
_HEAD_ON_RIGHT = SUBJECT_LINKS | {"A", "AN", "D", "DD", "EA", "EE", "EW", "G", "H", "ND", "YS"}
_OPENERS = frozenset({"CO", "HM"})


@dataclass(slots=True, eq=False)
class Branch:
    """A word, with everything that is reached through it from the left wall."""

    word: int
    label: str
    """Of the link that leads to it."""
    type: str
    leftward: bool
    """Whether that link comes from its right."""
    first: int
    last: int
    children: list["Branch"] = field(default_factory=list)


def _without_partitives(links: Sequence[Link]) -> list[Link]:
    """In `a lot of rain` the grammar makes `lot` a determiner, and phrases make it the head."""
    links = list(links)
    for of in [link for link in links if link.label.startswith("Jd")]:
        for d in [k for k in links if k.right == of.right and link_type(k.label) == "D"][:1]:
            if d.left < of.left:
                links.remove(d)
                links = [_moved(link, d.right, d.left) for link in links]
    return links


def _moved(link: Link, noun: int, determiner: int) -> Link:
    if link.right == noun and link.left < determiner:
        return Link(link.left, determiner, link.label)
    if link.left == noun and link_type(link.label) in SUBJECT_LINKS:
        return Link(determiner, link.right, link.label)
    return link


def _cut_order(link: Link, tree: Sequence[Dependency]) -> tuple[int, int]:
    """Of a preposition's two attachments, the one that stays is the tree's, or else the nearer."""
    kind = link_type(link.label)
    rank = _CUT_FIRST.get(kind, 0)
    if kind == "M" and tree:
        arc = tree[link.right - 1]
        if arc.relation in ("case", "mark"):
            arc = tree[arc.head - 1]
        rank = 2 if arc.relation.startswith(("obl", "adv")) else 0
    return rank, link.right - link.left


def _spanning(links: list[Link], size: int, tree: Sequence[Dependency]) -> list[list[Link]]:
    """Each word's links, less those that close a cycle: Kruskal's algorithm."""
    kept: list[list[Link]] = [[] for _ in range(size)]
    groups = [[word] for word in range(size)]
    for link in sorted(links, key=lambda link: _cut_order(link, tree)):
        small, large = sorted((groups[link.left], groups[link.right]), key=len)
        if small is not large:
            large += small
            for word in small:
                groups[word] = large
            kept[link.left].append(link)
            kept[link.right].append(link)
    return kept


def _turn(branch: Branch) -> None:
    """Puts a head above the subject or determiner through which the wall reaches it."""
    while head := next(
        (c for c in branch.children if c.type in _HEAD_ON_RIGHT and not c.leftward), None
    ):
        others = [child for child in branch.children if child is not head]
        outer = [c for c in others if c.word > head.word or c.type in _OPENERS]
        inner = [child for child in others if child not in outer]
        below = Branch(branch.word, head.label, head.type, True, branch.first, branch.last, inner)
        branch.word, branch.first, branch.last = head.word, head.first, head.last
        branch.children = [below, *head.children, *outer]


def branches(linkage: Linkage, size: int, tree: Sequence[Dependency]) -> list[Branch]:
    """The wall's branch, then that of each group of linked words that the wall does not reach."""
    links = _spanning(_without_partitives(linkage.links), size + 1, tree)
    tokens = {word.head: (word.first, word.last) for word in linkage.words}
    seen: set[int] = set()
    roots = []
    for start in range(size + 1):
        if start in seen or (start and not links[start]):
            continue
        roots.append(Branch(start, "", "", False, *tokens.get(start, (start, start))))
        reached = roots[-1:]
        for branch in reached:
            seen.add(branch.word)
            for link in links[branch.word]:
                leftward = link.right == branch.word
                word = link.left if leftward else link.right
                if word not in seen:
                    span = tokens.get(word, (word, word))
                    child = Branch(word, link.label, link_type(link.label), leftward, *span)
                    branch.children.append(child)
            reached += branch.children
        for branch in downwards(roots[-1]):
            if branch.word:
                _turn(branch)
    return roots


def downwards(root: Branch) -> Iterator[Branch]:
    """Each branch before its children, which are read only when it has been dealt with."""
    reached = [root]
    for branch in reached:
        yield branch
        reached += branch.children
