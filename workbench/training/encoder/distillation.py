"""Knowledge distillation: the teachers label all the text, and the student learns from them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from workbench.data.files import written_whole
from workbench.model.progress import Progress
from workbench.training.encoder.data_loader import DataLoader
from workbench.training.encoder.dataset import TOKEN_LABELS, UNKNOWN, Dataset
from workbench.training.encoder.device import DEVICE, tensor
from workbench.training.encoder.network import MultiTaskNetwork

_LIKELY_HEADS = 4


@dataclass(frozen=True, slots=True)
class DistillationTargets:
    """The soft targets of an ensemble of teachers, as their concatenated vectors.

    They are so scaled that the score of a word and a sense, plus the sense's prior, is the mean of
    the teachers' calibrated scores.
    """

    words: Tensor
    """By token."""
    senses: Tensor
    """By row."""
    priors: Tensor
    """By ordinal."""
    projection: Tensor
    """From `words` to the vectors that one network of the same sense size should have."""
    meanings: Tensor
    """The senses' vectors that go with those."""
    variance: float
    """Of the projected words."""
    heads: Tensor
    """By token, the numbers of each teacher's likeliest heads, with the root as 0."""
    head_probabilities: Tensor
    """Theirs in the ensemble's mean."""


@torch.no_grad()
def write_targets(
    network: MultiTaskNetwork,
    loader: DataLoader,
    priors: np.ndarray,
    temperature: float,
    path: Path,
    progress: Progress,
) -> None:
    """Runs a teacher over the whole dataset, and saves its vectors and pseudo-labels."""
    network.eval()
    dataset, done = loader.dataset, 0
    size = len(dataset.forms)
    found = {name: torch.zeros(size, dtype=torch.int16, device=DEVICE) for name in TOKEN_LABELS}
    found["joins"] = found["upos"].new_zeros(len(dataset.joins))
    found["words"] = torch.zeros(size, loader.recipe.sense_size, dtype=torch.half, device=DEVICE)
    found["likely_heads"] = found["upos"].new_zeros(size, _LIKELY_HEADS)
    found["head_probabilities"] = found["words"].new_zeros(size, _LIKELY_HEADS)
    for batch in loader.batches(list(dataset.names.sources)):
        outputs, slots = network(batch), tensor(batch.slots)
        probabilities, heads = outputs.heads.softmax(1).topk(_LIKELY_HEADS)
        numbers = tensor(batch.numbers)
        of_heads = (
            numbers.view(batch.shape).gather(1, heads.view(batch.shape[0], -1)).view_as(heads)
        )
        of_heads *= of_heads != numbers[:, None]
        results = {
            "words": outputs.words / temperature,
            "upos": outputs.upos.argmax(1),
            "heads": of_heads[:, 0],
            "likely_heads": of_heads,
            "head_probabilities": probabilities,
            "relations": network.relation_scores(outputs, heads[:, 0]).argmax(1),
            "roles": outputs.roles.argmax(1),
        }
        tokens = tensor(batch.tokens)
        for name, values in results.items():
            found[name][tokens] = values[slots].to(found[name].dtype)
        joins, firsts, lasts = map(tensor, loader.joins(batch))
        found["joins"][joins] = network.join_scores(outputs, firsts, lasts).argmax(1).short()
        progress("Labelling the text", done := done + len(slots), size)
    found |= {
        "senses": network.senses.all_vectors(),
        "priors": tensor(priors / temperature).float(),
    }
    with written_whole(path) as draft:
        save_file(found, draft)


def load_targets(paths: Sequence[Path], dataset: Dataset) -> tuple[DistillationTargets, Dataset]:
    """The targets, and the dataset with its missing labels filled by the teachers' majority."""
    found = [load_file(path, device=str(DEVICE)) for path in paths]

    def filled(name: str, known: np.ndarray) -> np.ndarray:
        labels = torch.stack([teacher[name] for teacher in found])
        winners = (labels[:, None] == labels).sum(1).argmax(0, keepdim=True)
        return np.where(known == UNKNOWN, labels.gather(0, winners)[0].cpu().numpy(), known)

    labels = {name: filled(name, getattr(dataset, name)) for name in TOKEN_LABELS}
    joins = np.column_stack([dataset.joins[:, :2], filled("joins", dataset.joins[:, 2])])
    words, senses = (torch.cat([t.pop(name) for t in found], 1) for name in ("words", "senses"))
    words /= len(found) ** 0.5
    size = senses.shape[1] // len(found)
    # The main directions of the senses, turned at random so that all have much the same spread.
    directions = torch.linalg.eigh((senses.T @ senses).cpu().double()).eigenvectors[:, -size:]
    projection = (directions.float() @ torch.linalg.qr(torch.randn(size, size)).Q).to(DEVICE)
    targets = DistillationTargets(
        words,
        senses,
        torch.stack([teacher["priors"] for teacher in found]).mean(0),
        projection,
        senses @ projection / len(found) ** 0.5,
        (words[::101].float() @ projection).var(0).mean().item(),
        torch.cat([teacher["likely_heads"] for teacher in found], 1),
        torch.cat([teacher["head_probabilities"] for teacher in found], 1) / len(found),
    )
    return targets, replace(dataset, joins=joins, **labels)  # type: ignore[arg-type]
