"""Expands expressions into tables of disjuncts, once, when the dictionary is compiled.

A disjunct is a left half and a right half. A half is a chain of connectors from the farthest link
to the nearest, and chains share their ends. A noun's thousands of disjuncts pair up only a few
hundred halves, and pruning works on those.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from workbench.parsing.grammar.notation import Expression

_LEFT, _RIGHT, _COST, _PEAK = range(4)


class DisjunctTable(NamedTuple):
    """One expression's disjuncts. Chain 0 of each side is empty."""

    left: np.ndarray
    """Each chain's connector, next and skip, as in `kernels.arrays.Grammar`."""
    right: np.ndarray
    pairs: np.ndarray
    """Left chain, right chain and cost, sorted."""


class DisjunctExpander:
    """Expands a dictionary expression to disjunctive normal form, within a cost limit."""

    def __init__(self, connectors: Iterable[str], cost_limit: int) -> None:
        self._connectors = {name: number for number, name in enumerate(connectors)}
        self._cost_limit = cost_limit
        self._halves: list[tuple[int, ...]] = [()]
        self._numbers: dict[tuple[int, ...], int] = {(): 0}
        self._small: dict[Expression, np.ndarray] = {}

    def table(self, expression: Expression) -> DisjunctTable:
        rows = self._expand(expression)
        rows = rows[rows[:, _PEAK] <= self._cost_limit]
        left, lefts = self._chains(rows[:, _LEFT])
        right, rights = self._chains(rows[:, _RIGHT])
        keys = lefts * len(right) + rights
        order = np.argsort(keys << 20 | (rows[:, _COST] + (1 << 19)))
        cheapest = order[np.diff(keys[order], prepend=-1) != 0]
        return DisjunctTable(
            left, right, np.stack([lefts, rights, rows[:, _COST]], axis=1)[cheapest]
        )

    def _expand(self, expression: Expression) -> np.ndarray:
        """Rows of left half, right half, cost and peak.

        The peak is the dearest nest of brackets that a disjunct passes through. The dictionary's
        cost limit is on that, and not on the sum.
        """
        if expression in self._small:
            return self._small[expression]
        if expression.kind == "connector":
            half = self._number((self._connectors[expression.connector],))
            leftward = expression.connector.endswith("-")
            rows = np.array([[half, 0, 0, 0] if leftward else [0, half, 0, 0]], np.int32)
        elif expression.kind == "or":
            rows = np.concatenate([self._expand(part) for part in expression.parts])
            rows[:, _COST:] += expression.cost
        else:
            rows = np.zeros((1, 4), np.int32)
            for part in expression.parts:
                rows = self._product(rows, self._expand(part))
        if expression.parts and len(rows) < 2000:
            self._small[expression] = rows
        return rows

    def _product(self, near: np.ndarray, far: np.ndarray) -> np.ndarray:
        far = far[far[:, _PEAK] <= self._cost_limit]
        if len(near) == 1 and not near.any():
            return np.maximum(far, np.array([0, 0, -(1 << 19), 0], np.int32))
        rows = np.empty((len(near), len(far), 4), np.int32)
        for side in (_LEFT, _RIGHT):
            rows[:, :, side] = self._joined(near[:, side], far[:, side])
        rows[:, :, _COST] = near[:, _COST, None] + far[:, _COST]
        rows[:, :, _PEAK] = np.maximum(near[:, _PEAK, None], far[:, _PEAK])
        return rows.reshape(-1, 4)

    def _joined(self, near: np.ndarray, far: np.ndarray) -> np.ndarray:
        if not (near.any() and far.any()):
            return near[:, None] + far
        nears, near_index = np.unique(near, return_inverse=True)
        fars, far_index = np.unique(far, return_inverse=True)
        starts = [self._halves[half] for half in fars.tolist()]
        joined = [
            [self._number(start + self._halves[half]) for start in starts]
            for half in nears.tolist()
        ]
        return np.array(joined)[near_index[:, None], far_index]

    def _number(self, half: tuple[int, ...]) -> int:
        number = self._numbers.setdefault(half, len(self._halves))
        if number == len(self._halves):
            self._halves.append(half)
        return number

    def _chains(self, halves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The chains that the halves need, each after its own end, and each half's chain."""
        distinct, index = np.unique(halves, return_inverse=True)
        wanted = [self._halves[half][::-1] for half in distinct.tolist()]
        ends = sorted({half[:size] for half in wanted for size in range(len(half))} | {(), *wanted})
        numbers = {end: number for number, end in enumerate(ends)}
        chains = [[end[-1] if end else -1, numbers[end[:-1]], numbers[end] + 1] for end in ends]
        for _, following, skip in reversed(chains):
            chains[following][2] = max(chains[following][2], skip)
        return np.array(chains), np.array([numbers[half] for half in wanted], np.int64)[index]
