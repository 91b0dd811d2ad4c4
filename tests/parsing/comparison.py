"""Puts our linkages and the C library's in one form."""


def link_sets(parse, tokens):
    """Each linkage's links, as the offsets of their two words and their label."""
    sets = []
    for linkage in parse.linkages:
        starts = {0: -1} | {word.head: tokens[word.first - 1].start for word in linkage.words}
        sets.append(frozenset((starts[k.left], starts[k.right], k.label) for k in linkage.links))
    return set(sets)


def reference_sets(reference):
    return {frozenset(map(tuple, links)) for _, links in reference.linkages}
