"""Fits the arc rescorer by cross-entropy, which makes its probabilities mean what they say."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save

from workbench.analysis.dependencies.marginals import IMPOSSIBLE
from workbench.analysis.dependencies.rescoring import RESCORER, ArcFeatures, rescored
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.neural.model import Model, load_model
from workbench.neural.output import EncoderOutput
from workbench.neural.passages import passages
from workbench.neural.weights import DESCRIPTION
from workbench.training.arcs.examples import ArcExamples, arc_examples, joined
from workbench.training.ranker.gold import GoldTree, read_treebank

_HIDDEN, _BATCH, _EPOCHS, _RATE, _DECAY = 64, 128, 5, 4e-3, 0.1


def _initial(examples: ArcExamples) -> dict[str, torch.Tensor]:
    """Weights that leave every score as it is."""
    inputs, (kinds, relations) = (
        examples.features.arcs.shape[2],
        examples.features.relations.shape[2:],
    )
    weights = {
        "hidden": torch.randn(inputs, _HIDDEN, generator=torch.Generator().manual_seed(0)) / 8,
        "hidden_bias": torch.zeros(_HIDDEN),
        "gates": torch.zeros(_HIDDEN, kinds),
        "gates_bias": torch.zeros(kinds),
        "relations": torch.zeros(_HIDDEN, relations),
        "head": torch.zeros(_HIDDEN, 1),
        "rest": torch.tensor([1.0, 0.0]),
    }
    return {name: values.requires_grad_() for name, values in weights.items()}


def _loss(
    weights: dict[str, torch.Tensor], examples: ArcExamples, rows: np.ndarray
) -> torch.Tensor:
    parts: list = [torch.from_numpy(part[rows]).float() for part in examples.features]
    possible, targets, importance = (torch.from_numpy(part[rows]) for part in examples[1:])
    scores, rest = rescored(weights, ArcFeatures(*parts))
    scores = torch.cat([scores.masked_fill(~possible, IMPOSSIBLE).flatten(1), rest[:, None]], 1)
    losses = torch.nn.functional.cross_entropy(scores, targets, reduction="none")
    return (losses * importance).mean()


def fit(examples: ArcExamples, progress: Progress = silent) -> dict[str, np.ndarray]:
    weights, random = _initial(examples), np.random.default_rng(0)
    count = len(examples.targets)
    batches = [
        rows
        for _ in range(_EPOCHS)
        for rows in np.array_split(random.permutation(count), -(-count // _BATCH))
    ]
    optimiser = torch.optim.AdamW(weights.values(), _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for done, rows in enumerate(batches, 1):
        optimiser.zero_grad()
        _loss(weights, examples, rows).backward()
        optimiser.step()
        schedule.step()
        progress("Fitting the arc rescorer", done, len(batches))
    return {name: values.detach().numpy() for name, values in weights.items()}


def _encoded(
    model: Model, documents: Sequence[list[GoldTree]], progress: Progress
) -> Iterator[tuple[GoldTree, EncoderOutput]]:
    for done, document in enumerate(documents, 1):
        for passage in passages([len(gold.tags) for gold in document]):
            golds = document[passage.start : passage.stop]
            yield from zip(golds, model.read([gold.sentence.forms for gold in golds]), strict=True)
        progress("Reading the treebanks", done, len(documents))


def train_arc_rescorer(
    treebanks: Sequence[Path], folder: Path, progress: Progress = silent
) -> None:
    """For the model in `folder`, on treebanks that it was not trained on."""
    if not (folder / DESCRIPTION).exists():
        raise WorkbenchError(f"{folder} holds no model. Give the folder of the one to calibrate.")
    model = load_model(folder, progress=progress)
    documents = [document for path in treebanks for document in read_treebank(path)]
    found = list(arc_examples(_encoded(model, documents, progress), np.random.default_rng(0)))
    if not any(len(part.targets) for part in found):
        raise WorkbenchError("These treebanks have too few trees to learn from. Give larger ones.")
    weights = fit(joined(found), progress)
    (folder / RESCORER).write_bytes(save(weights, {"relations": " ".join(model.relations)}))
