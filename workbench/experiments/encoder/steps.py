"""The optimiser's steps, and the checkpoints from which they resume."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from workbench.experiments.encoder.batches import Batch
from workbench.experiments.encoder.heads import Network

_WARM_UP = 60
_BETAS = (0.9, 0.98)


class Trainer:
    def __init__(self, network: Network) -> None:
        self.network, self.step = network, 0
        self._embeddings = network.senses.embeddings.requires_grad_(False)
        self._dense = {n: p for n, p in network.named_parameters() if p.requires_grad}
        self._groups = {
            "encoder": [p for name, p in self._dense.items() if name.startswith("encoder.")],
            "heads": [p for name, p in self._dense.items() if not name.startswith("encoder.")],
        }
        groups = [{"params": group} for group in self._groups.values()]
        self._optimiser = torch.optim.AdamW(groups, betas=_BETAS, weight_decay=0.05, fused=True)
        self._squares = self._embeddings.new_zeros(len(self._embeddings))

    def learn(self, batch: Batch) -> dict[str, float]:
        """Takes one step, and returns each task's loss before it."""
        recipe = self.network.recipe
        # Dropout then depends on the step alone, so a resumed run is the same as an unbroken one.
        torch.manual_seed(recipe.seed * 1_000_003 + self.step)
        self.network.train()
        self.network.senses.used = None
        losses = {task: scored.loss() for task, scored in self.network(batch).items()}
        torch.stack([recipe.losses[task] * loss for task, loss in losses.items()]).sum().backward()
        left = (1 - self.step / recipe.steps) / (1 - recipe.steady)
        pace = min((self.step + 1) / _WARM_UP, 1, left)
        for name, group in zip(self._groups, self._optimiser.param_groups, strict=True):
            group["lr"] = pace * recipe.rates[name]
        torch.nn.utils.clip_grad_norm_(self._dense.values(), 2.0)
        self._optimiser.step()
        self._optimiser.zero_grad()
        if self.network.senses.used:
            self._move_embeddings(*self.network.senses.used, pace * recipe.rates["synsets"])
        self.step += 1
        return {task: loss.item() for task, loss in losses.items()}

    @torch.no_grad()
    def _move_embeddings(self, rows: Tensor, used: Tensor, rate: float) -> None:
        """RMSProp with one scale to a row, on the rows that the step used.

        The floor keeps a synset that was only an unlikely rival from moving as far as a right one.
        """
        gradient = used.grad
        squares = gradient.norm(dim=1).square() / gradient.shape[1]
        self._squares[rows] = squares = self._squares[rows].lerp(squares, 0.02)
        scale = -rate / (squares.sqrt() + 1e-5)
        self._embeddings.index_copy_(0, rows, used.addcmul_(gradient, scale[:, None]))

    def save(self, path: Path) -> None:
        tensors = {f"network/{name}": value for name, value in self.network.state_dict().items()}
        for name, parameter in self._dense.items():
            state = self._optimiser.state[parameter]
            tensors |= {f"optimiser/{name}/{key}": value for key, value in state.items()}
        tensors |= {"squares": self._squares, "step": torch.tensor(self.step)}
        partial = path.with_suffix(".partial")
        save_file(tensors, partial)
        partial.replace(path)

    def resume(self, path: Path) -> None:
        tensors = load_file(path, device=str(self._squares.device))

        def under(prefix: str) -> dict[str, Tensor]:
            return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}

        self.network.load_state_dict(under("network/"))
        for name, parameter in self._dense.items():
            self._optimiser.state[parameter] = under(f"optimiser/{name}/")
        self._squares, self.step = tensors["squares"], int(tensors["step"])
