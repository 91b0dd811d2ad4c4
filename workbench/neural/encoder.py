"""A pretrained encoder's weights and layers, stated once for training and for the graph."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np

T = TypeVar("T")
Weights = tuple[np.ndarray, np.ndarray]
"""A weight and a bias. A linear layer's weight is outputs x inputs."""


@dataclass(frozen=True, slots=True)
class AttentionConfig:
    """A layer's kind of attention: with or without rotary positions, and global or windowed."""

    rotary_base: float | None = None
    """Where queries and keys are turned by their position (Su and others, 2021)."""
    reach: int | None = None
    """Where a piece sees only this many on each side."""

    def angles(self, length: int, width: int) -> np.ndarray:
        """Positions x half a head's width."""
        assert self.rotary_base
        return np.outer(np.arange(length), self.rotary_base ** (-np.arange(0, width, 2) / width))

    def in_reach(self, length: int) -> np.ndarray:
        places = np.arange(length)
        return abs(places[:, None] - places) <= (self.reach or length)


class LayerOperations(Protocol[T]):
    """The tensor operations of a transformer layer, in PyTorch or as ONNX nodes.

    The names are keys of the layer's `linears` and `norms`.
    """

    def linear(self, x: T, name: str, parts: int = 1) -> Sequence[T]: ...
    def normalised(self, x: T, name: str) -> T: ...
    def attended(self, queries: T, keys: T, values: T) -> T: ...
    def gelu(self, x: T) -> T: ...
    def sum(self, x: T, y: T) -> T: ...
    def product(self, x: T, y: T) -> T: ...


class Encoder(ABC):
    """A pretrained transformer encoder's weights and architecture. Layers are numbered from 0."""

    def __init__(self, config: dict[str, Any], weights: dict[str, np.ndarray]) -> None:
        self.size: int = config["hidden_size"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config.get("norm_eps") or config["layer_norm_eps"]
        self._config, self._weights = config, weights

    @abstractmethod
    def words(self) -> np.ndarray: ...

    @abstractmethod
    def first_norm(self) -> Weights: ...

    @abstractmethod
    def norms(self, layer: int) -> dict[str, Weights]: ...

    @abstractmethod
    def linears(self, layer: int) -> dict[str, Weights]: ...

    @staticmethod
    @abstractmethod
    def layer(operations: LayerOperations[T], x: T) -> T: ...

    def positions(self) -> np.ndarray | None:
        """What to add to the embedding of each piece of a passage, if anything."""
        return None

    def attention(self, layer: int) -> AttentionConfig:
        return AttentionConfig()

    def output_norm(self, layer: int) -> Weights | None:
        """What brings this layer's result to a common scale, if the layer does not."""
        return None

    def _pair(self, name: str) -> Weights:
        weight = self._weights[f"{name}.weight"]
        return weight, self._weights.get(f"{name}.bias", np.zeros(len(weight), np.float32))
