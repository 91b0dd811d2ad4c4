"""Batches of the dataset for training and inference, and the labels of each batch."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from workbench.training.encoder.dataset import concat_ranges
from workbench.training.encoder.packing import PackedBatch, Packer, Row
from workbench.training.encoder.recipe import Recipe
from workbench.training.encoder.senses import SenseInstances
from workbench.training.encoder.synsets import SynsetIndex


@dataclass(frozen=True, slots=True)
class SenseBatch:
    """A batch's sense-tagged words. `right` and `counts` have a value for each word-sense pair."""

    starts: np.ndarray
    lengths: np.ndarray
    entries: np.ndarray
    instances: SenseInstances
    right: np.ndarray
    counts: np.ndarray


class DataLoader:
    """Draws packed batches from the dataset's sources, mixed in the recipe's proportions."""

    def __init__(self, packer: Packer, synsets: SynsetIndex, recipe: Recipe) -> None:
        self.packer, self.dataset, self.synsets, self.recipe = (
            packer,
            packer.dataset,
            synsets,
            recipe,
        )
        self._height = sum(recipe.rows.values()) + recipe.gloss_rows
        sense_labels = self.dataset.sense_labels
        first_senses = synsets.entry_senses[synsets.entry_starts[sense_labels[:, 2]]]
        self._labels = sense_labels[synsets.sense_rows[first_senses] >= 0].astype(int)
        self._label_starts = self._labels[:, 0].copy()
        self._join_starts = self.dataset.joins[:, 0].astype(int)
        first_gloss = self.dataset.texts[self.dataset.names.sources["glosses"][0]]
        self._glosses = first_gloss + np.arange(len(synsets.numbers))
        """The sentence that defines each row."""
        self._headwords = self.dataset.sentences[self._glosses]
        ends = self._labels[self._label_starts.searchsorted(self._headwords), 1]
        self._headword_lengths = ends - self._headwords

    def steps(self) -> Iterator[list[Row]]:
        """The rows of each step, without end."""
        recipe = self.recipe
        streams = {s: self.packer.stream(s, recipe.passage, recipe.seed) for s in recipe.rows}
        while True:
            yield [row for s, count in recipe.rows.items() for row in islice(streams[s], count)]

    def batch(self, rows: Sequence[Row]) -> PackedBatch:
        """Padded with empty rows, so that all batches have one shape."""
        missing = self._height - len(rows)
        return PackedBatch(self.packer, [*rows, *[[]] * missing])

    def batches(self, sources: Sequence[str]) -> Iterator[PackedBatch]:
        """One pass over these sources."""
        packer = self.packer
        rows = packer.packed(chain(*(packer.cut(s, self.recipe.passage) for s in sources)))
        while some := list(islice(rows, self._height)):
            yield self.batch(some)

    def tagged(self, batch: PackedBatch) -> SenseBatch:
        found, starts = batch.among(self._label_starts)
        start, stop, entries, offsets = self._labels[found].T
        instances = SenseInstances(self.synsets, entries)
        pairs = concat_ranges(offsets, instances.sizes)
        right, counts = self.dataset.right[pairs] > 0, self.dataset.counts[pairs]
        return SenseBatch(starts, stop - start, entries, instances, right, counts)

    def joins(self, batch: PackedBatch) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The batch's rows of `Dataset.joins`, and the slots of their first and last tokens."""
        found, starts = batch.among(self._join_starts)
        start, stop, _ = self.dataset.joins[found].T
        return found, batch.slots[starts], batch.slots[starts + stop - start - 1]

    def headwords(self, batch: PackedBatch) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The synsets whose glosses the batch has, and the start and length of each one's word."""
        rows, starts = batch.among(self._headwords)
        return rows, starts, self._headword_lengths[rows]

    def gloss_rows(self, tagged: SenseBatch, rng: random.Random) -> list[Row]:
        """The glosses of all the senses of some of the words, as many as the recipe has room for.

        Words with few senses are favoured, as they are the ones that SemCor says little of.
        """
        instances = tagged.instances
        _, firsts = np.unique(tagged.entries, return_index=True)
        firsts = firsts[instances.sizes[firsts] > 1]
        sort_keys = np.array([rng.random() for _ in firsts]) * instances.sizes[firsts] ** 0.5
        firsts = firsts[sort_keys.argsort()]
        pairs = concat_ranges(
            (instances.sizes.cumsum() - instances.sizes)[firsts], instances.sizes[firsts]
        )
        sentences = self._glosses[list(dict.fromkeys(instances.rows[pairs].tolist()))]
        sizes = 1 + self.packer.starts[sentences + 1] - self.packer.starts[sentences]
        chosen = sentences[sizes.cumsum() < 0.96 * self.recipe.gloss_rows * self.recipe.width]
        rows = self.packer.packed((sentence, sentence + 1) for sentence in chosen.tolist())
        return list(islice(rows, self.recipe.gloss_rows))
