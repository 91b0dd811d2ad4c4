"""The weights of a pretrained BERT, under the names that training and the graph share."""

import json
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from workbench.model.errors import WorkbenchError

LINEAR_LAYERS = {
    "project": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
NORMS = ("attention.output.LayerNorm", "output.LayerNorm")
_OLD_NAMES = {".gamma": ".weight", ".beta": ".bias"}


class Bert:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_text("utf-8"))
        if (config["model_type"], config.get("hidden_act")) != ("bert", "gelu"):
            raise WorkbenchError(f"{folder} is not a BERT encoder. Name one such as e5-small-v2.")
        self.size: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]
        self._weights = {}
        for name, values in load_file(folder / "model.safetensors").items():
            for old, new in _OLD_NAMES.items():
                name = name.replace(old, new)
            self._weights[name.removeprefix("bert.")] = values.astype(np.float32, copy=False)

    def words(self) -> np.ndarray:
        return self._weights["embeddings.word_embeddings.weight"]

    def positions(self) -> np.ndarray:
        """With the embedding of the first segment, the only one that we use."""
        segment = self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._weights["embeddings.position_embeddings.weight"] + segment

    def first_norm(self) -> tuple[np.ndarray, np.ndarray]:
        return self._pair("embeddings.LayerNorm")

    def norm(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self._pair(f"encoder.layer.{layer}.{name}")

    def linear(self, layer: int, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The weight (outputs x inputs) and bias of one of `LINEAR_LAYERS`."""
        pairs = [self._pair(f"encoder.layer.{layer}.{part}") for part in LINEAR_LAYERS[name]]
        return np.concatenate([w for w, _ in pairs]), np.concatenate([b for _, b in pairs])

    def _pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
