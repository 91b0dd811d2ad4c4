"""The optimiser's steps, and the checkpoints from which they resume."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from workbench.data.files import written_whole
from workbench.training.encoder.data_loader import DataLoader
from workbench.training.encoder.device import DEVICE, tensor
from workbench.training.encoder.distillation import DistillationTargets
from workbench.training.encoder.losses import distillation_losses, sense_losses, token_losses
from workbench.training.encoder.network import MultiTaskNetwork
from workbench.training.encoder.packing import Row
from workbench.training.encoder.senses import span_means

_WARM_UP = 60
_BETAS = (0.9, 0.98)
_REFRESH_STEPS = 150
"""How often the encoder reads all the glosses again. It does so sooner while it changes fastest."""
_EARLY_REFRESHES = (30, 75)


class Trainer:
    """Takes optimiser steps (AdamW, with warm-up and linear decay), and saves checkpoints."""

    def __init__(
        self, network: MultiTaskNetwork, loader: DataLoader, targets: DistillationTargets | None
    ) -> None:
        self.network, self.loader, self._targets, self.step = network, loader, targets, 0
        self._embeddings = network.senses.embeddings
        self._dense = {n: p for n, p in network.named_parameters() if p is not self._embeddings}
        self._groups = {
            "encoder": [p for name, p in self._dense.items() if name.startswith("encoder.")],
            "heads": [p for name, p in self._dense.items() if not name.startswith("encoder.")],
        }
        groups = [{"params": group} for group in self._groups.values()]
        self._optimiser = torch.optim.AdamW(groups, betas=_BETAS, weight_decay=0.05, fused=True)
        self._squares = self._embeddings.new_zeros(len(self._embeddings))
        if targets:
            network.senses.meanings.copy_(targets.meanings)

    def train_step(self, rows: Sequence[Row]) -> dict[str, Tensor]:
        """Takes one step, and returns each task's loss before it."""
        recipe = self.loader.recipe
        if self.step % _REFRESH_STEPS == 0 or self.step in _EARLY_REFRESHES:
            self.refresh_glosses()
        # The seed depends on the step alone, so a resumed run is the same as an unbroken one.
        seed = recipe.seed * 1_000_003 + self.step
        torch.manual_seed(seed)
        self.network.train()
        losses = self._losses(rows, seed)
        torch.stack(
            [share * losses[task] for task, share in recipe.losses.items()]
        ).sum().backward()
        left = (1 - self.step / recipe.steps) / (1 - recipe.steady)
        lr_factor = min((self.step + 1) / _WARM_UP, 1, left)
        for name, group in zip(self._groups, self._optimiser.param_groups, strict=True):
            group["lr"] = lr_factor * recipe.rates[name]
        torch.nn.utils.clip_grad_norm_(self._dense.values(), 2.0)
        self._optimiser.step()
        self._update_embeddings(lr_factor * recipe.rates["synsets"])
        self.network.zero_grad()
        self.step += 1
        return {task: losses[task].detach() for task in recipe.losses}

    def _losses(self, rows: Sequence[Row], seed: int) -> dict[str, Tensor]:
        loader, recipe = self.loader, self.loader.recipe
        batch = loader.batch(rows)
        tagged = loader.tagged(batch)
        masked = np.random.default_rng(seed).random(len(batch.ids)) < recipe.piece_dropout
        masked &= batch.words >= 0
        masked[batch.slots[tagged.starts]] = False
        if recipe.gloss_rows:
            batch = loader.batch([*rows, *loader.gloss_rows(tagged, random.Random(seed))])
        batch.ids[masked] = loader.packer.tokenizer.unknown
        inputs = self.network, loader, batch, self.network(batch)
        losses = token_losses(*inputs)
        if "senses" in recipe.losses:
            losses |= sense_losses(*inputs, tagged)
        if self._targets:
            losses |= distillation_losses(*inputs, self._targets)
        return losses

    @torch.no_grad()
    def refresh_glosses(self) -> None:
        """Encodes every gloss again, if the recipe encodes any."""
        network, loader = self.network.eval(), self.loader
        for batch in loader.batches(["glosses"]) if loader.recipe.gloss_rows else ():
            rows, *spans = loader.headwords(batch)
            meanings = span_means(network(batch).words, batch, *spans)
            network.senses.meanings[tensor(rows)] = meanings

    @torch.no_grad()
    def _update_embeddings(self, rate: float) -> None:
        """RMSProp with one scale to a row, on the rows that the step used.

        The floor keeps a synset that was only an unlikely rival from moving as far as a right one.
        """
        gradient = self._embeddings.grad
        assert gradient is not None
        squares = gradient.norm(dim=1).square() / gradient.shape[1]
        self._squares.lerp_(squares, 0.02 * (squares > 0))
        self._embeddings.addcmul_(gradient, (-rate / (self._squares.sqrt() + 1e-5))[:, None])

    def save(self, path: Path) -> None:
        tensors = {f"network/{name}": value for name, value in self.network.state_dict().items()}
        for name, parameter in self._dense.items():
            state = self._optimiser.state[parameter]
            tensors |= {f"optimiser/{name}/{key}": value for key, value in state.items()}
        tensors |= {"squares": self._squares, "step": torch.tensor(self.step)}
        with written_whole(path) as draft:
            save_file(tensors, draft)

    def resume(self, path: Path) -> None:
        tensors = load_file(path, device=str(DEVICE))

        def under(prefix: str) -> dict[str, Tensor]:
            return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}

        self.network.load_state_dict(under("network/"))
        for name, parameter in self._dense.items():
            self._optimiser.state[parameter] = under(f"optimiser/{name}/")
        self._squares, self.step = tensors["squares"], int(tensors["step"])
