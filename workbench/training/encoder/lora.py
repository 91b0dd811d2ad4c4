"""A frozen encoder with a low-rank update to each linear layer (LoRA: Hu and others, 2022)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from workbench.neural.encoder import AttentionConfig, Encoder, Weights
from workbench.neural.output import IMPOSSIBLE
from workbench.neural.subwords import SHAPES
from workbench.training.encoder.device import ON_GPU, PRECISION, tensor
from workbench.training.encoder.packing import PackedBatch
from workbench.training.encoder.recipe import Recipe


def standardised(values: Tensor) -> Tensor:
    return functional.layer_norm(values, values.shape[-1:])


class _LoraProduct(torch.autograd.Function):
    """x (W + up down)' + b, as one product each way, with no gradient of W's size."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, down: Tensor, up: Tensor, w: Tensor, b: Tensor) -> Tensor:
        down, up = down.to(x.dtype), up.to(x.dtype)
        merged = torch.addmm(w, up, down)
        ctx.save_for_backward(x, down, up, merged)
        return functional.linear(x, merged, b)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        x, down, up, merged = ctx.saved_tensors
        for_down, for_up = (gradient @ up).T @ x, gradient.T @ (x @ down.T)
        return gradient @ merged, for_down.float(), for_up.float(), None, None


class _LoraLinear(nn.Module):
    def __init__(self, weights: Weights, rank: int) -> None:
        super().__init__()
        outputs, inputs = weights[0].shape
        self.frozen = [tensor(part, PRECISION) for part in weights]
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, x: Tensor) -> Tensor:
        return _LoraProduct.apply(x.to(PRECISION), self.down, self.up, *self.frozen)


class _Norm:
    def __init__(self, weights: Weights, epsilon: float) -> None:
        self._weight, self._bias = map(tensor, weights)
        self._epsilon = epsilon

    def __call__(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], self._weight, self._bias, self._epsilon)


@dataclass(frozen=True)
class _Layer:
    """The `Operations` of one layer, on the pieces of all rows end to end."""

    linears: nn.ModuleDict
    norms: dict[str, _Norm]
    heads: int
    bias: Tensor
    rotary: tuple[Tensor, Tensor] | None

    def linear(self, x: Tensor, name: str, parts: int = 1) -> Sequence[Tensor]:
        return self.linears[name](x).chunk(parts, dim=-1)

    def normalised(self, x: Tensor, name: str) -> Tensor:
        return self.norms[name](x) if name in self.norms else x

    def attended(self, queries: Tensor, keys: Tensor, values: Tensor) -> Tensor:
        rows, _, width, _ = self.bias.shape
        parts = [x.view(rows, width, self.heads, -1) for x in (queries, keys, values)]
        if self.rotary:
            cos, sin = self.rotary
            parts[:2] = [
                torch.cat([a * cos - b * sin, b * cos + a * sin], -1).to(PRECISION)
                for a, b in (x.chunk(2, -1) for x in parts[:2])
            ]
        q, k, v = (x.transpose(1, 2) for x in parts)
        result = functional.scaled_dot_product_attention(q, k, v, self.bias)
        return result.transpose(1, 2).reshape(rows * width, -1)

    def gelu(self, x: Tensor) -> Tensor:
        return functional.gelu(x)

    def sum(self, x: Tensor, y: Tensor) -> Tensor:
        return x + y

    def product(self, x: Tensor, y: Tensor) -> Tensor:
        return x * y


class LoraEncoder(nn.Module):
    """A frozen transformer in PyTorch. Only its LoRA updates and shape embeddings are trained."""

    def __init__(self, encoder: Encoder, recipe: Recipe) -> None:
        super().__init__()
        self.size, self._heads = encoder.size, encoder.heads
        numbers, epsilon = range(max(recipe.layers)), encoder.epsilon
        self.shapes = nn.Parameter(torch.zeros(SHAPES, encoder.size))
        self.layers = nn.ModuleList(
            nn.ModuleDict({name: _LoraLinear(w, recipe.rank) for name, w in linears.items()})
            for linears in map(encoder.linears, numbers)
        )
        positions = encoder.positions()
        self._words = tensor(encoder.words())
        self._positions = None if positions is None else tensor(positions)
        self._first_norm = _Norm(encoder.first_norm(), epsilon)
        self._norms = [
            {name: _Norm(weights, epsilon) for name, weights in norms.items()}
            for norms in map(encoder.norms, numbers)
        ]
        self._output_norms = {
            layer - 1: _Norm(norm, epsilon) if (norm := encoder.output_norm(layer - 1)) else None
            for layer in recipe.layers
        }
        self._attentions = [encoder.attention(number) for number in numbers]
        self._reaches = {kind: tensor(kind.in_reach(recipe.width)) for kind in self._attentions}
        self._rotary = {kind: self._rotary_tables(kind, recipe.width) for kind in self._reaches}
        self._layer = encoder.layer
        self._compiled = torch.compile(encoder.layer, dynamic=False, disable=not ON_GPU)

    def _rotary_tables(self, kind: AttentionConfig, width: int) -> tuple[Tensor, Tensor] | None:
        """Only the distance between two pieces counts, so a passage may start anywhere in a row."""
        if not kind.rotary_base:
            return None
        angles = tensor(kind.angles(width, self.size // self._heads), torch.float32)[:, None]
        return angles.cos(), angles.sin()

    def forward(self, batch: PackedBatch, attention_mask: Tensor) -> list[Tensor]:
        """Rows x width x size, for each of the recipe's layers."""
        x = self._words[tensor(batch.ids)] + functional.embedding(tensor(batch.shapes), self.shapes)
        if self._positions is not None:
            x = x + self._positions[tensor(batch.positions)]
        x = self._first_norm(x)
        biases = {
            kind: (~(attention_mask & reach)[:, None] * IMPOSSIBLE).to(PRECISION)
            for kind, reach in self._reaches.items()
        }
        states = []
        for number, kind in enumerate(self._attentions):
            parts = self.layers[number], self._norms[number], self._heads
            layer = _Layer(*parts, biases[kind], self._rotary[kind])  # type: ignore[arg-type]
            # The first layer may differ from the rest, and is not worth a compilation of its own.
            x = (self._compiled if number else self._layer)(layer, x)
            if number in self._output_norms:
                norm = self._output_norms[number]
                states.append((standardised(norm(x)) if norm else x).to(PRECISION))
        return [state.view(*attention_mask.shape[:2], -1) for state in states]
