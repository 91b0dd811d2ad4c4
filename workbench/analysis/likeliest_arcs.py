"""The encoder's own guess at some tokens' heads, for decisions that must not wait for a parse."""

from collections.abc import Iterable

import numpy as np

from workbench.neural.reading import Reading

Arcs = dict[int, tuple[int, str]]
"""By a token's index: its head's index (-1 for the root) and its relation."""

_WHOLE = 150
"""Scoring heads is quadratic, so a longer sentence is read in stretches."""
_STRETCH, _MARGIN = 60, 20


def likeliest_arcs(reading: Reading, indexes: Iterable[int]) -> Arcs:
    whole = len(reading) <= _WHOLE
    stretches: dict[int, list[int]] = {}
    for at in indexes:
        stretches.setdefault(0 if whole else at - at % _STRETCH, []).append(at)
    arcs = {}
    for start, wanted in stretches.items():
        first = max(start - _MARGIN, 0)
        part = reading if whole else reading.part(first, start + _STRETCH + _MARGIN)
        rows = np.array(wanted) - first
        heads = part.heads[rows].argmax(axis=1)
        relations = part.relations(rows + 1, heads).argmax(axis=1)
        for at, head, relation in zip(wanted, heads.tolist(), relations.tolist(), strict=True):
            arcs[at] = (head + first - 1 if head else -1, reading.relation_names[relation])
    return arcs
