"""The small multilayer perceptron from features to a score, and the file that holds it."""

from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from workbench.data.files import written_whole
from workbench.data.folders import resource


def expit(values: np.ndarray) -> np.ndarray:
    """The logistic function. SciPy's takes longer to import than two words take to compare."""
    return np.exp(-np.logaddexp(0, -values))


class SimilarityNetwork(NamedTuple):
    """`x · direct + tanh(x · hidden) · output`, where `x` is the features and then a 1."""

    direct: np.ndarray
    hidden: np.ndarray
    output: np.ndarray

    def activations(self, features: np.ndarray) -> np.ndarray:
        return np.tanh(features @ self.hidden[:-1] + self.hidden[-1])

    def __call__(self, features: np.ndarray) -> np.ndarray:
        linear = features @ self.direct[:-1] + self.direct[-1]
        return linear + self.activations(features) @ self.output

    def save(self, path: Path) -> None:
        arrays = {name: a.astype(float).round(4).tolist() for name, a in self._asdict().items()}
        with written_whole(path) as draft:
            draft.write_bytes(msgspec.json.encode(arrays) + b"\n")


def shipped_network(name: str) -> SimilarityNetwork:
    arrays = msgspec.json.decode(resource(f"similarity/{name}.json").read_bytes())
    return SimilarityNetwork(*(np.array(arrays[field]) for field in SimilarityNetwork._fields))


def soft_maxima(
    values: np.ndarray, starts: np.ndarray, owners: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each run's log-sum-exp, and each value's softmax within its run."""
    highest = np.maximum.reduceat(values, starts)
    odds = np.exp(values - highest[owners])
    totals = np.add.reduceat(odds, starts)
    return highest + np.log(totals), odds / totals[owners]
