"""The links that could take the place of a link."""

from workbench.editing.state import SentenceState
from workbench.model.linkage import Link, LinkTally, label_matches, link_type
from workbench.parsing.contradictions import contradict

_MOST = 3
_FAINTEST = 0.02


def rival_links(state: SentenceState, link: Link) -> list[LinkTally]:
    """The likeliest links that share a word with `link` and exclude it, the likeliest first.

    Those of a drawn link are from other linkages, and those of any other link are drawn. So two
    links that are drawn together are never rivals, under their own labels or under others.
    """
    parse = state.parse
    tally = next((t for t in parse.links if t.link == link), None) if parse else None
    if parse is None or state.linkage is None or tally is None:
        return []
    drawn = {(k.left, k.right): k.label for k in (*state.linkage.links, *parse.own_links)}
    pair = link.left, link.right
    is_drawn = pair in drawn and label_matches(tally.label, drawn[pair])

    def competes(other: LinkTally) -> bool:
        ends = other.link.left, other.link.right
        if ends == pair:
            differs = other.label != tally.label
            return differs and (is_drawn or other.link.label == drawn.get(pair))
        if ends in drawn if is_drawn else pair in drawn or other.link.label != drawn.get(ends):
            return False
        # A link with no role in the table has rivals too: those of its type that it never meets.
        alike = link_type(link.label) == link_type(other.link.label)
        apart = alike and other.share + tally.share < 1.01
        return bool({*pair} & {*ends}) and (apart or contradict(link, other.link))

    rivals = sorted(filter(competes, parse.links), key=lambda other: other.p)
    kinds = {(t.link.left, t.link.right, t.label): t for t in rivals if t.kind_p >= _FAINTEST}
    return sorted(kinds.values(), key=lambda other: -other.kind_p)[:_MOST]
