"""A frozen BERT with a low-rank update to each linear layer, arranged to train quickly on a CPU."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from workbench.experiments.encoder.batches import Batch
from workbench.neural.bert import LINEAR_LAYERS, NORMS, Bert
from workbench.neural.pieces import SHAPES

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_HAS_BFLOAT16 = (
    torch.cuda.is_bf16_supported(including_emulation=False)
    if torch.cuda.is_available()
    else torch.cpu._is_avx512_bf16_supported()
)
PRECISION = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32


def tensor(values: Any, dtype: torch.dtype | None = None) -> Tensor:
    return torch.as_tensor(values, dtype=dtype, device=DEVICE)


class _Adapted(torch.autograd.Function):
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
        for_down, for_up = (gradient @ up).T @ x, ((x @ down.T).T @ gradient).T
        return gradient @ merged, for_down.float(), for_up.float(), None, None


class AdaptedLinear(nn.Module):
    def __init__(self, weight: Any, bias: Any, rank: int) -> None:
        super().__init__()
        outputs, inputs = weight.shape
        self.frozen = tensor(weight, PRECISION), tensor(bias, PRECISION)
        self.down = nn.Parameter(torch.randn(rank, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, x: Tensor) -> Tensor:
        return _Adapted.apply(x, self.down, self.up, *self.frozen)


class AdaptedBert(nn.Module):
    def __init__(self, bert: Bert, rank: int, outputs: tuple[int, ...]) -> None:
        super().__init__()
        self.size, self._heads, self._epsilon = bert.size, bert.heads, bert.epsilon
        self._outputs = outputs
        self._words, self._positions = tensor(bert.words()), tensor(bert.positions())
        self._first_norm = [tensor(part) for part in bert.first_norm()]
        self.shapes = nn.Parameter(torch.zeros(SHAPES, bert.size))
        layers = range(max(outputs))
        self.layers = nn.ModuleList(
            nn.ModuleDict({n: AdaptedLinear(*bert.linear(layer, n), rank) for n in LINEAR_LAYERS})
            for layer in layers
        )
        self._norms = [
            [[tensor(part, PRECISION) for part in bert.norm(layer, name)] for name in NORMS]
            for layer in layers
        ]

    def forward(self, batch: Batch) -> Tensor:
        """Each piece's states in the chosen layers, side by side."""
        x = self._words[tensor(batch.ids)] + self._positions[tensor(batch.positions)]
        x = x + functional.embedding(tensor(batch.shapes), self.shapes)
        x = self._norm(x, self._first_norm).to(PRECISION)
        masks = [self._mask(lengths) for lengths in batch.lengths]
        states = []
        for layer, norms in zip(self.layers, self._norms, strict=True):
            attended = self._attend(layer["project"](x), masks)
            x = self._norm(x + layer["mix"](attended), norms[0])
            x = self._norm(x + layer["narrow"](functional.gelu(layer["widen"](x))), norms[1])
            states.append(x)
        return torch.cat([states[layer - 1] for layer in self._outputs], dim=1)

    def _norm(self, x: Tensor, parameters: list[Tensor]) -> Tensor:
        weight, bias = parameters
        return functional.layer_norm(x, (self.size,), weight, bias, self._epsilon)

    def _attend(self, projected: Tensor, masks: list[Tensor]) -> Tensor:
        """Plain products: on a CPU, PyTorch's fused attention takes four times as long."""
        sizes = [mask[:: self._heads].numel() for mask in masks]
        *groups, padding = projected.split([*sizes, len(projected) - sum(sizes)])
        width = self.size // self._heads
        results = []
        for group, mask in zip(groups, masks, strict=True):
            length = mask.shape[-1]
            parts = group.view(-1, length, 3, self._heads, width).permute(2, 0, 3, 1, 4)
            queries, keys, values = parts.reshape(3, -1, length, width).unbind()
            weights = torch.baddbmm(mask, queries, keys.mT, alpha=width**-0.5).softmax(-1)
            result = (weights @ values).view(-1, self._heads, length, width)
            results.append(result.transpose(1, 2).reshape(-1, self.size))
        return torch.cat([*results, padding[:, : self.size]])

    def _mask(self, lengths: list[int]) -> Tensor:
        """What to add to each head's scores so that no passage of a group sees its padding."""
        padding = tensor(range(max(lengths))) >= tensor(lengths)[:, None]
        return (padding * -1e4).to(PRECISION).repeat_interleave(self._heads, 0)[:, None]
