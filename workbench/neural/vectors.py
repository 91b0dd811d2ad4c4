"""Unit vectors and softmax in plain numpy: importing SciPy would slow every start."""

import numpy as np


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt(np.vecdot(rows, rows)), 1e-6)[..., None]


def softmax(scores: np.ndarray, axis: int = -1) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis, keepdims=True))
    return odds / odds.sum(axis, keepdims=True)
