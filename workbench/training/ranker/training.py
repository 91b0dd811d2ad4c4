"""Trains the ranker as a conditional random field over each sentence's forest."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize_scalar

from workbench.analysis.ranking.ranker import RANKER, LinkFeatures, Ranker
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link, link_type
from workbench.model.progress import Progress, silent
from workbench.neural.head_files import halved, write_head
from workbench.neural.model import Model, load_model
from workbench.neural.weights import WEIGHTS
from workbench.parsing.parser import Parser, load_parser
from workbench.parsing.scores import Marginals, Scores
from workbench.training.optimiser import minimise
from workbench.training.ranker.examples import RankerExample, read_examples
from workbench.training.ranker.verifier import fit_verifier, prefix_matrix, read_links
from workbench.training.treebank import read_treebank

_HIDDEN = 64
_EPOCHS = 5
_BATCH = 8
_RATE = 6e-3
_DECAY = 0.03
_TAG_WEIGHT = 0.3
_LONGEST = 45
"""Longer sentences take most of the time and teach no more."""
_RARE_CLASS = 15
_TRAINING_SENTENCES, _CALIBRATION_SENTENCES = 4000, 500


@dataclass
class ForestFeatures:
    """An example's forest, as the features of its distinct links."""

    example: RankerExample
    features: torch.Tensor
    pairs: torch.Tensor
    labels: torch.Tensor
    in_targets: np.ndarray
    """Whether each of the example's targets has each link."""

    def oracle(self, scores: np.ndarray, cost_weight: float) -> tuple[np.ndarray, float]:
        """The links and cost of the highest-scoring target.

        Always aiming at that one teaches the ranker not to waver between equally good linkages.
        """
        costs = np.array([target.cost for target in self.example.targets])
        best = (self.in_targets @ scores - cost_weight * costs).argmax()
        return self.in_targets[best], costs[best]

    def marginals(self, scores: np.ndarray, tag_weight: float, cost_weight: float) -> Marginals:
        tags = tag_weight * self.example.output.upos
        self.example.chart.rescore(Scores(tags, links=lambda *_: scores, cost_weight=cost_weight))
        return self.example.chart.marginals()


def featurise(example: RankerExample) -> ForestFeatures | None:
    """None for a sentence that is too long, is parsed in pieces, or leaves no choice."""
    if len(example.tags) > _LONGEST:
        return None
    targets = [set(target.links) for target in example.targets]
    parse = example.chart.parse()
    if parse.cuts or parse.count < 2:
        return None
    left, right, labels, *_ = example.chart.marginals()
    names = [example.parser.labels[label] for label in labels.tolist()]
    links = list(map(Link, left.tolist(), right.tolist(), names))
    features, pairs = LinkFeatures(example.output)(left, right)
    return ForestFeatures(
        example,
        torch.tensor(features, dtype=torch.float16),
        torch.tensor(pairs),
        torch.tensor(labels, dtype=torch.int64),
        np.array([[link in target for link in links] for target in targets]),
    )


def link_classes(forests: Sequence[ForestFeatures], parser: Parser) -> list[str]:
    """Every link type, and each type with a subscript letter or two that targets often have."""
    seen: Counter[str] = Counter()
    for forest in forests:
        for link in forest.example.target.links:
            start = len(link_type(link.label))
            seen.update({link.label[: start + 1], link.label[: start + 2]})
    common = {prefix for prefix, count in seen.items() if count >= _RARE_CLASS}
    return sorted(common | set(map(link_type, parser.labels)))


class RankerNetwork(torch.nn.Module):
    """The multilayer perceptron that scores each link of a forest.

    A class's output weights are the sum of a row for each of its prefixes, and one for all.
    """

    def __init__(self, features: int, classes: Sequence[str], parser: Parser) -> None:
        super().__init__()
        self.classes = classes
        self._label_classes = torch.tensor(parser.label_classes(classes))
        self._prefixes = prefix_matrix(classes)
        self.hidden = torch.nn.Linear(features, _HIDDEN)
        self.rows = torch.nn.Parameter(0.03 * torch.randn(len(classes) + 1, _HIDDEN + 1))
        self.cost_weight = torch.nn.Parameter(torch.tensor(0.5))

    def forward(self, forests: Sequence[ForestFeatures]) -> list[torch.Tensor]:
        outputs = self._prefixes @ self.rows
        scores = []
        for forest in forests:
            hidden = self.hidden(forest.features.float()).relu().index_select(0, forest.pairs)
            rows = outputs.index_select(0, self._label_classes[forest.labels])
            scores.append((hidden * rows[:, 1:]).sum(1) + rows[:, 0])
        return scores

    def weights(self, inverse_temperature: float) -> dict[str, np.ndarray]:
        outputs = inverse_temperature * self._prefixes @ self.rows
        tensors = {
            "hidden": self.hidden.weight,
            "hidden_bias": self.hidden.bias,
            "output": outputs[:, 1:],
            "output_bias": outputs[:, 0],
            "tag_and_cost": inverse_temperature
            * torch.tensor([_TAG_WEIGHT, self.cost_weight.item()]),
        }
        return {name: tensor.detach().contiguous().numpy() for name, tensor in tensors.items()}


def fit(
    network: RankerNetwork, forests: Sequence[ForestFeatures], progress: Progress = silent
) -> None:
    """The gradient of a link's score is its probability in the forest, less 1 if in the target."""
    rng = random.Random(0)
    stream = [k for _ in range(_EPOCHS) for k in rng.sample(forests, len(forests))]

    def loss(start: int) -> torch.Tensor:
        progress("Training the ranker", start, len(stream))
        batch, terms = stream[start : start + _BATCH], []
        for forest, scores in zip(batch, network(batch), strict=True):
            cost_weight = network.cost_weight
            found = forest.marginals(scores.detach().numpy(), _TAG_WEIGHT, cost_weight.item())
            in_target, cost = forest.oracle(scores.detach().numpy(), cost_weight.item())
            terms.append(scores @ torch.tensor(found.p - in_target, dtype=torch.float32))
            terms.append(cost_weight * (cost - found.cost))
        return torch.stack(terms).sum()

    losses, steps = map(loss, range(0, len(stream), _BATCH)), len(stream) // _BATCH + 1
    minimise(network.parameters(), losses, steps, _RATE, _DECAY, max_norm=20)


def calibrate(network: RankerNetwork, forests: Sequence[ForestFeatures]) -> float:
    """The factor on all scores that makes links' probabilities truest, by their Brier score.

    Log loss would flatten them all for the sake of a few targets that the grammar forced.
    """
    with torch.no_grad():
        all_scores = [scores.numpy() for scores in network(forests)]

    def loss(factor: float) -> float:
        total = 0.0
        for forest, scores in zip(forests, all_scores, strict=True):
            weights = factor * _TAG_WEIGHT, factor * network.cost_weight.item()
            p = forest.marginals(factor * scores, *weights).p
            in_target, _ = forest.oracle(scores, network.cost_weight.item())
            total += np.square(p - in_target).sum()
        return total

    return float(minimize_scalar(loss, bounds=(0.3, 1.5), options={"xatol": 0.03}).x)


def _read_forests(
    files: Sequence[Path], most: int, model: Model, parser: Parser, progress: Progress
) -> list[ForestFeatures]:
    """From whole documents, evenly spread, with about `most` sentences in all."""
    documents = [document for file in files for document in read_treebank(file)]
    documents = documents[:: max(1, round(sum(map(len, documents)) / most))]
    forests, total = [], sum(map(len, documents))
    for done, example in enumerate(read_examples(documents, model, parser)):
        progress("Finding the closest linkages", done, total)
        if forest := featurise(example):
            forests.append(forest)
    if not forests:
        raise WorkbenchError(
            "The ranker has nothing to learn from. Give a treebank's training file, "
            "and then a file that the encoder was not trained on."
        )
    return forests


def train_ranker(corpora: Sequence[Path], folder: Path, progress: Progress = silent) -> None:
    """The last treebank file must be new to the encoder, which is too sure of what it has seen."""
    model = load_model(folder if (folder / WEIGHTS).exists() else "fast", progress=progress)
    parser = load_parser(progress)
    forests = _read_forests(corpora[:-1], _TRAINING_SENTENCES, model, parser, progress)
    held_out = _read_forests(corpora[-1:], _CALIBRATION_SENTENCES, model, parser, progress)
    torch.manual_seed(0)
    network = RankerNetwork(forests[0].features.shape[1], link_classes(forests, parser), parser)
    fit(network, forests, progress)
    weights = network.weights(calibrate(network, held_out))
    progress("Training the verifier", 0, 1)
    ranker = Ranker(weights, parser.label_classes(network.classes))
    links = read_links(read_examples(read_treebank(corpora[-1]), model, parser), ranker)
    weights |= fit_verifier(links, weights, network.classes, parser)
    write_head(folder / RANKER, halved(weights), classes=" ".join(network.classes))
