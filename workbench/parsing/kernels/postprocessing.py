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
"""A linkage is laid out on a sheet with a row for each link, which doubles as a row for each word.

`END + side` is a link's left or right word. `FARTHEST + side` is the longest link that has the word
at that end, and `NEXT + side` the next shorter one. Longer links come before those under them.
"""


@step
def lay_out(forest: Forest, items: np.ndarray, sheet: np.ndarray, words: int) -> int:
    """Writes a derivation's links and disjuncts on the sheet, and gives the number of links."""
    for word in range(words):
        sheet[word, DISJUNCT] = -1
    count, disjuncts = 0, len(forest.disjuncts)
    for item in items:
        if item < 0:
            break
        if item < disjuncts:
            sheet[forest.disjuncts[item, 0], DISJUNCT] = item
        else:
            link = forest.joints[item - disjuncts, 0]
            for column in range(3):
                sheet[count, END + column] = forest.links[link, column]
            sheet[count, ITEM] = item - disjuncts
            count += 1
    return count


@step
def thread(rules: np.ndarray, sheet: np.ndarray, words: int, count: int, skipped: int) -> None:
    """Lists each word's links, but for those with a `skipped` flag."""
    for word in range(words):
        sheet[word, FARTHEST] = sheet[word, FARTHEST + 1] = sheet[word, VISITED] = -1
    for link in range(count - 1, -1, -1):
        sheet[link, FLAGS] = rules[sheet[link, LABEL], ROLE]
        sheet[link, IN_CYCLE] = 0
        if not sheet[link, FLAGS] & skipped:
            for side in range(2):
                word = sheet[link, END + side]
                sheet[link, NEXT + side] = sheet[word, FARTHEST + side]
                sheet[word, FARTHEST + side] = link


@step
def culprit(rules: np.ndarray, sheet: np.ndarray, words: int, count: int) -> int:
    """A link that breaks a rule, or -1 if the linkage is valid."""
    flags = needs = gives = bars = barred = 0
    for link in range(count):
        label = sheet[link, LABEL]
        flags |= rules[label, ROLE]
        needs, gives = needs | rules[label, NEEDS], gives | rules[label, GIVES]
        bars, barred = bars | rules[label, BARS], barred | rules[label, BARRED]
    if needs & ~gives:
        for link in range(count):
            if rules[sheet[link, LABEL], NEEDS] & ~gives:
                return link
    thread(rules, sheet, words, count, IGNORED)
    link = _outside_cycles(sheet, count) if flags & NEEDS_CYCLE else -1
    if link < 0 and (needs or bars & barred or flags & BOUNDED):
        link = _assign_groups(sheet, count, STARTS_ANY if needs or bars & barred else BOUNDED)
        if link < 0 and (needs or bars & barred):
            link = _check_groups(rules, sheet, count)
    return link


@step
def _outside_cycles(sheet: np.ndarray, count: int) -> int:
    """A link closes a cycle if the longest links under it lead from its one end to the other."""
    for link in range(count):
        under = -1 if sheet[link, FLAGS] & IGNORED else sheet[link, NEXT]
        while under >= 0 and sheet[under, END + 1] != sheet[link, END + 1]:
            under = sheet[sheet[under, END + 1], FARTHEST]
        if under >= 0:
            sheet[link, IN_CYCLE], under = 1, sheet[link, NEXT]
            while sheet[under, END + 1] != sheet[link, END + 1]:
                sheet[under, IN_CYCLE] = 1
                under = sheet[sheet[under, END + 1], FARTHEST]
            sheet[under, IN_CYCLE] = 1
        if sheet[link, FLAGS] & NEEDS_CYCLE and not sheet[link, IN_CYCLE]:
            if not sheet[link, FLAGS] & IGNORED:
                return link
            _trace(sheet, link)
            if sheet[sheet[link, END], VISITED] != link:
                return link
    return -1


@step
def _trace(sheet: np.ndarray, starter: int) -> int:
    """Lists the links of a starter's domain under MEMBER, and gives their number.

    The root is the starter's left word. An ordinary domain is traced from the right word and never
    enters the root. A URFL domain ("under the root, from the left") may go on rightward from the
    root, and a URFL-only one has only that part. A restricted link is not followed back past the
    root. From a link that starts no domain, everything is traced.
    """
    flags, root, right = sheet[starter, FLAGS], sheet[starter, END], sheet[starter, END + 1]
    size = 0
    if flags & STARTS_URFL or (flags & STARTS_DOMAIN and flags & IN_OWN_DOMAIN):
        sheet[0, MEMBER], size = starter, 1
    if not flags & STARTS_ANY:
        root = -1
    sheet[0, STACK] = root if flags & STARTS_URFL_ONLY else right
    sheet[sheet[0, STACK], VISITED] = starter
    depth = 1
    while depth:
        depth -= 1
        word = sheet[depth, STACK]
        for side in range(1 if word == root else 2):
            link = sheet[word, FARTHEST + side]
            while link >= 0:
                other = sheet[link, END + 1 - side]
                if side and link != starter:
                    sheet[size, MEMBER], size = link, size + 1
                if not (
                    sheet[other, VISITED] == starter
                    or (other == root and flags & STARTS_DOMAIN)
                    or (word == root and other >= right and flags & STARTS_URFL_ONLY)
                    or (side and other < root and sheet[link, FLAGS] & RESTRICTED)
                ):
                    sheet[other, VISITED] = starter
                    sheet[depth, STACK], depth = other, depth + 1
                link = sheet[link, NEXT + side]
    return size


@step
def _assign_groups(sheet: np.ndarray, count: int, starters: int) -> int:
    """Finds each link's group. Gives the starter of a bounded domain that leaks leftward, or -1."""
    for link in range(count):
        sheet[link, GROUP], sheet[link, GROUP_SIZE] = -1, count + 1
        sheet[link, GROUP_GIVES] = sheet[link, GROUP_BARS] = 0
    for starter in range(count):
        if sheet[starter, FLAGS] & starters:
            size = _trace(sheet, starter)
            for member in range(size):
                link = sheet[member, MEMBER]
                if sheet[starter, FLAGS] & BOUNDED and sheet[link, END] < sheet[starter, END]:
                    return starter
                if size < sheet[link, GROUP_SIZE]:
                    sheet[link, GROUP], sheet[link, GROUP_SIZE] = starter, size
    return -1


@step
def _check_groups(rules: np.ndarray, sheet: np.ndarray, count: int) -> int:
    for link in range(count):
        if sheet[link, GROUP] >= 0:
            sheet[sheet[link, GROUP], GROUP_GIVES] |= rules[sheet[link, LABEL], GIVES]
            sheet[sheet[link, GROUP], GROUP_BARS] |= rules[sheet[link, LABEL], BARS]
    for link in range(count):
        group, label = sheet[link, GROUP], sheet[link, LABEL]
        if group >= 0 and (
            rules[label, NEEDS] & ~sheet[group, GROUP_GIVES]
            or rules[label, BARRED] & sheet[group, GROUP_BARS]
        ):
            return link
    return -1
