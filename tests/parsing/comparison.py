"""Puts our linkages and the C library's in one form."""

from bisect import bisect


def link_sets(parse):
    """Each linkage's links, as the first tokens of their two words and their label."""
    sets = set()
    for linkage in parse.linkages:
        first = {0: 0} | {word.head: word.first for word in linkage.words}
        sets.add(frozenset((first[k.left], first[k.right], k.label) for k in linkage.links))
    return sets


def reference_sets(reference, tokens):
    """The same. Links inside one of our tokens, as from `Oct` to its full stop, are left out."""
    starts = [token.start for token in tokens]
    sets = set()
    for _, links in reference.linkages:
        named = [
            (bisect(starts, left), bisect(starts, right), label) for left, right, label in links
        ]
        sets.add(frozenset(link for link in named if link[0] != link[1]))
    return sets
