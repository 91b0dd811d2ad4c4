"""Scores for a forest's items, and the inside and outside passes over it."""

import numpy as np

from workbench.parsing.kernels.arrays import HIDDEN, Disjuncts, Forest, TagRules
from workbench.parsing.kernels.bits import lowest_bit, scramble
from workbench.parsing.kernels.jit import kernel

ENTRY, COST, TAG = range(3)
"""The columns of a disjunct's best reading. TAG is -1 where it allows any."""


@kernel
def link_keys(links: np.ndarray, right_wall: int) -> np.ndarray:
    """A hash of each link, or 0 if it is never reported. Their sum plus 1 names a linkage."""
    keys = np.zeros(len(links), np.int64)
    for link in range(len(links)):
        if links[link, 1] != right_wall and links[link, 2] != HIDDEN:
            keys[link] = scramble(links[link, 0] << 32 | links[link, 1] << 16 | links[link, 2])
    return keys


@kernel
def score_items(
    rules: TagRules, disjuncts: Disjuncts, forest: Forest, allowed: np.ndarray,
    tag_scores: np.ndarray, link_scores: np.ndarray, cost_weight: float, length_weight: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:  # fmt: skip
    """Each item's score, and each disjunct's best reading and the tags of all its readings."""
    count = len(forest.disjuncts)
    scores = np.empty(count + len(forest.joints))
    best, all_tags = np.zeros((count, 3), np.int32), np.zeros(count, np.int32)
    for item in range(count):
        word, disjunct = forest.disjuncts[item, 0], forest.disjuncts[item, 1]
        scores[item] = -np.inf
        for reading in range(
            disjuncts.reading_start[disjunct], disjuncts.reading_start[disjunct + 1]
        ):
            cost, rule = disjuncts.readings[reading, 1], disjuncts.readings[reading, 2]
            tags = np.int64(rules.mask[rule] & allowed[word])
            all_tags[item] |= tags
            usual = rules.usual[rule]
            tag = usual if usual >= 0 and tags >> usual & 1 else lowest_bit(tags)
            while tags:
                if tag_scores[word, lowest_bit(tags)] > tag_scores[word, tag]:
                    tag = lowest_bit(tags)
                tags &= tags - 1
            score = tag_scores[word, tag] - cost_weight * cost
            if score > scores[item] or (score == scores[item] and cost < best[item, COST]):
                scores[item] = score
                best[item, ENTRY], best[item, COST] = disjuncts.readings[reading, 0], cost
                best[item, TAG] = tag if usual >= 0 else -1
    for joint in range(len(forest.joints)):
        link = forest.joints[joint, 0]
        left, right = forest.links[link, 0], forest.links[link, 1]
        spanned = right - left - 1 if right < len(allowed) - 1 else 0
        scores[count + joint] = link_scores[link] - length_weight * spanned
    return scores, best, all_tags


@kernel
def regrets(forest: Forest, scores: np.ndarray) -> tuple[float, np.ndarray]:
    """The Viterbi score, and each edge's regret: what it loses against its node's best edge.

    best[node] = max over its edges of score[item] + best[first child] + best[second child]
    """
    best, regret = np.zeros(len(forest.start) - 1), np.empty(len(forest.item))
    for node in range(1, len(best)):
        top = -np.inf
        for edge in range(forest.start[node], forest.start[node + 1]):
            below = best[forest.children[edge, 0]] + best[forest.children[edge, 1]]
            regret[edge] = scores[forest.item[edge]] + below
            top = max(top, regret[edge])
        best[node] = top
        for edge in range(forest.start[node], forest.start[node + 1]):
            regret[edge] = top - regret[edge] if top > -np.inf else np.inf
    return best[-1], regret


@kernel
def inside(forest: Forest, regret: np.ndarray, uniform: bool) -> np.ndarray:
    """The inside pass: running sums of each node's edges. The last is the partition function.

    mass[node] = sum over its edges of exp(-regret) * mass[first child] * mass[second child]

    The best derivation weighs 1. If `uniform`, they all do, and the total is their number.
    """
    mass, running = np.ones(len(forest.start) - 1), np.empty(len(forest.item))
    for node in range(1, len(mass)):
        total = 0.0
        for edge in range(forest.start[node], forest.start[node + 1]):
            below = mass[forest.children[edge, 0]] * mass[forest.children[edge, 1]]
            total += below if uniform or regret[edge] == 0 else below * np.exp(-regret[edge])
            running[edge] = total
        mass[node] = total
    return running


@kernel
def marginals(forest: Forest, running: np.ndarray) -> np.ndarray:
    """The outside pass: each item's marginal. A node's flow divides by its edges' masses."""
    flow = np.zeros(len(forest.start) - 1)
    fractions = np.zeros(len(forest.disjuncts) + len(forest.joints))
    flow[-1] = 1.0
    for node in range(len(flow) - 1, 0, -1):
        before, scale = 0.0, flow[node] / running[forest.start[node + 1] - 1]
        for edge in range(forest.start[node], forest.start[node + 1]):
            part, before = (running[edge] - before) * scale, running[edge]
            fractions[forest.item[edge]] += part
            flow[forest.children[edge, 0]] += part
            flow[forest.children[edge, 1]] += part
    return fractions
