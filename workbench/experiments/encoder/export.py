"""Turns a trained network into the files of a model, calibrated on the held-out documents."""

from collections import Counter
from pathlib import Path

import msgspec
import numpy as np
import torch
from safetensors.numpy import save
from scipy.optimize import minimize_scalar

from workbench.experiments.encoder.batches import Batch, cut, grouped
from workbench.experiments.encoder.bert import tensor
from workbench.experiments.encoder.corpora import Corpora
from workbench.experiments.encoder.heads import Network, Scored
from workbench.lexicon.wordnet import WordNet
from workbench.neural.pieces import Splitter
from workbench.neural.weights import DESCRIPTION, WEIGHTS, Description

_ORDER_WEIGHT = 0.5
"""What WordNet's order of senses counts for in a word that SemCor lacks. It cannot be learned,
as the order of the other words' senses was made from SemCor's own tags."""


@torch.no_grad()
def export(
    network: Network, corpora: Corpora, wordnet: WordNet, splitter: Splitter, folder: Path
) -> None:
    network.eval()
    recipe = network.recipe
    arrays = {
        name: values.cpu().numpy().astype(np.float16)
        for name, values in network.state_dict().items()
        if not name.startswith(("senses.", "prior."))
    }
    rows = np.array_split(np.arange(network.sense_rows.max() + 1), 8)
    vectors = torch.cat([network.senses(part) for part in rows]).cpu().numpy()
    vectors = np.pad(vectors, ((1, 0), (0, 0)))
    scales = np.abs(vectors).max(axis=1).clip(1e-8) / 127
    arrays |= {
        "sense_vectors": (vectors / scales[:, None]).round().astype(np.int8),
        "sense_scales": scales / recipe.sense_size**0.5,
        "sense_rows": (network.sense_rows + 1).astype(np.int32),
        "sense_priors": _priors(network, corpora.counts, wordnet).astype(np.float16),
    }
    temperature = _temperature(network, corpora, splitter)
    description = Description(
        recipe.name, recipe.encoder, recipe.layers, corpora.relations, temperature
    )
    (folder / WEIGHTS).write_bytes(save(arrays))
    (folder / DESCRIPTION).write_bytes(
        msgspec.json.format(msgspec.json.encode(description)) + b"\n"
    )


def _priors(network: Network, tags: Counter[int], wordnet: WordNet) -> np.ndarray:
    counts, totals = np.zeros((2, len(network.sense_rows)), np.float32)
    counts[list(tags)] = list(tags.values())
    for entry in wordnet.entries():
        senses = list(wordnet.ordinals(*entry))
        totals[senses] = counts[senses].sum()
    order = _ORDER_WEIGHT * np.log(wordnet.sense_numbers.astype(np.float32)) / (1 + totals)
    return network.prior(tensor(counts), tensor(totals)).cpu().numpy() - order


def _temperature(network: Network, corpora: Corpora, splitter: Splitter) -> float:
    """The one that makes the held-out tags likeliest (Guo and others, 2017)."""
    passages = [passage for text in corpora.held_out for passage in cut(text, splitter)]
    results = (network(Batch([group])) for group in grouped(passages, 1000))
    parts = [result["senses"] for result in results if "senses" in result]
    if not parts:
        return 1.0

    def loss(temperature: float) -> float:
        return sum(
            Scored(p.scores / temperature, p.right).loss().item() * len(p.right) for p in parts
        )

    return round(float(minimize_scalar(loss, bounds=(0.5, 4)).x), 3)
