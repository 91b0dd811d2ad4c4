"""How far a network's outputs are from the corpora's labels, and from its teachers'."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from workbench.neural.output import IMPOSSIBLE, ROLES
from workbench.training.encoder.data_loader import DataLoader, Tagged
from workbench.training.encoder.dataset import TOKEN_LABELS, UNKNOWN
from workbench.training.encoder.device import tensor
from workbench.training.encoder.distillation import DistillationTargets
from workbench.training.encoder.network import MultiTaskNetwork, Outputs
from workbench.training.encoder.packing import PackedBatch
from workbench.training.encoder.senses import SenseInstances, span_means

_FREQUENT = 300
"""Tags of a sense beyond this many weigh less and less, or `be` would fill a tenth of each step."""
_SOFTENING = 1.5
"""Both sides' sense scores are divided by this, so that the teachers' lesser choices count too."""


def _cross_entropy(scores: Tensor, labels: np.ndarray) -> Tensor:
    total = functional.cross_entropy(
        scores, tensor(labels, torch.int64), ignore_index=UNKNOWN, reduction="sum"
    )
    return total / max(np.count_nonzero(labels != UNKNOWN), 1)


def _mean(losses: Tensor, weights: np.ndarray) -> Tensor:
    return losses @ tensor(weights / max(np.count_nonzero(weights), 1), torch.float32)


def _any_right(scores: Tensor, right: Tensor) -> Tensor:
    """The surprise at each row's answer, where several may be right."""
    return scores.logsumexp(1) - scores.masked_fill(~right, IMPOSSIBLE).logsumexp(1)


def token_losses(
    network: MultiTaskNetwork, course: DataLoader, layout: PackedBatch, outputs: Outputs
) -> dict[str, Tensor]:
    labels = {name: np.full(len(layout.ids), UNKNOWN) for name in TOKEN_LABELS}
    for name, values in labels.items():
        values[layout.slots] = getattr(course.table, name)[layout.tokens]
    numbers = labels["heads"][layout.slots]
    heads = np.arange(len(numbers)) + (numbers - layout.numbers[layout.slots]) * (numbers > 0)
    in_row = layout.slots[heads] % layout.shape[1]
    labels["heads"][layout.slots] = np.where(numbers == UNKNOWN, UNKNOWN, in_row)
    found, firsts, lasts = course.joins(layout)
    labels["joins"] = course.table.joins[found, 2]
    scores = {
        "upos": outputs.upos,
        "heads": outputs.heads,
        "relations": network.relation_scores(outputs, tensor(labels["heads"].clip(0))),
        "roles": outputs.roles,
        "joins": network.join_scores(outputs, tensor(firsts), tensor(lasts)),
    }
    return {task: _cross_entropy(scores[task], labels[task]) for task in scores}


def tag_losses(
    network: MultiTaskNetwork,
    course: DataLoader,
    layout: PackedBatch,
    outputs: Outputs,
    tagged: Tagged,
) -> dict[str, Tensor]:
    """Of the right sense among its word's, and among all the senses in the step."""
    questions, senses = tagged.questions, network.senses
    starts = questions.sizes.cumsum() - questions.sizes
    # A word's senses have meanings of one age: all from this step, or all from the last refresh.
    fresh = np.full(len(senses.meanings), UNKNOWN)
    meanings = senses.meanings
    if course.recipe.gloss_rows:
        rows, *spans = course.headwords(layout)
        fresh[rows] = len(meanings) + np.arange(len(rows))
        meanings = torch.cat([meanings, span_means(outputs.words, layout, *spans)])
    all_fresh = (np.minimum.reduceat(fresh[questions.rows], starts) >= 0)[questions.owners]
    used, first, places = np.unique(
        np.where(all_fresh, fresh[questions.rows], questions.rows), True, True
    )
    rows = tensor(questions.rows[first])
    vectors = senses(rows, meanings.index_select(0, tensor(used)))
    words = span_means(outputs.words, layout, tagged.starts, tagged.lengths)

    prior = course.recipe.prior * tensor(np.log1p(tagged.counts), torch.float32)
    scores = questions.padded(questions.likeness(words, vectors, places) + prior)
    right = questions.padded(tensor(tagged.right), False)
    counts = np.maximum.reduceat(tagged.counts * tagged.right, starts)
    weights = np.minimum(1, _FREQUENT / (1 + counts)) ** 0.5
    right_rows = np.maximum.reduceat(np.where(tagged.right, questions.rows, UNKNOWN), starts)
    among_all = words @ vectors.T / words.shape[1] ** 0.5
    return {
        "senses": _mean(_any_right(scores, right), weights * (questions.sizes > 1)),
        "step_senses": _mean(_any_right(among_all, tensor(right_rows)[:, None] == rows), weights),
    }


def taught_losses(
    network: MultiTaskNetwork,
    course: DataLoader,
    layout: PackedBatch,
    outputs: Outputs,
    teaching: DistillationTargets,
) -> dict[str, Tensor]:
    """Of each word's probabilities over its senses, and of its vector, beside the teachers'."""
    table, tokens = course.table, layout.tokens
    entries = table.entries[table.forms[tokens], table.upos[tokens]]
    meant = table.roles[tokens] != ROLES.index("none")
    (asked,) = np.nonzero((entries != UNKNOWN) & meant)
    questions = SenseInstances(course.synsets, entries[asked])
    ours = outputs.words.index_select(0, tensor(layout.slots))
    theirs = teaching.words[tensor(tokens)].float()
    rows, places = np.unique(questions.rows, return_inverse=True)
    prior = teaching.priors[tensor(questions.ordinals)]

    def chances(words: Tensor, vectors: Tensor) -> Tensor:
        likeness = questions.likeness(words.index_select(0, tensor(asked)), vectors, places)
        return questions.padded((likeness + prior) / _SOFTENING).log_softmax(1)

    target = chances(theirs, teaching.senses[tensor(rows)])
    divergence = target.exp() * (target - chances(ours, network.senses(tensor(rows))))
    errors = (ours - theirs @ teaching.projection).square().mean(1)
    counts = np.bincount(questions.owners, table.sense_counts[questions.ordinals])
    return {
        "taught_senses": _mean(divergence.sum(1), np.minimum(1, _FREQUENT / (1 + counts)) ** 0.5),
        "taught_words": _mean(errors, meant) / teaching.variance,
    }
