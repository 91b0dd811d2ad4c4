"""Sentences for the parser's tests, and ways to read a parse."""

from workbench.analysis.segmentation import segment

SHORT = [
    "Nora saw the heron with a telescope.",
    "The baker gave his neighbour flowers on Sunday.",
    "Faded maps and charts hang in the hall.",
    "She said that the ferry left before dawn.",
    "Visiting cousins can be tiring.",
    "Which road did the driver take to the coast?",
    "The the kettle boiled over in the kitchen.",
    "We can't find the well-known recipe in that book.",
    "He ate soup as well as bread at the inn.",
    "It is hard to teach a cat tricks.",
]
LONG = (
    "After the storm had passed, the keeper of the lighthouse walked down the path to the harbour "
    "with his dog and told the men on the boats that the lamp in the tower would need new glass "
    "before the winter."
)


def tokens_of(text):
    return [token for sentence in segment(text, "lines") for token in sentence.tokens]


def links_of(linkage):
    return {(link.left, link.right, link.label) for link in linkage.links}


def every_linkage(chart, decisions=()):
    parse = chart.parse(decisions, top=5000)
    assert parse.exact
    return parse.linkages
