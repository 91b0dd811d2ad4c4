"""Exports a trained network as a model's folder, with its large matrices quantised to int8."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
import torch
from safetensors.numpy import save
from torch import Tensor, nn

from workbench.data.encoders import encoder_folder, pin_in_use
from workbench.lexicon.wordnet import load_wordnet
from workbench.neural.weights import DESCRIPTION, PEAKS, SCALES, WEIGHTS, ModelConfig
from workbench.training.encoder.data_loader import DataLoader
from workbench.training.encoder.device import tensor
from workbench.training.encoder.network import MultiTaskNetwork
from workbench.training.quantisation import quantised

_LARGE = 10_000
"""A matrix of more numbers than this is quantised to int8."""


def _input_peaks(network: MultiTaskNetwork, loader: DataLoader) -> dict[str, np.ndarray]:
    """How large each input of each of the encoder's linear layers gets, on one step's text."""
    batch = loader.batch(next(loader.steps()))
    used, peaks = tensor(batch.passages >= 0), {}

    def record_peaks(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        peaks[name + PEAKS] = inputs[0][used].abs().amax(0).half().cpu().numpy()

    with ExitStack() as hooks, torch.compiler.set_stance("force_eager"):
        for number, layer in enumerate(network.encoder.layers):
            for name, linear in layer.named_children():
                hook = partial(record_peaks, f"encoder.layers.{number}.{name}")
                hooks.enter_context(linear.register_forward_pre_hook(hook))
        network(batch)
    return peaks


@torch.no_grad()
def export(
    network: MultiTaskNetwork,
    loader: DataLoader,
    priors: np.ndarray,
    temperature: float,
    folder: Path,
) -> None:
    """Write the model's folder: its quantised weights and its config."""
    network.eval()
    arrays = _input_peaks(network, loader)
    for name, values in network.state_dict().items():
        if name.startswith("senses."):
            continue
        if values.numel() > _LARGE and name.endswith((".up", ".down", ".weight")):
            arrays[name], arrays[name + SCALES] = quantised(values.cpu().numpy())
        else:
            arrays[name] = values.half().cpu().numpy()
    recipe, rows = loader.recipe, loader.synsets.sense_rows + 1
    embeddings = np.pad(network.senses.all_vectors().cpu().numpy(), ((1, 0), (0, 0)))
    priors = priors - recipe.length_penalty * temperature * np.square(embeddings).mean(axis=1)[rows]
    vectors, scales = quantised(embeddings)
    arrays |= {
        "sense_vectors": vectors,
        "sense_scales": scales[:, 0] / vectors.shape[1] ** 0.5,
        "sense_rows": rows.astype(np.int32),
        "sense_priors": priors.astype(np.float16),
    }
    (folder / WEIGHTS).write_bytes(save(arrays))
    size = sum(file.stat().st_size for file in encoder_folder(recipe.encoder).iterdir())
    names = recipe.name, recipe.encoder, recipe.layers, loader.dataset.names.relations
    config = ModelConfig(*names, temperature, round(size / 1e6), pin_in_use(recipe.encoder))
    fields = msgspec.to_builtins(config) | {"inventory": load_wordnet().identity}
    text = msgspec.json.format(msgspec.json.encode(fields))
    (folder / DESCRIPTION).write_bytes(text + b"\n")
