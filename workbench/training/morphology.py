"""Trains the classifier of XPOS and FEATS, and the second tagger of UPOS, on a treebank."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from workbench.analysis.morphology.classifier import MORPHOLOGY, NetworkVocabulary, save_network
from workbench.analysis.morphology.features import dense_features, token_features
from workbench.analysis.morphology.upos import UPOS_TAGGER, meaning_features, spelling_features
from workbench.analysis.ud_rules import ud_rules
from workbench.formats.corpora.conllu.fields import as_read
from workbench.model.errors import WorkbenchError
from workbench.model.features import format_features, parse_features
from workbench.model.progress import Progress, silent
from workbench.model.tags import UPOS
from workbench.neural.model import load_model
from workbench.neural.output import EncoderOutput
from workbench.neural.weights import SCALES
from workbench.training.optimiser import minimise
from workbench.training.quantisation import quantised
from workbench.training.treebank import GoldTree, encode_treebank, read_treebank

_EPOCHS, _BATCH, _RATE = 6, 512, 5e-3
_FEATURE_DROPOUT = 0.15
_EMBEDDING_BITS, _LAYER_BITS = 5, 6
"""These score within 0.02 points of eight bits on EWT's development set."""


class NetworkShape(NamedTuple):
    """A network's sizes."""

    features: int
    embedding: int
    hidden: int
    without_vectors: float
    """The share of words that are learned from their sparse features alone."""


_MORPHOLOGY, _UPOS = NetworkShape(4500, 48, 160, 0.15), NetworkShape(6000, 16, 96, 0.1)


@dataclass(frozen=True, slots=True)
class WordExample:
    """A treebank's word."""

    features: list[str]
    vector: np.ndarray
    upos: str | None
    """Where it is given, and limits the classes."""
    label: tuple[str, ...]


def examples_of(gold: GoldTree, output: EncoderOutput) -> Iterator[WordExample]:
    """ExtPos is left out, as it follows from the tree. So is whatever UD does not allow."""
    features = token_features(gold.sentence, gold.tags, gold.arcs)
    rows = map(as_read, gold.sentence.tokens)
    vectors = dense_features(output).astype(np.float16)
    for names, vector, upos, row in zip(features, vectors, gold.tags, rows, strict=True):
        given = parse_features(row["feats"]).items()
        kept = {n: v for n, v in given if n != "ExtPos" and ud_rules().feature_fits(upos, n, v)}
        if row["xpos"] != "_":
            yield WordExample(names, vector, upos, (row["xpos"], format_features(kept)))


def upos_examples_of(gold: GoldTree, output: EncoderOutput) -> Iterator[WordExample]:
    vectors = meaning_features(output).astype(np.float16)
    for names, vector, upos in zip(
        spelling_features(gold.sentence), vectors, gold.tags, strict=True
    ):
        yield WordExample(names, vector, None, (upos,))


class TrainedNetwork(nn.Module):
    """`Network`, as it is trained. The last embedding is padding."""

    def __init__(self, vocabulary: NetworkVocabulary, width: int, shape: NetworkShape) -> None:
        super().__init__()
        self.shape = shape
        self.padding = len(vocabulary.features)
        self.embeddings = nn.EmbeddingBag(
            self.padding + 1, shape.embedding, mode="sum", padding_idx=self.padding
        )
        nn.init.normal_(self.embeddings.weight, std=0.05)
        self.sparse = nn.Linear(shape.embedding, shape.hidden)
        self.dense = nn.Linear(width, shape.hidden, bias=False)
        self.output = nn.Linear(shape.hidden, len(vocabulary.classes))

    def forward(self, features: torch.Tensor, vectors: torch.Tensor) -> torch.Tensor:
        features = features.masked_fill(torch.rand(features.shape) < _FEATURE_DROPOUT, self.padding)
        sparse = self.embeddings(features) / (1 - _FEATURE_DROPOUT)
        dense = self.dense(vectors) * (torch.rand(len(vectors), 1) >= self.shape.without_vectors)
        return self.output((self.sparse(sparse) + dense).relu())

    def weights(self) -> dict[str, np.ndarray]:
        """The matrices are quantised, with a scale for each row."""
        matrices = {
            "embeddings": self.embeddings.weight[:-1],
            "sparse": self.sparse.weight,
            "dense": self.dense.weight,
            "output": self.output.weight,
        }
        biases = {"hidden_bias": self.sparse.bias, "output_bias": self.output.bias}
        found = {name: bias.detach().numpy() for name, bias in biases.items()}
        for name, matrix in matrices.items():
            bits = _EMBEDDING_BITS if name == "embeddings" else _LAYER_BITS
            found[name], scales = quantised(matrix.detach().numpy(), bits)
            found[name + SCALES] = scales.astype(np.float16)
        return found


def _vocabulary(examples: Sequence[WordExample], size: int) -> NetworkVocabulary:
    """The commonest features. A word's form counts the more, the rarer its class."""
    labels = Counter(example.label for example in examples)
    weights: dict[str, float] = {}
    for example in examples:
        weight = max(1, 50 / labels[example.label] ** 0.5)
        for name in example.features:
            weights[name] = weights.get(name, 0) + (weight if name.startswith("word=") else 1)
    features = sorted(weights, key=lambda name: (-weights[name], name))[:size]
    if examples[0].upos is None:
        return NetworkVocabulary(sorted(features), [(tag,) for tag in UPOS])
    return NetworkVocabulary(sorted({*features, *(f"tag={tag}" for tag in UPOS)}), sorted(labels))


def fit(
    examples: Sequence[WordExample], shape: NetworkShape, path: Path, progress: Progress = silent
) -> None:
    """Train a network, and save it at `path`."""
    vocabulary = _vocabulary(examples, shape.features)
    numbers, classes = vocabulary.numbering(), {c: n for n, c in enumerate(vocabulary.classes)}
    rows = [[numbers[name] for name in e.features if name in numbers][:32] for e in examples]
    longest = max(map(len, rows))
    features = torch.tensor([row + [len(numbers)] * (longest - len(row)) for row in rows])
    vectors = torch.from_numpy(np.stack([example.vector for example in examples]))
    tags = torch.tensor([UPOS.index(example.upos or "X") for example in examples])
    labels = torch.tensor([classes[example.label] for example in examples])
    allowed = torch.zeros(len(UPOS), len(classes), dtype=torch.bool)
    allowed[tags, labels] = True

    torch.manual_seed(0)
    network = TrainedNetwork(vocabulary, vectors.shape[1], shape)

    def losses() -> Iterator[torch.Tensor]:
        for epoch in range(_EPOCHS):
            progress("Training", epoch, _EPOCHS)
            for batch in torch.randperm(len(examples)).split(_BATCH):
                scores = network(features[batch], vectors[batch].float())
                scores = scores.masked_fill(~allowed[tags[batch]], -1e4)
                yield nn.functional.cross_entropy(scores, labels[batch])

    steps = _EPOCHS * -(-len(examples) // _BATCH)
    minimise(network.parameters(), losses(), steps, _RATE, 0.05, fused=True)
    save_network(path, network.weights() | {"allowed": allowed.numpy()}, vocabulary)


def train_morphology(
    model: str | Path, corpora: Iterable[Path], folder: Path, progress: Progress = silent
) -> None:
    """Write both networks into `folder`, fitted to the vectors of `model`."""
    encoder = load_model(model, progress=progress)
    documents = [document for path in corpora for document in read_treebank(path)]
    examples: list[WordExample] = []
    upos_examples: list[WordExample] = []
    for gold, output in encode_treebank(encoder, documents, progress):
        examples += examples_of(gold, output)
        upos_examples += upos_examples_of(gold, output)
    if not examples:
        raise WorkbenchError("That treebank has no XPOS tags. Give one with XPOS and FEATS.")
    fit(examples, _MORPHOLOGY, folder / MORPHOLOGY, progress)
    fit(upos_examples, _UPOS, folder / UPOS_TAGGER, progress)
