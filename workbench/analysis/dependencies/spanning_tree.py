"""The maximum spanning tree over scored arcs, by the Chu-Liu/Edmonds algorithm."""

from collections.abc import Iterator

import numpy as np


def maximum_spanning_tree(scores: np.ndarray) -> list[int]:
    """Each token's head, for finite `scores[dependent, head]`. Exactly one has the head 0.

    Row 0 is ignored, and so is item 0 of the result.
    """
    scores = scores.astype(np.float64)
    np.fill_diagonal(scores, -np.inf)
    for penalty in _penalties(scores):
        penalised = scores.copy()
        penalised[:, 0] -= penalty
        if (heads := _best_forest(penalised))[1:].count(0) <= 1:
            break
    return heads


def _penalties(scores: np.ndarray) -> Iterator[float]:
    """For each root. Every tree pays it once, so the first tree that wins is the best of them.

    The last is more than a second root can gain. It is slow, as it contracts the whole sentence.
    """
    yield from (0, 8, 48)
    yield np.ptp(scores[np.isfinite(scores)]) * len(scores) + 1


def _all_rooted(heads: list[int]) -> bool:
    above = np.array([0, *heads[1:]])
    for _ in range(len(heads).bit_length()):
        above = above[above]
    return not above.any()


def _best_forest(scores: np.ndarray) -> list[int]:
    """With any number of roots. Most tokens get their best head, so there are few cycles."""
    best = scores.argmax(axis=1).tolist()
    size = len(scores)
    if _all_rooted(best):
        return [0, *best[1:]]
    # For each group of merged tokens and each head: its best arc's score, and that arc's dependent.
    entries = np.repeat(np.arange(size)[:, None], size, axis=1)
    group = list(range(size))
    members = [[token] for token in range(size)]
    heads = [0] * size
    arc_in = [(0, 0)] * size
    merges: list[tuple[list[list[int]], list[tuple[int, int]]]] = []
    rooted = {0}
    for start in range(1, size):
        path: list[int] = []
        node = group[start]
        while node not in rooted:
            if node in path:
                cycle = path[path.index(node) :]
                del path[path.index(node) :]
                merges.append(([members[k] for k in cycle], [arc_in[k] for k in cycle]))
                gains = scores[cycle] - np.array([[scores[k, arc_in[k][1]]] for k in cycle])
                entries[node] = entries[cycle][gains.argmax(axis=0), np.arange(size)]
                scores[node] = gains.max(axis=0)
                members[node] = [token for k in cycle for token in members[k]]
                scores[node, members[node]] = -np.inf
                for token in members[node]:
                    group[token] = node
                best[node] = int(scores[node].argmax())
            head = best[node]
            arc_in[node] = (int(entries[node, head]), head)
            path.append(node)
            node = group[head]
        rooted.update(path)
    arcs = dict(arc_in[node] for node in rooted)
    # Undo the merges, last first. The part of a cycle that is entered from outside loses its arc.
    for parts, arcs_in in reversed(merges):
        entered = [any(token in arcs for token in part) for part in parts]
        arcs.update(arc for arc, lost in zip(arcs_in, entered, strict=True) if not lost)
    for token, head in arcs.items():
        heads[token] = head
    return heads
