"""The encoder's own guess at some tokens' heads, for decisions that must not wait for a parse."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from workbench.neural.output import EncoderOutput


class PredictedArc(NamedTuple):
    """The encoder's likeliest head and relation for a token, with their probability."""

    head: int
    """An index, or -1 for the root."""
    relation: str
    p: float


Arcs = dict[int, PredictedArc]
"""By the dependent's index."""

_WHOLE = 150
"""Scoring heads is quadratic, so a longer sentence is read in stretches."""
_STRETCH, _MARGIN = 60, 20


def likeliest_arcs(encoded: EncoderOutput, indexes: Iterable[int]) -> Arcs:
    whole = len(encoded) <= _WHOLE
    stretches: dict[int, list[int]] = {}
    for at in indexes:
        stretches.setdefault(0 if whole else at - at % _STRETCH, []).append(at)
    arcs = {}
    for start, wanted in stretches.items():
        first = max(start - _MARGIN, 0)
        part = encoded if whole else encoded.part(first, start + _STRETCH + _MARGIN)
        rows = np.array(wanted) - first
        heads = part.heads[rows].argmax(axis=1)
        relations = part.relations(rows + 1, heads)
        names = [encoded.relation_names[best] for best in relations.argmax(axis=1).tolist()]
        probabilities = np.exp(part.heads[rows, heads] + relations.max(axis=1)).tolist()
        for at, head, name, p in zip(wanted, heads.tolist(), names, probabilities, strict=True):
            arcs[at] = PredictedArc(head + first - 1 if head else -1, name, p)
    return arcs
