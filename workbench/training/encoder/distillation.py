"""What trained networks make of all the text, for a smaller one to learn from."""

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


@dataclass(frozen=True, slots=True)
class DistillationTargets:
    """The teachers' vectors side by side, so scaled that the likeness of a word and a sense, plus
    the sense's prior, is the mean of the teachers' calibrated scores."""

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


@torch.no_grad()
def teach(
    network: MultiTaskNetwork,
    course: DataLoader,
    priors: np.ndarray,
    temperature: float,
    path: Path,
    progress: Progress,
) -> None:
    network.eval()
    table, done = course.table, 0
    size = len(table.forms)
    found = {name: torch.zeros(size, dtype=torch.int16, device=DEVICE) for name in TOKEN_LABELS}
    found["joins"] = found["upos"].new_zeros(len(table.joins))
    found["words"] = torch.zeros(size, course.recipe.sense_size, dtype=torch.half, device=DEVICE)
    for layout in course.layouts(list(table.names.sources)):
        outputs, slots = network(layout), tensor(layout.slots)
        heads = outputs.heads.argmax(1)
        numbers = tensor(layout.numbers)
        of_heads = numbers.view(layout.shape).gather(1, heads.view(layout.shape)).flatten()
        results = {
            "words": outputs.words / temperature,
            "upos": outputs.upos.argmax(1),
            "heads": of_heads * (of_heads != numbers),
            "relations": network.relation_scores(outputs, heads).argmax(1),
            "roles": outputs.roles.argmax(1),
        }
        tokens = tensor(layout.tokens)
        for name, values in results.items():
            found[name][tokens] = values[slots].to(found[name].dtype)
        joins, firsts, lasts = map(tensor, course.joins(layout))
        found["joins"][joins] = network.join_scores(outputs, firsts, lasts).argmax(1).short()
        progress("Labelling the text", done := done + len(slots), size)
    found |= {"senses": network.senses.table(), "priors": tensor(priors / temperature).float()}
    with written_whole(path) as draft:
        save_file(found, draft)


def read_teachings(paths: Sequence[Path], table: Dataset) -> tuple[DistillationTargets, Dataset]:
    """With the table in which the teachers' votes give every label that the corpora do not."""
    found = [load_file(path, device=str(DEVICE)) for path in paths]

    def filled(name: str, known: np.ndarray) -> np.ndarray:
        labels = torch.stack([teacher[name] for teacher in found])
        winners = (labels[:, None] == labels).sum(1).argmax(0, keepdim=True)
        return np.where(known == UNKNOWN, labels.gather(0, winners)[0].cpu().numpy(), known)

    labels = {name: filled(name, getattr(table, name)) for name in TOKEN_LABELS}
    joins = np.column_stack([table.joins[:, :2], filled("joins", table.joins[:, 2])])
    words, senses = (torch.cat([t.pop(name) for t in found], 1) for name in ("words", "senses"))
    words /= len(found) ** 0.5
    size = senses.shape[1] // len(found)
    # The main directions of the senses, turned at random so that all have much the same spread.
    directions = torch.linalg.eigh((senses.T @ senses).cpu().double()).eigenvectors[:, -size:]
    projection = (directions.float() @ torch.linalg.qr(torch.randn(size, size)).Q).to(DEVICE)
    teaching = DistillationTargets(
        words,
        senses,
        torch.stack([teacher["priors"] for teacher in found]).mean(0),
        projection,
        senses @ projection / len(found) ** 0.5,
        (words[::101].float() @ projection).var(0).mean().item(),
    )
    return teaching, replace(table, joins=joins, **labels)  # type: ignore[arg-type]
