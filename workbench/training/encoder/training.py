"""A training run, from the corpora to a folder that `--model` accepts."""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import msgspec
import torch

from workbench.data.encoders import encoder_folder
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.neural.architectures import read_encoder
from workbench.neural.subwords import SubwordTokenizer
from workbench.training.encoder.calibration import calibrate, predict
from workbench.training.encoder.corpora import read_corpora
from workbench.training.encoder.data_loader import DataLoader
from workbench.training.encoder.dataset import Dataset
from workbench.training.encoder.device import DEVICE
from workbench.training.encoder.distillation import load_targets, write_targets
from workbench.training.encoder.export import export
from workbench.training.encoder.network import MultiTaskNetwork
from workbench.training.encoder.packing import Packer
from workbench.training.encoder.recipe import Recipe, read_recipe
from workbench.training.encoder.senses import SenseEmbeddings
from workbench.training.encoder.synsets import SynsetIndex
from workbench.training.encoder.trainer import Trainer

_CHECKPOINT = "checkpoint.safetensors"
_TARGETS = "teaching.safetensors"
_CHECKPOINT_SECONDS = 120
_LOGGED_STEPS = 100


def train(
    recipe: Recipe,
    paths: Sequence[Path],
    folder: Path,
    teachers: Path | None = None,
    test_sets: Sequence[Path] = (),
    progress: Progress = silent,
) -> None:
    """Trains into `folder`, going on from the checkpoint there if there is one.

    Each of the recipe's teachers is first trained in a folder under `teachers`, if it is not there.
    Untagged text that overlaps one of the `test_sets` is left out.
    """
    wordnet = load_wordnet(progress)
    synsets = SynsetIndex(wordnet)
    dataset, digest = read_corpora(paths, test_sets, wordnet, synsets, progress)
    _claim(folder, recipe, digest)
    target_files = []
    for teacher in map(read_recipe, recipe.teachers):
        place = (teachers or folder) / teacher.name
        _claim(place, teacher, digest)
        target_files.append(place / _TARGETS)
        if not target_files[-1].exists():
            run(
                new_trainer(teacher, dataset, synsets, [], progress),
                place,
                progress,
                is_teacher=True,
            )
    run(new_trainer(recipe, dataset, synsets, target_files, progress), folder, progress)


def new_trainer(
    recipe: Recipe,
    dataset: Dataset,
    synsets: SynsetIndex,
    target_files: Sequence[Path],
    progress: Progress,
) -> Trainer:
    if unknown := recipe.rows.keys() - dataset.names.sources.keys():
        raise WorkbenchError(
            f"The recipe {recipe.name} asks for rows of {', '.join(sorted(unknown))}. "
            f"The sources are {', '.join(dataset.names.sources)}."
        )
    rows = {source: count for source, count in recipe.rows.items() if dataset.has(source)}
    recipe = msgspec.structs.replace(recipe, rows=rows)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(recipe.seed)
    targets, dataset = load_targets(target_files, dataset) if target_files else (None, dataset)
    encoder = encoder_folder(recipe.encoder, progress)
    packer = Packer(dataset, SubwordTokenizer(encoder / "tokenizer.json"), recipe.width)
    senses = SenseEmbeddings(synsets, recipe)
    network = MultiTaskNetwork(recipe, read_encoder(encoder), senses, len(dataset.names.relations))
    return Trainer(network.to(DEVICE), DataLoader(packer, synsets, recipe), targets)


def run(trainer: Trainer, folder: Path, progress: Progress, is_teacher: bool = False) -> None:
    """Takes the remaining steps, and writes the model, or a teacher's distillation targets."""
    network, loader, recipe = trainer.network, trainer.loader, trainer.loader.recipe
    _take_steps(trainer, folder, progress)
    progress("Calibrating", 0, 0)
    trainer.refresh_glosses()
    predictions = predict(network, loader, "held_out")
    counts = loader.dataset.sense_counts
    priors, temperature = calibrate(predictions, counts, loader.synsets, recipe.prior_share)
    if is_teacher:
        write_targets(network, loader, priors, temperature, folder / _TARGETS, progress)
    else:
        export(network, loader, priors, temperature, folder)


def _take_steps(trainer: Trainer, folder: Path, progress: Progress) -> None:
    checkpoint, steps = folder / _CHECKPOINT, trainer.loader.recipe.steps
    if checkpoint.exists():
        trainer.resume(checkpoint)
    losses, saved = defaultdict(list), time.monotonic()
    for rows in islice(trainer.loader.steps(), trainer.step, steps):
        for task, loss in trainer.train_step(rows).items():
            losses[task].append(loss)
        progress(f"Training {trainer.loader.recipe.name}", trainer.step, steps)
        if trainer.step % _LOGGED_STEPS == 0:
            means = {task: round(torch.stack(losses[task]).mean().item(), 4) for task in losses}
            with (folder / "losses.jsonl").open("a", encoding="utf-8") as log:
                print(json.dumps({"step": trainer.step} | means), file=log)
            losses.clear()
        if trainer.step == steps or time.monotonic() > saved + _CHECKPOINT_SECONDS:
            trainer.save(checkpoint)
            saved = time.monotonic()


def _claim(folder: Path, recipe: Recipe, corpora: str) -> None:
    """Refuses the folder of a run with other settings or corpora. Only the steps may change."""
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / "run.json"
    run = msgspec.json.encode([msgspec.structs.replace(recipe, steps=0), corpora])
    begun = any((folder / name).exists() for name in (_CHECKPOINT, _TARGETS))
    if begun and (not record.exists() or record.read_bytes() != run):
        raise WorkbenchError(
            f"{folder} holds a run with another recipe or other corpora. Give a new folder."
        )
    record.write_bytes(run)
