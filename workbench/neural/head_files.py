"""The files of a model's small heads: their weights, and the labels that they score."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from workbench.data.files import written_whole
from workbench.neural.weights import damaged


def halved(weights: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """With the matrices in 16 bits, as a shipped model's folder may take at most 30 MB."""
    return {name: a.astype(np.float16) if a.ndim > 1 else a for name, a in weights.items()}


def write_head(path: Path, weights: Mapping[str, np.ndarray], **labels: str) -> None:
    stored = {name: np.ascontiguousarray(a) for name, a in weights.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as draft:
        draft.write_bytes(save(stored, labels or None))


def read_head(path: Path, label: str = "") -> tuple[dict[str, np.ndarray], tuple[str, ...]]:
    """The weights as 32-bit floats, and the words that were written under `label`."""
    try:
        with safe_open(path, "numpy") as file:
            weights = {n: file.get_tensor(n).astype(np.float32) for n in file.keys()}  # noqa: SIM118
            return weights, tuple(file.metadata()[label].split()) if label else ()
    except (OSError, SafetensorError, KeyError, TypeError) as error:
        raise damaged(path.parent, error) from error
