"""A training run, from the corpora to a folder that `--model` accepts."""

import gc
import itertools
import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import msgspec
import torch

from workbench.data.sources import encoder_folder
from workbench.experiments.encoder.batches import Batch, stream
from workbench.experiments.encoder.bert import DEVICE
from workbench.experiments.encoder.corpora import read_corpora, sort_paths
from workbench.experiments.encoder.export import export
from workbench.experiments.encoder.heads import Network, SenseVectors
from workbench.experiments.encoder.recipe import Recipe
from workbench.experiments.encoder.steps import Trainer
from workbench.experiments.encoder.synsets import Synsets, gloss_vectors
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.neural.bert import Bert
from workbench.neural.pieces import Splitter

_CHECKPOINT = "checkpoint.safetensors"
_CHECKPOINT_STEPS = 100


def train(recipe: Recipe, paths: Sequence[Path], folder: Path, progress: Progress = silent) -> None:
    """Trains into `folder`, going on from the checkpoint there if there is one."""
    semcor, treebanks = sort_paths(paths)
    _claim(folder, recipe)
    wordnet = load_wordnet(progress)
    progress("Reading the corpora", 0, 0)
    synsets = Synsets(wordnet)
    corpora = read_corpora(semcor, treebanks, wordnet, synsets)
    glosses = gloss_vectors(synsets.glosses(), recipe.gloss_encoder, progress)
    encoder = encoder_folder(recipe.encoder, progress)
    splitter = Splitter(encoder / "tokenizer.json")
    torch.manual_seed(recipe.seed)
    senses = SenseVectors(glosses, synsets.relatives(), recipe)
    network = Network(recipe, Bert(encoder), senses, synsets.sense_rows, corpora.relations)
    trainer = Trainer(network.to(DEVICE))
    checkpoint = folder / _CHECKPOINT
    if checkpoint.exists():
        trainer.resume(checkpoint)
    torch.set_flush_denormal(True)
    # The corpora are millions of objects, which each full collection would walk.
    gc.freeze()

    streams = [
        stream(corpora.sources[source], splitter, pieces, recipe.seed)
        for source, pieces in recipe.pieces.items()
    ]
    losses = defaultdict(list)
    for groups in itertools.islice(zip(*streams, strict=True), trainer.step, recipe.steps):
        for task, loss in trainer.learn(Batch(groups)).items():
            losses[task].append(loss)
        progress("Training", trainer.step, recipe.steps)
        if trainer.step % _CHECKPOINT_STEPS == 0 or trainer.step == recipe.steps:
            trainer.save(checkpoint)
            means = {task: round(fmean(values), 4) for task, values in losses.items()}
            with (folder / "losses.jsonl").open("a", encoding="utf-8") as log:
                print(json.dumps({"step": trainer.step} | means), file=log)
            losses.clear()
    progress("Exporting", 0, 0)
    export(network, corpora, wordnet, splitter, folder)


def _claim(folder: Path, recipe: Recipe) -> None:
    """Refuses the folder of a run with other settings. Only the number of steps may change."""
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / "recipe.json"
    if (folder / _CHECKPOINT).exists() and record.exists():
        earlier = msgspec.json.decode(record.read_bytes(), type=Recipe)
        if msgspec.structs.replace(earlier, steps=recipe.steps) != recipe:
            raise WorkbenchError(f"{folder} holds a run with another recipe. Give a new folder.")
    record.write_bytes(msgspec.json.encode(recipe))
