"""Sums over a panel of linkages, and the labels that tell rival links apart."""

import numpy as np

from workbench.parsing.kernels.arrays import Forest
from workbench.parsing.kernels.jit import kernel


@kernel
def sum_links(forest: Forest, items: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each link, the weight of the linkages that have it."""
    sums, disjuncts = np.zeros(len(forest.links)), len(forest.disjuncts)
    for row in range(len(weights)):
        for item in items[row]:
            if item < 0:
                break
            if item >= disjuncts:
                sums[forest.joints[item - disjuncts, 0]] += weights[row]
    return sums


@kernel
def tell_apart(
    letters: np.ndarray, type_length: np.ndarray, links: np.ndarray, counts: np.ndarray,
    chosen: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    """For chosen links, the length of the shortest label that no rival has, and that label's count.

    Rivals join the same two words, and have a count. A label that is the start of a rival's cannot
    be told from it, so it counts the rival's linkages too.
    """
    lengths, totals = np.empty(len(chosen), np.int64), np.empty(len(chosen))
    for at, link in enumerate(chosen):
        label = links[link, 2]
        lengths[at], totals[at] = type_length[label], counts[link]
        for rival in range(len(links)):
            same_ends = links[rival, 0] == links[link, 0] and links[rival, 1] == links[link, 1]
            other = links[rival, 2]
            if same_ends and rival != link and counts[rival] > 0:
                shared = 0
                while letters[label, shared] == letters[other, shared]:
                    shared += 1
                if type_length[other] == type_length[label] <= shared:
                    covered = letters[label, shared] == 0
                    lengths[at] = max(lengths[at], shared + 1 - covered)
                    totals[at] += counts[rival] * covered
    return lengths, totals


@kernel
def sum_tags(tags: np.ndarray, weights: np.ndarray, odds: np.ndarray, divide: bool) -> np.ndarray:
    """For each word and tag, the weight of the linkages that allow it. An unlinked word allows all.

    With `divide`, a linkage's weight is shared among the tags that it allows, by their `odds`.
    """
    sums = np.zeros(odds.shape)
    for row in range(len(weights)):
        for word in range(len(odds)):
            allowed, total = tags[row, word] if tags[row, word] else -1, 0.0
            for tag in range(odds.shape[1]):
                total += odds[word, tag] * (allowed >> tag & 1)
            for tag in range(odds.shape[1]):
                if allowed >> tag & 1:
                    sums[word, tag] += weights[row] * (odds[word, tag] / total if divide else 1.0)
    return sums
