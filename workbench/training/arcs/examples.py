"""Examples for the arc rescorer: treebank sentences at each stage of being corrected."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from workbench.analysis.dependencies.constraints import arc_constraints
from workbench.analysis.dependencies.marginals import ArcMarginals
from workbench.analysis.dependencies.posterior import possible_arcs
from workbench.analysis.dependencies.rescoring import ArcFeatures, arc_features
from workbench.analysis.parts_of_speech import model_tags
from workbench.analysis.ud_rules import nearest_relation
from workbench.model.analysis import Dependency
from workbench.model.decisions import Decision, HeadDecision, RejectedHeadDecision
from workbench.neural.output import EncoderOutput
from workbench.training.arcs.errors import next_correction, wrong_tokens
from workbench.training.treebank import GoldTree

_STAGES, _NOISY_STAGES = 5, 3
_NOISE = 0.4, 1.0
"""The least and the most, as a share of the spread of the encoder's vectors for arcs."""
_EASY, _EASY_KEPT = 0.97, 0.08
"""A token whose right arc is this likely teaches little, so few are kept, with more weight."""


class ArcExamples(NamedTuple):
    """A row for each token."""

    features: ArcFeatures
    possible: np.ndarray
    targets: np.ndarray
    """Among candidates x relations, flattened, and then "another head"."""
    weights: np.ndarray
    origins: np.ndarray
    """Which treebank it is from, and how much noise it had: inputs for training alone."""


def concatenated(parts: Sequence[ArcExamples]) -> ArcExamples:
    features, *others = zip(*parts, strict=True)
    columns = map(np.concatenate, zip(*features, strict=True))
    return ArcExamples(ArcFeatures(*columns), *map(np.concatenate, others))


def _likeliest(marginals: ArcMarginals) -> list[Dependency]:
    names, labelled = marginals.arcs.relation_names, marginals.labelled
    best = labelled.reshape(marginals.length, -1).argmax(axis=1)
    return [
        Dependency(int(heads[k]), names[r], "model", float(p[k, r]))
        for heads, p, k, r in zip(
            marginals.heads, labelled, *np.divmod(best, len(names)), strict=True
        )
    ]


def _correction(
    tree: Sequence[Dependency], gold: GoldTree, wrong: list[int], random: np.random.Generator
) -> Decision:
    """People work in any order, and correct an arc in any of three ways."""
    token = next_correction(tree, gold.arcs, wrong)
    token = token if random.random() < 0.6 else int(random.choice(wrong))
    arc, (head, relation), way = tree[token - 1], gold.arcs[token - 1], random.random()
    if way < 0.15:
        return RejectedHeadDecision(token, arc.head, arc.relation if arc.head == head else "")
    return HeadDecision(token, head, "" if way < 0.25 and arc.head != head else relation)


def _stages(
    gold: GoldTree, output: EncoderOutput, random: np.random.Generator
) -> Iterator[tuple[ArcMarginals, list[str]]]:
    tags = model_tags(output.upos, ())
    decisions: list[Decision] = []
    while True:
        marginals = ArcMarginals(output, arc_constraints(decisions, len(output)))
        yield marginals, tags
        tree = _likeliest(marginals)
        if not (wrong := wrong_tokens(tree, gold.arcs)):
            return
        if tags != list(gold.tags) and random.random() < 0.3:
            tags = list(gold.tags)
        else:
            decisions.append(_correction(tree, gold, wrong, random))
        if random.random() < 0.3:  # Right arcs get accepted too.
            token = int(random.integers(len(output))) + 1
            decisions.append(HeadDecision(token, *gold.arcs[token - 1]))


def _rows(
    gold: GoldTree,
    output: EncoderOutput,
    marginals: ArcMarginals,
    tags: list[str],
    origin: np.ndarray,
    random: np.random.Generator,
) -> ArcExamples:
    names, rows = output.relation_names, np.arange(len(output))
    known = (nearest_relation(r, names, names[0]) for _, r in gold.arcs)
    relations = np.array(list(map(names.index, known)))
    found = marginals.heads == np.array([[head] for head, _ in gold.arcs])
    candidates, among = found.argmax(axis=1), found.any(axis=1)
    possible = possible_arcs(marginals)
    easy = among & (marginals.labelled[rows, candidates, relations] > _EASY)
    kept = (~easy | (random.random(len(rows)) < _EASY_KEPT)) & (possible.sum(axis=(1, 2)) > 1)
    kept &= ~among | possible[rows, candidates, relations]
    targets = np.where(among, candidates * len(names) + relations, possible[0].size)
    features = (
        part[kept].astype(np.float16) for part in arc_features(marginals, output.upos, tags)
    )
    weights = np.where(easy, 1 / _EASY_KEPT, 1).astype(np.float32)
    origins = np.tile(origin, (kept.sum(), 1))
    return ArcExamples(
        ArcFeatures(*features), possible[kept], targets[kept], weights[kept], origins
    )


def _noisy(output: EncoderOutput, level: float, random: np.random.Generator) -> EncoderOutput:
    """The encoder knows its training trees by heart. With noise it errs on them too."""
    arcs = output.outputs["arcs"]
    noise = level * arcs.std(axis=0).mean() * random.standard_normal(arcs.shape, np.float32)
    noisy = (1 - 0.2 * level) * arcs + noise
    return EncoderOutput({**output.outputs, "arcs": noisy}, output.scorers)


def arc_examples(
    sentences: Iterable[tuple[GoldTree, EncoderOutput]],
    origin: np.ndarray,
    random: np.random.Generator,
    noise: np.ndarray | None = None,
) -> Iterator[ArcExamples]:
    """With `noise`, the encoder's output is disturbed, and that much of it joins the `origin`."""
    for gold, output in sentences:
        marked, stages = origin, _STAGES
        if noise is not None:
            level = random.uniform(*_NOISE)
            output = _noisy(output, level, random)
            marked, stages = origin + level * noise, _NOISY_STAGES
        for marginals, tags in islice(_stages(gold, output, random), stages):
            yield _rows(gold, output, marginals, tags, marked, random)
