"""Post-processing: the rules of `4.0.knowledge`, which look at a whole linkage.

Some links start a domain: the links reachable from their right end. A link belongs to the group of
the smallest domain that holds it, and the rules say what a group must and must not contain.
"""

import numpy as np

from workbench.parsing.kernels.arrays import (
    BARRED,
    BARS,
    BOUNDED,
    GIVES,
    IGNORED,
    IN_OWN_DOMAIN,
    NEEDS,
    NEEDS_CYCLE,
    RESTRICTED,
    ROLE,
    STARTS_ANY,
    STARTS_DOMAIN,
    STARTS_URFL,
    STARTS_URFL_ONLY,
    Forest,
)  # fmt: skip
from workbench.parsing.kernels.jit import step

END, LABEL, ITEM, NEXT, FLAGS, IN_CYCLE, GROUP, GROUP_SIZE, MEMBER, GROUP_GIVES, GROUP_BARS = (
    0, 2, 3, 4, 6, 7, 8, 9, 10, 11, 12,
)  # fmt: skip
FARTHEST, DISJUNCT, VISITED, STACK = 13, 15, 16, 17
COLUMNS = 18
"""A linkage is laid out in a link table, whose row for each link doubles as a row for each word.

`END + side` is a link's left or right word. `FARTHEST + side` is the longest link that has the word
at that end, and `NEXT + side` the next shorter one. Longer links come before those under them.
"""


@step
def lay_out(forest: Forest, items: np.ndarray, link_table: np.ndarray, words: int) -> int:
    """Writes a derivation's links and disjuncts in the table, and gives the number of links."""
    for word in range(words):
        link_table[word, DISJUNCT] = -1
    count, disjuncts = 0, len(forest.disjuncts)
    for item in items:
        if item < 0:
            break
        if item < disjuncts:
            link_table[forest.disjuncts[item, 0], DISJUNCT] = item
        else:
            link = forest.joints[item - disjuncts, 0]
            for column in range(3):
                link_table[count, END + column] = forest.links[link, column]
            link_table[count, ITEM] = item - disjuncts
            count += 1
    return count


@step
def thread(rules: np.ndarray, link_table: np.ndarray, words: int, count: int, skipped: int) -> None:
    """Lists each word's links, but for those with a `skipped` flag."""
    for word in range(words):
        link_table[word, FARTHEST] = link_table[word, FARTHEST + 1] = link_table[word, VISITED] = -1
    for link in range(count - 1, -1, -1):
        link_table[link, FLAGS] = rules[link_table[link, LABEL], ROLE]
        link_table[link, IN_CYCLE] = 0
        if not link_table[link, FLAGS] & skipped:
            for side in range(2):
                word = link_table[link, END + side]
                link_table[link, NEXT + side] = link_table[word, FARTHEST + side]
                link_table[word, FARTHEST + side] = link


@step
def violating_link(rules: np.ndarray, link_table: np.ndarray, words: int, count: int) -> int:
    """A link that breaks a rule, or -1 if the linkage is valid."""
    flags = needs = gives = bars = barred = 0
    for link in range(count):
        label = link_table[link, LABEL]
        flags |= rules[label, ROLE]
        needs, gives = needs | rules[label, NEEDS], gives | rules[label, GIVES]
        bars, barred = bars | rules[label, BARS], barred | rules[label, BARRED]
    if needs & ~gives:
        for link in range(count):
            if rules[link_table[link, LABEL], NEEDS] & ~gives:
                return link
    thread(rules, link_table, words, count, IGNORED)
    link = _outside_cycles(link_table, count) if flags & NEEDS_CYCLE else -1
    if link < 0 and (needs or bars & barred or flags & BOUNDED):
        link = _assign_groups(link_table, count, STARTS_ANY if needs or bars & barred else BOUNDED)
        if link < 0 and (needs or bars & barred):
            link = _check_groups(rules, link_table, count)
    return link


@step
def _outside_cycles(link_table: np.ndarray, count: int) -> int:
    """A link closes a cycle if the longest links under it lead from its one end to the other."""
    for link in range(count):
        under = -1 if link_table[link, FLAGS] & IGNORED else link_table[link, NEXT]
        while under >= 0 and link_table[under, END + 1] != link_table[link, END + 1]:
            under = link_table[link_table[under, END + 1], FARTHEST]
        if under >= 0:
            link_table[link, IN_CYCLE], under = 1, link_table[link, NEXT]
            while link_table[under, END + 1] != link_table[link, END + 1]:
                link_table[under, IN_CYCLE] = 1
                under = link_table[link_table[under, END + 1], FARTHEST]
            link_table[under, IN_CYCLE] = 1
        if link_table[link, FLAGS] & NEEDS_CYCLE and not link_table[link, IN_CYCLE]:
            if not link_table[link, FLAGS] & IGNORED:
                return link
            _trace(link_table, link)
            if link_table[link_table[link, END], VISITED] != link:
                return link
    return -1


@step
def _trace(link_table: np.ndarray, starter: int) -> int:
    """Lists the links of a starter's domain under MEMBER, and gives their number.

    The root is the starter's left word. An ordinary domain is traced from the right word and never
    enters the root. A URFL domain ("under the root, from the left") may go on rightward from the
    root, and a URFL-only one has only that part. A restricted link is not followed back past the
    root. From a link that starts no domain, everything is traced.
    """
    flags, root, right = (
        link_table[starter, FLAGS],
        link_table[starter, END],
        link_table[starter, END + 1],
    )
    size = 0
    if flags & STARTS_URFL or (flags & STARTS_DOMAIN and flags & IN_OWN_DOMAIN):
        link_table[0, MEMBER], size = starter, 1
    if not flags & STARTS_ANY:
        root = -1
    link_table[0, STACK] = root if flags & STARTS_URFL_ONLY else right
    link_table[link_table[0, STACK], VISITED] = starter
    depth = 1
    while depth:
        depth -= 1
        word = link_table[depth, STACK]
        for side in range(1 if word == root else 2):
            link = link_table[word, FARTHEST + side]
            while link >= 0:
                other = link_table[link, END + 1 - side]
                if side and link != starter:
                    link_table[size, MEMBER], size = link, size + 1
                if not (
                    link_table[other, VISITED] == starter
                    or (other == root and flags & STARTS_DOMAIN)
                    or (word == root and other >= right and flags & STARTS_URFL_ONLY)
                    or (side and other < root and link_table[link, FLAGS] & RESTRICTED)
                ):
                    link_table[other, VISITED] = starter
                    link_table[depth, STACK], depth = other, depth + 1
                link = link_table[link, NEXT + side]
    return size


@step
def _assign_groups(link_table: np.ndarray, count: int, starters: int) -> int:
    """Finds each link's group. Gives the starter of a bounded domain that leaks leftward, or -1."""
    for link in range(count):
        link_table[link, GROUP], link_table[link, GROUP_SIZE] = -1, count + 1
        link_table[link, GROUP_GIVES] = link_table[link, GROUP_BARS] = 0
    for starter in range(count):
        if link_table[starter, FLAGS] & starters:
            size = _trace(link_table, starter)
            for member in range(size):
                link = link_table[member, MEMBER]
                if (
                    link_table[starter, FLAGS] & BOUNDED
                    and link_table[link, END] < link_table[starter, END]
                ):
                    return starter
                if size < link_table[link, GROUP_SIZE]:
                    link_table[link, GROUP], link_table[link, GROUP_SIZE] = starter, size
    return -1


@step
def _check_groups(rules: np.ndarray, link_table: np.ndarray, count: int) -> int:
    for link in range(count):
        if link_table[link, GROUP] >= 0:
            link_table[link_table[link, GROUP], GROUP_GIVES] |= rules[
                link_table[link, LABEL], GIVES
            ]
            link_table[link_table[link, GROUP], GROUP_BARS] |= rules[link_table[link, LABEL], BARS]
    for link in range(count):
        group, label = link_table[link, GROUP], link_table[link, LABEL]
        if group >= 0 and (
            rules[label, NEEDS] & ~link_table[group, GROUP_GIVES]
            or rules[label, BARRED] & link_table[group, GROUP_BARS]
        ):
            return link
    return -1
