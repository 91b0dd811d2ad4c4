"""Sense embeddings, and the bi-encoder's scores: dot products of word and sense vectors."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from workbench.neural.output import IMPOSSIBLE
from workbench.training.encoder.dataset import concat_ranges
from workbench.training.encoder.device import DEVICE, mixed_precision, tensor
from workbench.training.encoder.packing import PackedBatch
from workbench.training.encoder.recipe import Recipe
from workbench.training.encoder.synsets import SynsetIndex


class ResidualMlp(nn.Module):
    """A linear projection, followed by a feed-forward block with a residual connection."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.direct = nn.Linear(inputs, outputs)
        self.widen = nn.Linear(outputs, 2 * outputs)
        self.narrow = nn.Linear(2 * outputs, outputs)

    def forward(self, x: Tensor) -> Tensor:
        x = self.direct(x)
        return x + self.narrow(functional.gelu(self.widen(x)))


class SenseEmbeddings(nn.Module):
    """A synset's vector: its meaning, transformed, plus its own and its relatives' embeddings.

    Its meaning is the teachers' vector, or what this model's encoder last made of its gloss.
    """

    meanings: Tensor

    def __init__(self, synsets: SynsetIndex, recipe: Recipe) -> None:
        super().__init__()
        size, self._dropout = recipe.sense_size, recipe.synset_dropout
        self._relatives, self._shares = map(tensor, synsets.relatives())
        self.register_buffer("meanings", torch.zeros(len(synsets.numbers), size))
        self.embeddings = nn.Parameter(torch.zeros(synsets.embeddings, size))
        self.transform = ResidualMlp(size, size)
        nn.init.eye_(self.transform.direct.weight)
        nn.init.zeros_(self.transform.narrow.weight)

    def forward(self, rows: Tensor, meanings: Tensor | None = None) -> Tensor:
        shares = self._shares[rows]
        if self.training:
            shares[:, 0] *= torch.rand(len(rows), device=DEVICE) > self._dropout
        learned = functional.embedding_bag(
            self._relatives[rows], self.embeddings, mode="sum", per_sample_weights=shares
        )
        meanings = self.meanings[rows] if meanings is None else meanings
        with mixed_precision():
            return self.transform(meanings).float() + learned

    def all_vectors(self) -> Tensor:
        return self(torch.arange(len(self.meanings), device=DEVICE))


def span_means(
    words: Tensor, batch: PackedBatch, starts: np.ndarray, lengths: np.ndarray
) -> Tensor:
    """The mean vector of each span of the batch's tokens."""
    picked = words.index_select(0, tensor(batch.slots[concat_ranges(starts, lengths)]))
    spans = tensor(np.arange(len(starts)).repeat(lengths))
    sums = words.new_zeros(len(starts), words.shape[1]).index_add(0, spans, picked)
    return sums / tensor(lengths)[:, None]


class SenseInstances:
    """Words to disambiguate, with their candidate senses. A *pair* is a word and one candidate."""

    def __init__(self, synsets: SynsetIndex, entries: np.ndarray) -> None:
        starts = synsets.entry_starts[entries]
        self.sizes = synsets.entry_starts[entries + 1] - starts
        self.ordinals = synsets.entry_senses[concat_ranges(starts, self.sizes)]
        self.rows = synsets.sense_rows[self.ordinals]
        self.owners = np.arange(len(entries)).repeat(self.sizes)
        self._shape = len(entries), synsets.most_senses
        self._cells = tensor(
            concat_ranges(np.arange(len(entries)) * synsets.most_senses, self.sizes)
        )

    def scores(self, words: Tensor, vectors: Tensor, places: np.ndarray) -> Tensor:
        """Each pair's scaled dot product. `places` gives each pair's row of `vectors`."""
        products = words.index_select(0, tensor(self.owners)) * vectors.index_select(
            0, tensor(places)
        )
        return products.sum(1) / words.shape[1] ** 0.5

    def padded(self, values: Tensor, padding: float = IMPOSSIBLE) -> Tensor:
        """A value for each pair, as words x senses."""
        cells = values.new_full([self._shape[0] * self._shape[1]], padding)
        return cells.index_copy(0, self._cells, values).view(self._shape)
