"""The bundles of arrays that kernels pass around.

Word 0 is the left wall and the last word is the right wall. An array called `..._start` divides
another into runs: run `i` is from `start[i]` up to `start[i + 1]`.
"""

from typing import NamedTuple

import numpy as np

LEFT, RIGHT = 0, 1


class Connectors(NamedTuple):
    """The dictionary's connectors, by number: which match, and how far they may link."""

    label: np.ndarray
    """For two connectors, the label of their link, or -1 where they do not match."""
    partner_start: np.ndarray
    partners: np.ndarray
    type: np.ndarray
    multi: np.ndarray
    limit: np.ndarray
    """The most words that its link may span."""


class Labels(NamedTuple):
    """The link labels, by number, as bytes that kernels can compare."""

    letters: np.ndarray
    type_length: np.ndarray
    kind: np.ndarray
    """Labels of one kind differ only in subscripts such as those for agreement."""


class Grammar(NamedTuple):
    """Every expression's disjuncts: each left chain has a row of the right chains it goes with."""

    chain_start: np.ndarray
    """Run `2 * table + side`. Within a run chains are numbered from 0, the empty one."""
    chain_connector: np.ndarray
    chain_next: np.ndarray
    chain_skip: np.ndarray
    """The chains that end in this one come straight after it, up to the one named here."""
    chain_row: np.ndarray
    """-1 where the chain is only the end of others. Chains with the same partners share a row."""
    chain_cost: np.ndarray
    row_start: np.ndarray
    cell_chain: np.ndarray
    cell_cost: np.ndarray
    matched: np.ndarray
    """For each table, a bit for each connector that matches one of its left chains'."""


class TagRules(NamedTuple):
    """The table of parts of speech. An entry's profile is the run of rules that name it."""

    features: np.ndarray
    """For each connector, a bit for each of the table's conditions that it meets."""
    profile_start: np.ndarray
    profile_rules: np.ndarray
    condition: np.ndarray
    """Each rule's bit, or 0 where it always holds."""
    mask: np.ndarray
    """Each rule's tags, as bits."""
    usual: np.ndarray
    """Each rule's first tag, or -1 where it allows any."""


WORD, TABLE, TAIL, PROFILE, ENTRY = 0, 1, 2, 4, 5
"""The columns of a sentence's entries. `TAIL + side` is a connector to add nearest, or -1."""
UNLINKED, PART_OF_NEXT, PART_OF_LAST = -1, -2, -3
"""In place of an entry: the word has no link, or is read as one with a word beside it."""
HIDDEN = 0
"""The label of the links between the parts of a word. They are never reported."""


class Chains(NamedTuple):
    """One side's chains in a sentence, word by word. Each word's first chain is the empty one."""

    start: np.ndarray
    connector: np.ndarray
    next: np.ndarray
    word: np.ndarray


class Disjuncts(NamedTuple):
    """A sentence's disjuncts after pruning, in runs by left chain."""

    start: np.ndarray
    left: np.ndarray
    right: np.ndarray
    reading_start: np.ndarray
    readings: np.ndarray
    """Entry, cost and tag rule of each of the entries that have the disjunct."""


FREE, CROSSES, REQUIRED = 0, 1, 2


class ConstraintMasks(NamedTuple):
    """The link decisions as masks, over each pair of words and over each word."""

    span: np.ndarray
    """FREE, or the pair CROSSES a required link, or a link between them is REQUIRED."""
    label_row: np.ndarray
    labels: np.ndarray
    """In a pair's row, the labels that its link may have."""
    linked_before: np.ndarray
    """How many of the words before this one may not be left unlinked."""


class Forest(NamedTuple):
    """A packed forest. Node 0 is a leaf, children precede parents, and the root is last.

    A hyperedge has two children and one item. Items below `len(disjuncts)` are disjuncts, and the
    rest are joints: pairs of connectors that make a link.
    """

    start: np.ndarray
    children: np.ndarray
    item: np.ndarray
    disjuncts: np.ndarray
    """Word, and number among the sentence's `Disjuncts`."""
    joints: np.ndarray
    """Link, left word's connector and right word's connector."""
    links: np.ndarray
    """Left word, right word and label."""


STARTS_DOMAIN, STARTS_URFL, STARTS_URFL_ONLY = 1, 2, 4
IN_OWN_DOMAIN, IGNORED, NEEDS_CYCLE, RESTRICTED, BOUNDED = 8, 16, 32, 64, 128
STARTS_ANY = STARTS_DOMAIN | STARTS_URFL | STARTS_URFL_ONLY
ROLE, NEEDS, GIVES, BARS, BARRED = range(5)
"""The columns of the post-processing rules, which have a row a label.

ROLE holds the flags above. The others have a bit a rule: a group with a link that NEEDS must have
one that GIVES, and a group with a link that BARS must have none that is BARRED.
"""


class LinkageBatch(NamedTuple):
    """Valid linkages, one a row."""

    items: np.ndarray
    """The derivation's items, then -1."""
    tags: np.ndarray
    """For each word, the tags that any derivation of the linkage allows. 0 if it is unlinked."""
    key: np.ndarray
    value: np.ndarray
    """The score of a listed linkage, or the weight of a drawn one."""
