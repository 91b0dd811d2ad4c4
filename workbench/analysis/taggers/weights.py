"""A sparse table of numbers by outcome and feature: all that most trained taggers are."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from workbench.analysis.taggers.tagger import Floats

Arrays = Mapping[str, np.ndarray]
Indexes = NDArray[np.int64]

_STEP = 2.0**-10
"""Weights are saved as whole multiples of this."""


def pack_strings(strings: Sequence[str]) -> np.ndarray:
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


def unpack_strings(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]


def pack_numbers(numbers: np.ndarray) -> np.ndarray:
    """All the low bytes, then the next, which compresses several times better."""
    return np.ascontiguousarray(numbers.astype("<i4").view(np.uint8).reshape(-1, 4).T)


def unpack_numbers(array: np.ndarray) -> Indexes:
    return np.ascontiguousarray(array.T).view("<i4").ravel().astype(np.int64)


def pack_weights(weights: np.ndarray) -> np.ndarray:
    steps = np.rint(weights / _STEP).astype(np.int64)
    return pack_numbers(2 * np.abs(steps) + (steps < 0))


def unpack_weights(array: np.ndarray) -> Floats:
    numbers = unpack_numbers(array)
    return (numbers >> 1) * np.where(numbers & 1, -_STEP, _STEP)


def pair_codes(matrix: sparse.csr_array) -> Indexes:
    """One rising number for each stored cell of a matrix whose indices are sorted."""
    rows = np.arange(matrix.shape[0], dtype=np.int64).repeat(np.diff(matrix.indptr))
    return rows << 32 | matrix.indices


def find_pairs(codes: Indexes, rows: np.ndarray, columns: np.ndarray) -> Indexes:
    """Where each cell is in `codes`, or -1. A row or column of -1 is nowhere."""
    wanted = rows.astype(np.int64) << 32 | columns
    if not len(codes):
        return np.full(wanted.shape, -1)
    places = np.minimum(codes.searchsorted(wanted), len(codes) - 1)
    return np.where(codes[places] == wanted, places, -1)


class FeatureWeights:
    """A sparse weight matrix, with named outcomes for rows and named features for columns."""

    def __init__(
        self, outcomes: Sequence[str], features: Sequence[str], matrix: sparse.csr_array
    ) -> None:
        """Outcomes and features with no cell in `matrix` are left out."""
        rows = np.flatnonzero(np.diff(matrix.indptr))
        # Common features first, so that the steps between a row's columns are small.
        uses = np.bincount(matrix.indices, minlength=len(features))
        columns = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
        if len(rows) < len(outcomes) or not np.array_equal(columns, np.arange(len(features))):
            matrix = matrix[rows][:, columns]
            outcomes = [outcomes[row] for row in rows.tolist()]
            features = [features[column] for column in columns.tolist()]
        matrix.sort_indices()
        self.outcomes, self.features, self.matrix = outcomes, features, matrix

    @cached_property
    def _index(self) -> tuple[dict[str, int], dict[str, int], Indexes, Floats]:
        rows, columns = (
            dict(zip(names, range(len(names)), strict=True))
            for names in (self.outcomes, self.features)
        )
        return rows, columns, pair_codes(self.matrix), np.append(self.matrix.data, 0.0)

    def of(self, outcomes: Sequence[str], features: Sequence[str]) -> Floats:
        """Outcomes by features, with 0 where the table has nothing."""
        rows, columns, codes, values = self._index
        across = np.array([columns.get(feature, -1) for feature in features], np.int64)
        down = np.array([rows.get(outcome, -1) for outcome in outcomes], np.int64)
        return values[find_pairs(codes, down[:, None], across)]

    def __iter__(self) -> Iterator[tuple[str, str, float]]:
        cells = self.matrix.tocoo()
        for row, column, value in zip(
            *(a.tolist() for a in (*cells.coords, cells.data)), strict=True
        ):
            yield self.outcomes[row], self.features[column], value

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        matrix = self.matrix
        steps = np.diff(matrix.indices, prepend=0)
        steps[matrix.indptr[:-1]] = matrix.indices[matrix.indptr[:-1]]
        return {
            f"{name}.outcomes": pack_strings(self.outcomes),
            f"{name}.features": pack_strings(self.features),
            f"{name}.sizes": pack_numbers(np.diff(matrix.indptr)),
            f"{name}.steps": pack_numbers(steps),
            f"{name}.weights": pack_weights(matrix.data),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "FeatureWeights":
        outcomes, features = (
            unpack_strings(arrays[f"{name}.{part}"]) for part in ("outcomes", "features")
        )
        sizes, steps = (unpack_numbers(arrays[f"{name}.{part}"]) for part in ("sizes", "steps"))
        starts, sums = np.append(0, sizes.cumsum()), np.append(0, steps.cumsum())
        columns = sums[1:] - sums[starts[:-1]].repeat(sizes)
        values = unpack_weights(arrays[f"{name}.weights"])
        matrix = sparse.csr_array((values, columns, starts), shape=(len(outcomes), len(features)))
        matrix.check_format()
        return cls(outcomes, features, matrix)
