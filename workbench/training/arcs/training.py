"""Fits the arc rescorer by cross-entropy, and then one temperature, which calibrates it."""

from collections.abc import Iterable, Sequence
from itertools import starmap
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar

from workbench.analysis.dependencies.marginals import IMPOSSIBLE
from workbench.analysis.dependencies.rescoring import RESCORER, ArcFeatures, rescored
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.neural.head_files import halved, write_head
from workbench.neural.model import load_model
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import DESCRIPTION
from workbench.training.arcs.examples import ArcExamples, arc_examples, concatenated
from workbench.training.optimiser import minimise
from workbench.training.treebank import GoldTree, encode_treebank, read_treebank

_HIDDEN, _BATCH, _EPOCHS, _RATE, _PENALTY = 64, 192, 4, 4e-3, 3e-4
_SEEN_TOKENS = 100_000
"""About how much of the encoder's own training data is used."""

_Weights = dict[str, torch.Tensor]
Treebank = Iterable[tuple[GoldTree, EncoderOutput]]


def _initial(examples: ArcExamples) -> _Weights:
    """Weights that leave every score as it is."""
    inputs, origins = examples.features.arcs.shape[2], examples.origins.shape[1]
    kinds, relations = examples.features.relations.shape[2:]
    weights = {
        "hidden": torch.randn(inputs, _HIDDEN, generator=torch.Generator().manual_seed(0)) / 8,
        "hidden_bias": torch.zeros(_HIDDEN),
        "origins": torch.zeros(origins, _HIDDEN),
        "gates": torch.zeros(_HIDDEN, kinds),
        "gates_bias": torch.zeros(kinds),
        "relations": torch.zeros(_HIDDEN, relations),
        "head": torch.zeros(_HIDDEN, 1),
        "rest": torch.tensor([1.0, 0.0]),
    }
    return {name: values.requires_grad_() for name, values in weights.items()}


def _scores(weights: _Weights, examples: ArcExamples, rows: np.ndarray) -> torch.Tensor:
    parts: list = [torch.from_numpy(part[rows]).float() for part in examples.features]
    scores, rest = rescored(weights, ArcFeatures(*parts))
    scores = scores.masked_fill(torch.from_numpy(~examples.possible[rows]), IMPOSSIBLE)
    return torch.cat([scores.flatten(1), rest[:, None]], 1)


def _loss(scores: torch.Tensor, examples: ArcExamples, rows: np.ndarray) -> torch.Tensor:
    targets, importance = map(torch.from_numpy, (examples.targets[rows], examples.weights[rows]))
    return (
        torch.nn.functional.cross_entropy(scores, targets, reduction="none") * importance
    ).mean()


def _fit(examples: ArcExamples, random: np.random.Generator, progress: Progress) -> _Weights:
    """Each treebank but the reference has a bias of its own, which takes up its conventions."""
    weights, count = _initial(examples), len(examples.targets)
    orders = (random.permutation(count) for _ in range(_EPOCHS))
    batches = [rows for order in orders for rows in np.array_split(order, -(-count // _BATCH))]

    def loss(done: int, rows: np.ndarray) -> torch.Tensor:
        progress("Fitting the arc rescorer", done, len(batches))
        own = torch.from_numpy(examples.origins[rows, None]) @ weights["origins"]
        scores = _scores(weights | {"hidden_bias": weights["hidden_bias"] + own}, examples, rows)
        size = weights["relations"].square().sum() + 0.3 * weights["hidden"].square().sum()
        return _loss(scores, examples, rows) + _PENALTY * size

    minimise(weights.values(), starmap(loss, enumerate(batches, 1)), len(batches), _RATE, 0.1)
    return {name: values.detach() for name, values in weights.items() if name != "origins"}


def fit_rescorer(
    seen: Treebank, unseen: Sequence[Treebank], progress: Progress = silent
) -> dict[str, np.ndarray]:
    """The encoder was trained on `seen`. The first of `unseen` is annotated as that is."""
    random, origins = np.random.default_rng(0), 2 * np.eye(len(unseen) + 2, dtype=np.float32)
    origins[2] = 0
    parts = list(arc_examples(seen, origins[0], random, noise=origins[1]))
    first_unseen = sum(len(part.targets) for part in parts)
    for origin, treebank in zip(origins[2:], unseen, strict=True):
        parts += arc_examples(treebank, origin, random)
    if sum(len(part.targets) for part in parts) == first_unseen:
        raise WorkbenchError("These treebanks have too few trees to learn from. Give larger ones.")
    examples = concatenated(parts)
    weights, rows = _fit(examples, random, progress), np.arange(first_unseen, len(examples.targets))
    scores = _scores(weights, examples, rows)
    best = minimize_scalar(lambda t: _loss(scores / t, examples, rows).item(), bounds=(0.5, 2))
    fitted = {name: values.numpy() for name, values in weights.items()}
    return fitted | {"temperature": np.array([best.x], np.float32)}


def train_arc_rescorer(
    treebanks: Sequence[Path], folder: Path, progress: Progress = silent
) -> None:
    """For the model in `folder`: its own training treebank, then others that it has not seen."""
    if len(treebanks) < 2:
        raise WorkbenchError(
            "Give the model's training treebank, then one or more it has not seen."
        )
    if not (folder / DESCRIPTION).exists():
        raise WorkbenchError(f"{folder} holds no model. Give the folder of the one to calibrate.")
    model = load_model(folder, progress=progress)
    seen, *unseen = map(read_treebank, treebanks)
    tokens = sum(len(gold.tags) for document in seen for gold in document)
    sample = encode_treebank(model, seen[:: max(tokens // _SEEN_TOKENS, 1)], progress)
    weights = fit_rescorer(sample, [encode_treebank(model, d, progress) for d in unseen], progress)
    write_head(folder / RESCORER, halved(weights), relations=" ".join(model.relations))
