"""Lays a person's own links and deletions over the grammar's linkages."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbench.model.decisions import Decision, LinkageDecision, LinkDecision, of_kind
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


def with_edits(parse: Parse, decisions: Sequence[Decision]) -> Parse:
    """The parse after single edits, and less the links that its own links contradict.

    An added link replaces only those that it overlaps, and an accepted one gives way only to that.
    Linkages that come out the same are listed once.
    """
    drawn, on_links = parse.own_links, of_kind(decisions, LinkDecision)
    edits = [d for d in on_links if d.by_hand]
    kept = {t.link for t in parse.links if any(d.accepted and d.covers(t.link) for d in on_links)}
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
    for rejected in of_kind(decisions, LinkageDecision):
        if len(linkages) > 1:
            linkages.pop(rejected.links, None)
    return replace(
        parse,
        count=parse.count - len(parse.linkages) + len(linkages),
        linkages=tuple(linkages.values()),
        links=tuple(tally for tally in parse.links if stays(tally.link)),
        own_links=tuple(sorted(own)),
    )


def accepted_parse(
    parse: Parse, links: Sequence[Link], own: Sequence[Link], expected: Sequence[str]
) -> Parse:
    """The parse of a linkage that a person accepted, and that the grammar does not have.

    The grammar cannot tell the tag of a word that has a new link, so it keeps the `expected` one.
    """
    best = parse.linkages[0]
    relinked = {end for k in {*links} - {*best.links} for end in (k.left, k.right) if expected}
    its_tags = ((t in relinked and expected[t - 1]) or tag for t, tag in enumerate(best.tags, 1))
    linkage = replace(with_links(best, links), tags=tuple(its_tags), p=1.0)
    tallies = tuple(LinkTally(link, 1.0, 1.0, link.label, 1) for link in linkage.links)
    tags = tuple(
        replace(t, count=1, p=1.0) for t in parse.tags if t.pos == linkage.tags[t.token - 1]
    )
    return Parse(1, True, (linkage,), tallies, tags, own_links=tuple(own), level=parse.level)
