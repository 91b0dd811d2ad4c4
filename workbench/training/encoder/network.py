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
from workbench.training.encoder.senses import Residual, SenseVectors


@dataclass(frozen=True, slots=True)
class Outputs:
    """Each has a row for each slot."""

    words: Tensor
    upos: Tensor
    roles: Tensor
    heads: Tensor
    """Over the slots of its row, where its own stands for the root."""
    distances: Tensor
    """The class of each of those arcs' length."""
    arc_ends: tuple[Tensor, Tensor]
    join_ends: tuple[Tensor, Tensor]


def _alike(values: np.ndarray, layout: PackedBatch) -> Tensor:
    """Rows x width x width: whether two slots have the same value."""
    rows = tensor(values).view(layout.shape)
    return rows[:, :, None] == rows[:, None, :]


class MultiTaskNetwork(nn.Module):
    def __init__(
        self, recipe: Recipe, encoder: Encoder, senses: SenseVectors, relations: int
    ) -> None:
        super().__init__()
        self.recipe, self.senses = recipe, senses
        self.encoder = LoraEncoder(encoder, recipe)
        width, arc = encoder.size * len(recipe.layers), recipe.arc_size
        self.dropout = nn.Dropout(recipe.dropout)
        self.word = Residual(width + encoder.size, recipe.sense_size)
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

    def forward(self, layout: PackedBatch) -> Outputs:
        together = _alike(layout.passages, layout)
        states = self.encoder(layout, together)
        pooled = _alike(layout.words, layout).to(PRECISION) @ torch.cat(states, -1)
        tokens = self.dropout(standardised(pooled).flatten(0, 1))
        topics = self.dropout(standardised(together.to(PRECISION) @ states[-1]).flatten(0, 1))
        with mixed_precision():
            words = self.word(torch.cat([tokens, topics], dim=1))
            vectors = self.dropout(functional.gelu(self.syntax(tokens)))
            upos, arcs, spans = self.upos(vectors), self.arcs(vectors), self.spans(tokens)
        roles, firsts, lasts = spans.float().split([len(ROLES), JOIN_SIZE, JOIN_SIZE], dim=1)
        sizes = [self.recipe.arc_size] * 4 + [DISTANCES]
        seeks, offers, as_dependent, as_head, liking = arcs.float().split(sizes, dim=1)
        heads, distances = self._heads(layout, seeks, offers, liking)
        ends = (as_dependent, as_head), (firsts, lasts)
        return Outputs(words.float(), upos.float(), roles, heads, distances, *ends)

    def _heads(
        self, layout: PackedBatch, seeks: Tensor, offers: Tensor, liking: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Biaffine arcs (Dozat and Manning, 2017), plus each word's liking for each distance."""
        numbers = tensor(layout.numbers).view(layout.shape)
        distances = self._classes[numbers[:, :, None], numbers[:, None, :]].flatten(0, 1)
        pairs = seeks.unflatten(0, layout.shape) @ offers.unflatten(0, layout.shape).mT
        scores = pairs.flatten(0, 1) * (distances > 0) / seeks.shape[1] ** 0.5
        barred = ~_alike(layout.sentences, layout).flatten(0, 1)
        return (scores + liking.gather(1, distances)).masked_fill(barred, IMPOSSIBLE), distances

    def relation_scores(self, outputs: Outputs, heads: Tensor) -> Tensor:
        """For each slot's arc from the slot of its row that `heads` gives."""
        as_dependent, as_head = outputs.arc_ends
        distances = outputs.distances.gather(1, heads[:, None])
        width = self.recipe.width
        slots = torch.arange(len(heads), device=DEVICE) // width * width + heads
        hidden = as_head.index_select(0, slots) * (distances > 0) + as_dependent
        return self.relations(
            (hidden + functional.embedding(distances[:, 0], self.distances)).relu()
        )

    def join_scores(self, outputs: Outputs, first_slots: Tensor, last_slots: Tensor) -> Tensor:
        firsts, lasts = outputs.join_ends
        hidden = firsts.index_select(0, first_slots) + lasts.index_select(0, last_slots)
        return self.joins(hidden.relu())
