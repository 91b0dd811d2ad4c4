"""Trains the verifier: the probability that a link is right, whether or not its linkage is."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch

from workbench.analysis.ranking.ranker import VERIFIER, LinkFeatures, Ranker
from workbench.model.linkage import Link, label_matches, link_type
from workbench.parsing.parser import Parser
from workbench.training.optimiser import minimise
from workbench.training.ranker.examples import RankerExample
from workbench.training.ranker.link_judge import LinkJudge

_EPOCHS, _BATCH, _RATE, _DECAY = 6, 512, 4e-3, 0.05
_LONGEST = 60
_LIKELY = 0.003
"""All links so probable are learnt from, and a sample of the others."""
_OTHERS_PER_WORD = 4
_READ_ALONE = frozenset("S SX SI SXI O D A AN J M MV P PP I E K".split())  # noqa: SIM905
"""The tree bears these link types out, or does not, whatever the other links are."""


class JudgedLinks(NamedTuple):
    """Links of forests, as their features and labels, with whether the treebank bears each out."""

    features: np.ndarray
    labels: np.ndarray
    right: np.ndarray


def judged_links(example: RankerExample, ranker: Ranker, rng: np.random.Generator) -> JudgedLinks:
    """A link that gives no arc alone, such as `B`, is right in a sound part of the best linkage."""
    gold, chart = example.gold, example.chart
    chart.rescore(ranker.scores(example.output))
    left, right, labels, p, *_ = chart.marginals()
    links = list(
        map(Link, left.tolist(), right.tolist(), (example.parser.labels[k] for k in labels))
    )
    supported = dict(zip(links, map(LinkJudge(gold), links), strict=True))
    chart.rescore(example.gold_scores())
    oracle = chart.parse().linkages[0].links
    wrong = (k for k in oracle if link_type(k.label) in _READ_ALONE and not supported[k])
    unsound = {end for link in wrong for end in (link.left, link.right)}
    sound = {
        (k.left, k.right, link_type(k.label))
        for k in oracle
        if link_type(k.label) not in _READ_ALONE and unsound.isdisjoint((k.left, k.right))
    }
    truth = np.array(
        [supported[k] or (k.left, k.right, link_type(k.label)) in sound for k in links]
    )
    chosen = (p > _LIKELY) | (rng.random(len(p)) * len(p) < _OTHERS_PER_WORD * len(gold.tags))
    features, pairs = LinkFeatures(example.output)(left[chosen], right[chosen])
    return JudgedLinks(features[pairs].astype(np.float16), labels[chosen], truth[chosen])


def read_links(examples: Iterable[RankerExample], ranker: Ranker) -> JudgedLinks:
    rng = np.random.default_rng(0)
    parts = [judged_links(e, ranker, rng) for e in examples if 1 < len(e.tags) <= _LONGEST]
    return JudgedLinks(*map(np.concatenate, zip(*parts, strict=True)))


def prefix_matrix(classes: Sequence[str]) -> torch.Tensor:
    """The rows of weights that each class sums: one for all, and one for each of its prefixes."""
    rows = [[1, *(label_matches(prefix, name) for prefix in classes)] for name in classes]
    return torch.tensor(rows).float()


def fit_verifier(
    links: JudgedLinks, ranker: Mapping[str, np.ndarray], classes: Sequence[str], parser: Parser
) -> dict[str, np.ndarray]:
    """Logistic loss on single links, starting from the ranker's weights."""
    torch.manual_seed(0)
    start = torch.tensor(np.column_stack([ranker["output_bias"], ranker["output"]]))
    hidden, bias = (torch.tensor(ranker[k], requires_grad=True) for k in ("hidden", "hidden_bias"))
    rows = torch.zeros(len(classes) + 1, start.shape[1], requires_grad=True)
    sharing = prefix_matrix(classes)
    features, right = torch.tensor(links.features), torch.tensor(links.right).float()
    link_classes = torch.tensor(parser.label_classes(classes)[links.labels])
    batches = [b for _ in range(_EPOCHS) for b in torch.randperm(len(right)).split(_BATCH)]

    def loss(batch: torch.Tensor) -> torch.Tensor:
        outputs = (start + sharing @ rows).index_select(0, link_classes[batch])
        units = (features[batch].float() @ hidden.T + bias).relu()
        logits = (units * outputs[:, 1:]).sum(1) + outputs[:, 0]
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, right[batch])

    minimise([hidden, bias, rows], map(loss, batches), len(batches), _RATE, _DECAY)
    outputs = start + sharing @ rows
    found = {
        "hidden": hidden,
        "hidden_bias": bias,
        "output": outputs[:, 1:],
        "output_bias": outputs[:, 0],
    }
    return {VERIFIER + name: t.detach().contiguous().numpy() for name, t in found.items()}
