"""Sums over a batch of linkages, and the labels that tell rival links apart."""

import numpy as np

from workbench.parsing.kernels.arrays import UNLINKED, Forest, Labels
from workbench.parsing.kernels.jit import kernel, step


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
def read_off(
    forest: Forest, readings: np.ndarray, keys: np.ndarray, items: np.ndarray, words: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each derivation, its words' readings, and whether it has each of the reported links."""
    chosen = np.zeros((len(items), words, 3), np.int32)
    has = np.zeros((len(items), len(forest.links)), np.bool_)
    for row in range(len(items)):
        for word in range(words):
            chosen[row, word, 0] = chosen[row, word, 2] = UNLINKED
        for item in items[row]:
            if item < 0:
                break
            if item < len(readings):
                for column in range(3):
                    chosen[row, forest.disjuncts[item, 0], column] = readings[item, column]
            else:
                link = forest.joints[item - len(readings), 0]
                has[row, link] = keys[link] != 0
    return chosen, has


@kernel
def tabulate(
    labels: Labels, links: np.ndarray, keys: np.ndarray, counts: np.ndarray, p: np.ndarray,
    best: np.ndarray, shown: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:  # fmt: skip
    """Two tables, with a row for each link that any row of `shown` marks.

    The first has its two words, label and number, and the length of the label that a click stores.
    The second has that label's count, the link's count and probability, and its kind's probability.
    """
    whole, real = np.empty((len(links), 5), np.int64), np.empty((len(links), 4))
    fine, size = _kinds_settled(labels, links, keys, counts, best), 0
    for link in range(len(links)):
        for row in range(len(shown)):
            if shown[row, link]:
                for column in range(3):
                    whole[size, column] = links[link, column]
                whole[size, 3], real[size, 1], real[size, 2] = link, counts[link], min(p[link], 1.0)
                whole[size, 4], real[size, 0], real[size, 3] = _tell_apart(
                    labels, links, counts, p, link, fine
                )
                size += 1
                break
    return whole[:size], real[:size]


@step
def _rivals(links: np.ndarray, one: int, other: int) -> bool:
    return links[one, 0] == links[other, 0] and links[one, 1] == links[other, 1]


@step
def _kinds_settled(
    labels: Labels, links: np.ndarray, keys: np.ndarray, counts: np.ndarray, best: np.ndarray
) -> bool:
    """Whether every link that remains is of the same kind as one in the `best` linkage."""
    for link in range(len(links)):
        if keys[link] and counts[link] > 0 and not best[link]:
            for other in range(len(links)):
                same_kind = labels.kind[links[link, 2]] == labels.kind[links[other, 2]]
                if best[other] and same_kind and _rivals(links, link, other):
                    break
            else:
                return False
    return True


@step
def _tell_apart(
    labels: Labels, links: np.ndarray, counts: np.ndarray, p: np.ndarray, link: int, fine: bool
) -> tuple[int, float, float]:
    """The shortest label's length that tells a link from its rivals, its count, and the kind's p.

    Rivals of the link's own kind are told apart only if `fine`. A label that is the start of a
    rival's never can be, so it counts the rival's linkages too.
    """
    label = links[link, 2]
    length, total, probability = labels.type_length[label], 0.0, 0.0
    for summing in range(2):
        for rival in range(len(links)):
            other = links[rival, 2]
            if not (counts[rival] > 0 and _rivals(links, link, rival)):
                continue
            shared = 0
            while 0 < labels.letters[label, shared] == labels.letters[other, shared]:
                shared += 1
            if labels.type_length[other] == labels.type_length[label] <= shared:
                same_kind = labels.kind[label] == labels.kind[other]
                if summing:
                    total += counts[rival] * (shared >= length)
                    probability += p[rival] * same_kind
                elif rival != link and (fine or not same_kind):
                    length = max(length, shared + (labels.letters[label, shared] > 0))
    return length, total, min(probability, 1.0)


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
