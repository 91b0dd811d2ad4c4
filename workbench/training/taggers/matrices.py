"""Named features as sparse matrices, and as the table of weights that a tagger keeps."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from workbench.analysis.taggers.weights import FeatureWeights

Cell = tuple[str, Sequence[str], Iterable[float]]
"""An outcome, with features and their weights."""


class Vocabulary(dict[str, int]):
    """Gives each new name the next number."""

    def __missing__(self, name: str) -> int:
        self[name] = number = len(self)
        return number


class SparseRows:
    """Lists of names that become the rows of a matrix of ones."""

    def __init__(self, names: Vocabulary | None = None) -> None:
        self.names = Vocabulary() if names is None else names
        self._columns, self._starts = array("i"), array("i", [0])

    def add(self, names: Iterable[str]) -> None:
        self._columns.extend(map(self.names.__getitem__, names))
        self._starts.append(len(self._columns))

    def matrix(self) -> sparse.csr_array:
        columns, starts = np.array(self._columns, np.int32), np.array(self._starts, np.int32)
        shape = len(starts) - 1, len(self.names)
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape)


def one_hot(columns: Sequence[int] | np.ndarray, size: int) -> sparse.csr_array:
    ones, starts = np.ones(len(columns), np.float32), np.arange(len(columns) + 1, dtype=np.int32)
    return sparse.csr_array(
        (ones, np.asarray(columns, np.int32), starts), shape=(len(columns), size)
    )


def weights_of(cells: Iterable[Cell]) -> FeatureWeights:
    outcomes, rows, values = [], SparseRows(), array("d")
    for name, features, weights in cells:
        outcomes.append(name)
        rows.add(features)
        values.extend(weights)
    matrix = rows.matrix()
    matrix.data = np.array(values)
    return FeatureWeights(outcomes, list(rows.names), matrix)
