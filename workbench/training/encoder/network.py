"""The heads on the encoder. `workbench.neural` computes the same functions without PyTorch."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from workbench.model.tags import UPOS
from workbench.neural.encoder import Encoder
from workbench.neural.output import DISTANCES, IMPOSSIBLE, JOIN_SIZE, ROLES, distance_classes
from workbench.training.encoder.device import DEVICE, PRECISION, mixed_precision, tensor
from workbench.training.encoder.lora import LoraEncoder, standardised
from workbench.training.encoder.packing import PackedBatch
from workbench.training.encoder.recipe import Recipe
from workbench.training.encoder.senses import ResidualMlp, SenseEmbeddings


@dataclass(frozen=True, slots=True)
class NetworkOutput:
    """The heads' logits and vectors for a batch. Each has a row for each slot."""

    words: Tensor
    upos: Tensor
    roles: Tensor
    heads: Tensor
    """Over the slots of its row, where its own stands for the root."""
    distances: Tensor
    """The class of each of those arcs' length."""
    arc_ends: tuple[Tensor, Tensor]
    join_ends: tuple[Tensor, Tensor]


def _equality_mask(values: np.ndarray, batch: PackedBatch) -> Tensor:
    """Rows x width x width: whether two slots have the same value."""
    rows = tensor(values).view(batch.shape)
    return rows[:, :, None] == rows[:, None, :]


class MultiTaskNetwork(nn.Module):
    """The shared encoder with a head for each task: senses, UPOS tags, arcs and multiwords.

    The names of its parameters are the keys of a model's weight file.
    """

    def __init__(
        self, recipe: Recipe, encoder: Encoder, senses: SenseEmbeddings, relations: int
    ) -> None:
        super().__init__()
        self.recipe, self.senses = recipe, senses
        self.encoder = LoraEncoder(encoder, recipe)
        width, arc = encoder.size * len(recipe.layers), recipe.arc_size
        self.dropout = nn.Dropout(recipe.dropout)
        self.word = ResidualMlp(width + encoder.size, recipe.sense_size)
        self.syntax = nn.Linear(width, recipe.syntax_size)
        self.upos = nn.Linear(recipe.syntax_size, len(UPOS))
        self.arcs = nn.Linear(recipe.syntax_size, 4 * arc + DISTANCES)
        self.distances = nn.Parameter(torch.zeros(DISTANCES, arc))
        self.relations = nn.Linear(arc, relations)
        self.spans = nn.Linear(width, len(ROLES) + 2 * JOIN_SIZE)
        self.joins = nn.Linear(JOIN_SIZE, 2)
        numbers = np.arange(recipe.width + 1)
        heads = np.where(numbers[:, None] == numbers, 0, numbers)
        self._classes = tensor(distance_classes(numbers[:, None], heads))

    def forward(self, batch: PackedBatch) -> NetworkOutput:
        attention_mask = _equality_mask(batch.passages, batch)
        states = self.encoder(batch, attention_mask)
        pooled = _equality_mask(batch.words, batch).to(PRECISION) @ torch.cat(states, -1)
        tokens = self.dropout(standardised(pooled).flatten(0, 1))
        topics = self.dropout(standardised(attention_mask.to(PRECISION) @ states[-1]).flatten(0, 1))
        with mixed_precision():
            words = self.word(torch.cat([tokens, topics], dim=1))
            vectors = self.dropout(functional.gelu(self.syntax(tokens)))
            upos, arcs, spans = self.upos(vectors), self.arcs(vectors), self.spans(tokens)
        roles, firsts, lasts = spans.float().split([len(ROLES), JOIN_SIZE, JOIN_SIZE], dim=1)
        sizes = [self.recipe.arc_size] * 4 + [DISTANCES]
        dependent, head, as_dependent, as_head, distance_bias = arcs.float().split(sizes, dim=1)
        heads, distances = self._heads(batch, dependent, head, distance_bias)
        ends = (as_dependent, as_head), (firsts, lasts)
        return NetworkOutput(words.float(), upos.float(), roles, heads, distances, *ends)

    def _heads(
        self, batch: PackedBatch, dependent: Tensor, head: Tensor, distance_bias: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Biaffine arc scores (Dozat and Manning, 2017), plus each word's distance bias."""
        numbers = tensor(batch.numbers).view(batch.shape)
        distances = self._classes[numbers[:, :, None], numbers[:, None, :]].flatten(0, 1)
        pairs = dependent.unflatten(0, batch.shape) @ head.unflatten(0, batch.shape).mT
        scores = pairs.flatten(0, 1) * (distances > 0) / dependent.shape[1] ** 0.5
        barred = ~_equality_mask(batch.sentences, batch).flatten(0, 1)
        return (scores + distance_bias.gather(1, distances)).masked_fill(
            barred, IMPOSSIBLE
        ), distances

    def relation_scores(self, outputs: NetworkOutput, heads: Tensor) -> Tensor:
        """For each slot's arc from the slot of its row that `heads` gives."""
        as_dependent, as_head = outputs.arc_ends
        distances = outputs.distances.gather(1, heads[:, None])
        width = self.recipe.width
        slots = torch.arange(len(heads), device=DEVICE) // width * width + heads
        hidden = as_head.index_select(0, slots) * (distances > 0) + as_dependent
        return self.relations(
            (hidden + functional.embedding(distances[:, 0], self.distances)).relu()
        )

    def join_scores(
        self, outputs: NetworkOutput, first_slots: Tensor, last_slots: Tensor
    ) -> Tensor:
        firsts, lasts = outputs.join_ends
        hidden = firsts.index_select(0, first_slots) + lasts.index_select(0, last_slots)
        return self.joins(hidden.relu())
