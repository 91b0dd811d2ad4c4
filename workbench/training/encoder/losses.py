"""The multi-task losses: cross-entropy on gold labels, and distillation from the teachers."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from workbench.neural.output import IMPOSSIBLE, ROLES
from workbench.training.encoder.data_loader import DataLoader, SenseBatch
from workbench.training.encoder.dataset import TOKEN_LABELS, UNKNOWN
from workbench.training.encoder.device import DEVICE, tensor
from workbench.training.encoder.distillation import DistillationTargets
from workbench.training.encoder.network import MultiTaskNetwork, NetworkOutput
from workbench.training.encoder.packing import PackedBatch
from workbench.training.encoder.senses import SenseInstances, span_means

_FREQUENT = 300
"""Tags of a sense beyond this many weigh less and less, or `be` would fill a tenth of each step."""
_DISTILLATION_TEMPERATURE = 1.5
"""Softens both distributions, so that the teachers' less likely senses count too."""


def _cross_entropy(scores: Tensor, labels: np.ndarray) -> Tensor:
    total = functional.cross_entropy(
        scores, tensor(labels, torch.int64), ignore_index=UNKNOWN, reduction="sum"
    )
    return total / max(np.count_nonzero(labels != UNKNOWN), 1)


def _mean(losses: Tensor, weights: np.ndarray) -> Tensor:
    return losses @ tensor(weights / max(np.count_nonzero(weights), 1), torch.float32)


def _marginal_nll(scores: Tensor, right: Tensor) -> Tensor:
    """Each row's negative log-likelihood, summed over its right answers."""
    return scores.logsumexp(1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)


def token_losses(
    network: MultiTaskNetwork, loader: DataLoader, batch: PackedBatch, outputs: NetworkOutput
) -> dict[str, Tensor]:
    labels = {name: np.full(len(batch.ids), UNKNOWN) for name in TOKEN_LABELS}
    for name, values in labels.items():
        values[batch.slots] = getattr(loader.dataset, name)[batch.tokens]
    numbers = labels["heads"][batch.slots]
    heads = np.arange(len(numbers)) + (numbers - batch.numbers[batch.slots]) * (numbers > 0)
    in_row = batch.slots[heads] % batch.shape[1]
    labels["heads"][batch.slots] = np.where(numbers == UNKNOWN, UNKNOWN, in_row)
    found, firsts, lasts = loader.joins(batch)
    labels["joins"] = loader.dataset.joins[found, 2]
    scores = {
        "upos": outputs.upos,
        "heads": outputs.heads,
        "relations": network.relation_scores(outputs, tensor(labels["heads"].clip(0))),
        "roles": outputs.roles,
        "joins": network.join_scores(outputs, tensor(firsts), tensor(lasts)),
    }
    return {task: _cross_entropy(scores[task], labels[task]) for task in scores}


def sense_losses(
    network: MultiTaskNetwork,
    loader: DataLoader,
    batch: PackedBatch,
    outputs: NetworkOutput,
    tagged: SenseBatch,
) -> dict[str, Tensor]:
    """Cross-entropy over each word's own senses, and a contrastive loss with in-batch negatives."""
    instances, senses = tagged.instances, network.senses
    starts = instances.sizes.cumsum() - instances.sizes
    # A word's senses have meanings of one age: all from this step, or all from the last refresh.
    fresh = np.full(len(senses.meanings), UNKNOWN)
    meanings = senses.meanings
    if loader.recipe.gloss_rows:
        rows, *spans = loader.headwords(batch)
        fresh[rows] = len(meanings) + np.arange(len(rows))
        meanings = torch.cat([meanings, span_means(outputs.words, batch, *spans)])
    all_fresh = (np.minimum.reduceat(fresh[instances.rows], starts) >= 0)[instances.owners]
    used, first, places = np.unique(
        np.where(all_fresh, fresh[instances.rows], instances.rows), True, True
    )
    rows = tensor(instances.rows[first])
    vectors = senses(rows, meanings.index_select(0, tensor(used)))
    words = span_means(outputs.words, batch, tagged.starts, tagged.lengths)

    prior = loader.recipe.prior * tensor(np.log1p(tagged.counts), torch.float32)
    scores = instances.padded(instances.scores(words, vectors, places) + prior)
    right = instances.padded(tensor(tagged.right), False)
    counts = np.maximum.reduceat(tagged.counts * tagged.right, starts)
    weights = np.minimum(1, _FREQUENT / (1 + counts)) ** 0.5
    right_rows = np.maximum.reduceat(np.where(tagged.right, instances.rows, UNKNOWN), starts)
    among_all = words @ vectors.T / words.shape[1] ** 0.5
    return {
        "senses": _mean(_marginal_nll(scores, right), weights * (instances.sizes > 1)),
        "step_senses": _mean(
            _marginal_nll(among_all, tensor(right_rows)[:, None] == rows), weights
        ),
    }


def distillation_losses(
    network: MultiTaskNetwork,
    loader: DataLoader,
    batch: PackedBatch,
    outputs: NetworkOutput,
    targets: DistillationTargets,
) -> dict[str, Tensor]:
    """Divergence from the teachers' distributions of senses and heads, and from their vectors."""
    dataset, tokens = loader.dataset, batch.tokens
    entries = dataset.entries[dataset.forms[tokens], dataset.upos[tokens]]
    meant = dataset.roles[tokens] != ROLES.index("none")
    (ambiguous,) = np.nonzero((entries != UNKNOWN) & meant)
    instances = SenseInstances(loader.synsets, entries[ambiguous])
    student = outputs.words.index_select(0, tensor(batch.slots))
    teacher = targets.words[tensor(tokens)].float()
    rows, places = np.unique(instances.rows, return_inverse=True)
    prior = targets.priors[tensor(instances.ordinals)]

    def log_probabilities(words: Tensor, vectors: Tensor) -> Tensor:
        scores = instances.scores(words.index_select(0, tensor(ambiguous)), vectors, places)
        return instances.padded((scores + prior) / _DISTILLATION_TEMPERATURE).log_softmax(1)

    target = log_probabilities(teacher, targets.senses[tensor(rows)])
    divergence = target.exp() * (target - log_probabilities(student, network.senses(tensor(rows))))
    errors = (student - teacher @ targets.projection).square().mean(1)
    counts = np.bincount(instances.owners, dataset.sense_counts[instances.ordinals])
    return {
        "taught_senses": _mean(divergence.sum(1), np.minimum(1, _FREQUENT / (1 + counts)) ** 0.5),
        "taught_words": _mean(errors, meant) / targets.variance,
        "taught_heads": _soft_head_loss(batch, outputs, targets),
    }


def _soft_head_loss(
    batch: PackedBatch, outputs: NetworkOutput, targets: DistillationTargets
) -> Tensor:
    """Cross-entropy against probabilities, which keeps the doubt that a vote would hide."""
    tokens, slots = tensor(batch.tokens), tensor(batch.slots)
    numbers, probabilities = (
        targets.heads[tokens].long(),
        targets.head_probabilities[tokens].float(),
    )
    steps = (numbers - tensor(batch.numbers)[slots, None]) * (numbers > 0) * (probabilities > 0)
    heads = slots[torch.arange(len(slots), device=DEVICE)[:, None] + steps] % batch.shape[1]
    scores = outputs.heads.index_select(0, slots).log_softmax(1).gather(1, heads)
    return -(probabilities * scores).sum(1).mean()
