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
from workbench.training.encoder.calibration import answer, calibrate
from workbench.training.encoder.corpora import read_corpora
from workbench.training.encoder.data_loader import DataLoader
from workbench.training.encoder.dataset import Dataset
from workbench.training.encoder.device import DEVICE
from workbench.training.encoder.distillation import read_teachings, teach
from workbench.training.encoder.export import export
from workbench.training.encoder.network import MultiTaskNetwork
from workbench.training.encoder.packing import Packer
from workbench.training.encoder.recipe import Recipe, read_recipe
from workbench.training.encoder.senses import SenseVectors
from workbench.training.encoder.synsets import Synsets
from workbench.training.encoder.trainer import Trainer

_CHECKPOINT = "checkpoint.safetensors"
_TEACHING = "teaching.safetensors"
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
    synsets = Synsets(wordnet)
    table, digest = read_corpora(paths, test_sets, wordnet, synsets, progress)
    _claim(folder, recipe, digest)
    teachings = []
    for teacher in map(read_recipe, recipe.teachers):
        place = (teachers or folder) / teacher.name
        _claim(place, teacher, digest)
        teachings.append(place / _TEACHING)
        if not teachings[-1].exists():
            run(new_trainer(teacher, table, synsets, [], progress), place, progress, teaches=True)
    run(new_trainer(recipe, table, synsets, teachings, progress), folder, progress)


def new_trainer(
    recipe: Recipe, table: Dataset, synsets: Synsets, teachings: Sequence[Path], progress: Progress
) -> Trainer:
    if unknown := recipe.rows.keys() - table.names.sources.keys():
        raise WorkbenchError(
            f"The recipe {recipe.name} asks for rows of {', '.join(sorted(unknown))}. "
            f"The sources are {', '.join(table.names.sources)}."
        )
    rows = {source: count for source, count in recipe.rows.items() if table.has(source)}
    recipe = msgspec.structs.replace(recipe, rows=rows)
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("high")
    torch.manual_seed(recipe.seed)
    teaching, table = read_teachings(teachings, table) if teachings else (None, table)
    encoder = encoder_folder(recipe.encoder, progress)
    packer = Packer(table, SubwordTokenizer(encoder / "tokenizer.json"), recipe.width)
    senses = SenseVectors(synsets, recipe)
    network = MultiTaskNetwork(recipe, read_encoder(encoder), senses, len(table.names.relations))
    return Trainer(network.to(DEVICE), DataLoader(packer, synsets, recipe), teaching)


def run(trainer: Trainer, folder: Path, progress: Progress, teaches: bool = False) -> None:
    """Takes the steps that are left, and writes the model, or else what it teaches."""
    network, course, recipe = trainer.network, trainer.course, trainer.course.recipe
    _take_steps(trainer, folder, progress)
    progress("Calibrating", 0, 0)
    trainer.refresh()
    answers = answer(network, course, "held_out")
    counts = course.table.sense_counts
    priors, temperature = calibrate(answers, counts, course.synsets, recipe.prior_share)
    if teaches:
        teach(network, course, priors, temperature, folder / _TEACHING, progress)
    else:
        export(network, course, priors, temperature, folder)


def _take_steps(trainer: Trainer, folder: Path, progress: Progress) -> None:
    checkpoint, steps = folder / _CHECKPOINT, trainer.course.recipe.steps
    if checkpoint.exists():
        trainer.resume(checkpoint)
    losses, saved = defaultdict(list), time.monotonic()
    for rows in islice(trainer.course.steps(), trainer.step, steps):
        for task, loss in trainer.learn(rows).items():
            losses[task].append(loss)
        progress(f"Training {trainer.course.recipe.name}", trainer.step, steps)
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
    begun = any((folder / name).exists() for name in (_CHECKPOINT, _TEACHING))
    if begun and (not record.exists() or record.read_bytes() != run):
        raise WorkbenchError(
            f"{folder} holds a run with another recipe or other corpora. Give a new folder."
        )
    record.write_bytes(run)
