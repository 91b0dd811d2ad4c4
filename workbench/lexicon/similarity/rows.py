"""The step that every taxonomic measure shares: finding what two sorted rows have in common."""

import numpy as np
from numba import njit

UNREACHABLE = np.inf


@njit(inline="always")
def next_common(keys: np.ndarray, i: int, i_end: int, j: int, j_end: int) -> tuple[int, int]:
    """The next places in two rows that hold the same key, or -1 twice."""
    while i < i_end and j < j_end:
        first, second = keys[np.uint32(i)], keys[np.uint32(j)]
        if first == second:
            return i, j
        # Sums, as a branch here would be mispredicted half of the time.
        i += first < second
        j += second < first
    return -1, -1


@njit(inline="always")
def shortest_path_cost(
    starts: np.ndarray, keys: np.ndarray, costs: np.ndarray, a: int, b: int
) -> float:
    """The least `cost(a, x) + cost(b, x)` over every `x` in both rows."""
    best = UNREACHABLE
    i, j = next_common(keys, starts[a], starts[a + 1], starts[b], starts[b + 1])
    while i >= 0:
        best = min(best, costs[i] + costs[j])
        i, j = next_common(keys, i + 1, starts[a + 1], j + 1, starts[b + 1])
    return best


@njit(inline="always")
def place_of(starts: np.ndarray, targets: np.ndarray, source: int, target: int) -> int:
    """Where a row holds `target`, or -1."""
    for place in range(starts[source], starts[source + 1]):
        if targets[place] == target:
            return place
    return -1
