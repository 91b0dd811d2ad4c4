"""The index's layout: tables of columns, each with a run of rows for every sentence (CSR)."""

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]
Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]

CERTAIN = 65535
"""Probabilities are kept as whole numbers up to this."""

SCHEMA = {
    "sentence": {
        "id": "Q",
        "inputs": "Q",  # The start of its key in the result store.
        "key": "Q",  # A hash of that and of its sense decisions: all that its rows depend on.
        "level": "B",
    },
    "token": {
        "word": "I",
        "space": "B",  # Whether one follows.
        "lemma": "I",
        "upos": "B",
        "xpos": "H",
        "feats": "H",
        "head": "H",
        "deprel": "H",
        # The rest is the same for all the tokens of a target.
        "first": "H",  # The target's first token, or 0 outside any.
        "unit": "B",
        "entry": "I",  # Lemma and part of speech.
        "sense": "I",  # See `sense_string`.
        "source": "B",
        "offer": "I",  # The keys on offer.
        "offset": "I",  # Where their probabilities start among the sentence's.
    },
    # For each target with senses, a row for each of them and then one for `no_fit`.
    "probability": {"model": "H", "taught": "H"},
    "link": {"source": "H", "target": "H", "label": "H"},
    "context": {"source": "H", "target": "H", "label": "H"},
}
"""With the type codes of `array`. Tokens go by their numbers, from 1, so rows can be moved."""

VOCABULARIES = (
    "word", "lemma", "upos", "xpos", "feats", "deprel", "unit", "entry", "sense", "source", "offer",
    "link", "context",
)  # fmt: skip

UNANALYSED, PENDING, WITHOUT_LINKS, COMPLETE = range(4)
"""A sentence's levels. A pending one has its decisions, over an older analysis or over none."""


def ranges(starts: Column, lengths: Column) -> Numbers:
    """All the ranges, end to end.

    >>> ranges(np.array([5, 20]), np.array([2, 3])).tolist()
    [5, 6, 20, 21, 22]
    """
    lengths = lengths.astype(np.int64)
    ends = np.cumsum(lengths)
    return np.repeat(starts - (ends - lengths), lengths) + np.arange(lengths.sum())


def offsets(lengths: Column) -> Numbers:
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


@dataclass(frozen=True, slots=True)
class RaggedTable:
    """Columns of equal length. Sentence `n` has the rows from `starts[n]` to `starts[n + 1]`."""

    starts: Numbers
    columns: Mapping[str, Column]

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    def with_column(self, name: str, column: Column) -> "RaggedTable":
        return RaggedTable(self.starts, {**self.columns, name: column})

    def rows_of(self, sentences: Column) -> Numbers:
        return ranges(self.starts[sentences], self.starts[sentences + 1] - self.starts[sentences])

    def sentence_of(self, rows: Column) -> Numbers:
        return np.searchsorted(self.starts, rows, side="right") - 1


Tables = Mapping[str, RaggedTable]
"""One for each name in `SCHEMA`. They are never changed once they are made."""


def _runs(sources: Numbers, old: int) -> Iterator[tuple[bool, int, int, int]]:
    """Stretches of consecutive sources: if they are new, where they start and stop, and go to."""
    breaks = np.flatnonzero((np.diff(sources) != 1) | (sources[1:] == old)) + 1
    edges = [0, *breaks.tolist(), len(sources)] if len(sources) else []
    for place, end in pairwise(edges):
        is_new = bool(sources[place] >= old)
        first = int(sources[place]) - old * is_new
        yield is_new, first, first + end - place, place


def splice(old: Tables, new: Tables, sources: Numbers) -> Generator[None, None, Tables]:
    """Tables whose sentence `n` is number `sources[n]` of the old ones followed by the new.

    It pauses after each column. One that stays the same is shared, and not copied.
    """
    runs = list(_runs(sources, len(old["sentence"].starts) - 1))
    if runs == [(True, 0, len(new["sentence"].starts) - 1, 0)]:
        return new
    in_place = all(is_new or first == place for is_new, first, _, place in runs)
    spliced = {}
    for name, before in old.items():
        sides = before, new[name]
        starts = offsets(np.concatenate([np.diff(side.starts) for side in sides])[sources])
        same_rows = in_place and np.array_equal(starts, before.starts)
        parts = [
            (is_new, slice(*sides[is_new].starts[[first, stop]].tolist()), int(starts[place]))
            for is_new, first, stop, place in runs
        ]
        columns = {}
        for key, column in before.columns.items():
            pieces = [sides[is_new][key][rows] for is_new, rows, _ in parts]
            unchanged = same_rows and all(
                np.array_equal(piece, column[at : at + len(piece)])
                for piece, (is_new, _, at) in zip(pieces, parts, strict=True)
                if is_new
            )
            columns[key] = column if unchanged else np.concatenate([column[:0], *pieces])
            yield
        spliced[name] = RaggedTable(starts, columns)
    return spliced
