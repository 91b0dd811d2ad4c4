"""Stores a matrix in bytes."""

import numpy as np


def quantised(matrix: np.ndarray, bits: int = 8) -> tuple[np.ndarray, np.ndarray]:
    """The integers, and a column of the factors that restore each row."""
    scales = np.abs(matrix).max(axis=1, keepdims=True).clip(1e-8) / (2 ** (bits - 1) - 1)
    return (matrix / scales).round().astype(np.int8), scales
