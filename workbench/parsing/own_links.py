"""Lays a person's own links and deletions over the grammar's linkages."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from workbench.model.decisions import LinkDecision
from workbench.model.linkage import Link, Linkage, LinkTally, Parse, ParsedWord
from workbench.parsing.contradictions import contradict, overlap


def with_links(linkage: Linkage, links: Iterable[Link], own: Iterable[Link] = ()) -> Linkage:
    """The linkage with other links. A word that neither they nor `own` reach is unlinked."""
    links = tuple(sorted(links))
    if links == linkage.links:
        return linkage
    ends = {end for link in (*links, *own) for end in (link.left, link.right)}
    words: list[ParsedWord] = []
    unlinked: list[int] = []
    for word in linkage.words:
        tokens = range(word.first, word.last + 1)
        if ends.isdisjoint(tokens):
            unlinked += tokens
        words.append(replace(word, entry="") if ends.isdisjoint(tokens) else word)
    return replace(linkage, links=links, unlinked=tuple(unlinked), words=tuple(words))


def edited(
    parse: Parse, drawn: Sequence[Link], edits: Sequence[LinkDecision], kept: Collection[Link]
) -> Parse:
    """The parse after single `edits`, and less the links that the `drawn` ones contradict.

    An added link replaces only those that it overlaps. The `kept` links, which the person accepted,
    give way to nothing less either. Linkages that come out the same are listed once.
    """
    own: list[Link] = []
    for link in (*drawn, *(d.link for d in edits if d.accepted)):
        own = [*(earlier for earlier in own if not overlap(earlier, link)), link]

    def stays(link: Link) -> bool:
        return not (
            any(overlap(link, other) for other in own)
            or any(d.covers(link) for d in edits)
            or (link not in kept and any(contradict(link, other) for other in drawn))
        )

    linkages: dict[tuple[Link, ...], Linkage] = {}
    for linkage in parse.linkages:
        changed = with_links(linkage, filter(stays, linkage.links), own)
        linkages.setdefault(changed.links, changed)
    return replace(
        parse,
        count=parse.count - len(parse.linkages) + len(linkages),
        linkages=tuple(linkages.values()),
        links=tuple(tally for tally in parse.links if stays(tally.link)),
        own_links=tuple(sorted(own)),
    )


def only(parse: Parse, links: Sequence[Link], own: Sequence[Link]) -> Parse:
    """The parse of a linkage that a person accepted, and that the grammar does not have."""
    linkage = replace(with_links(parse.linkages[0], links), p=1.0)
    tallies = tuple(LinkTally(link, 1.0, 1.0, link.label, 1) for link in linkage.links)
    tags = tuple(
        replace(t, count=1, p=1.0) for t in parse.tags if t.pos == linkage.tags[t.token - 1]
    )
    return Parse(1, True, (linkage,), tallies, tags, own_links=tuple(own), level=parse.level)
