"""What a network reads, and the labels that go with a layout of it."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from workbench.training.encoder.dataset import spread
from workbench.training.encoder.packing import PackedBatch, Packer, Row
from workbench.training.encoder.recipe import Recipe
from workbench.training.encoder.senses import SenseInstances
from workbench.training.encoder.synsets import Synsets


@dataclass(frozen=True, slots=True)
class Tagged:
    """A layout's tagged words. `right` and `counts` have a value for each pair."""

    starts: np.ndarray
    lengths: np.ndarray
    entries: np.ndarray
    questions: SenseInstances
    right: np.ndarray
    counts: np.ndarray


class DataLoader:
    def __init__(self, packer: Packer, synsets: Synsets, recipe: Recipe) -> None:
        self.packer, self.table, self.synsets, self.recipe = packer, packer.table, synsets, recipe
        self._height = sum(recipe.rows.values()) + recipe.gloss_rows
        choices = self.table.choices
        first_senses = synsets.entry_senses[synsets.entry_starts[choices[:, 2]]]
        self._choices = choices[synsets.sense_rows[first_senses] >= 0].astype(int)
        self._choice_starts = self._choices[:, 0].copy()
        self._join_starts = self.table.joins[:, 0].astype(int)
        first_gloss = self.table.texts[self.table.names.sources["glosses"][0]]
        self._glosses = first_gloss + np.arange(len(synsets.numbers))
        """The sentence that defines each row."""
        self._headwords = self.table.sentences[self._glosses]
        ends = self._choices[self._choice_starts.searchsorted(self._headwords), 1]
        self._headword_lengths = ends - self._headwords

    def steps(self) -> Iterator[list[Row]]:
        """The rows of each step, without end."""
        recipe = self.recipe
        streams = {s: self.packer.stream(s, recipe.passage, recipe.seed) for s in recipe.rows}
        while True:
            yield [row for s, count in recipe.rows.items() for row in islice(streams[s], count)]

    def layout(self, rows: Sequence[Row]) -> PackedBatch:
        """With empty rows added, so that all have one shape."""
        missing = self._height - len(rows)
        return PackedBatch(self.packer, [*rows, *[[]] * missing])

    def layouts(self, sources: Sequence[str]) -> Iterator[PackedBatch]:
        """One pass over these sources."""
        packer = self.packer
        rows = packer.packed(chain(*(packer.cut(s, self.recipe.passage) for s in sources)))
        while some := list(islice(rows, self._height)):
            yield self.layout(some)

    def tagged(self, layout: PackedBatch) -> Tagged:
        found, starts = layout.among(self._choice_starts)
        start, stop, entries, offsets = self._choices[found].T
        questions = SenseInstances(self.synsets, entries)
        pairs = spread(offsets, questions.sizes)
        right, counts = self.table.right[pairs] > 0, self.table.counts[pairs]
        return Tagged(starts, stop - start, entries, questions, right, counts)

    def joins(self, layout: PackedBatch) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The layout's rows of `Table.joins`, and the slots of their first and last tokens."""
        found, starts = layout.among(self._join_starts)
        start, stop, _ = self.table.joins[found].T
        return found, layout.slots[starts], layout.slots[starts + stop - start - 1]

    def headwords(self, layout: PackedBatch) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The synsets whose glosses the layout has, and the start and length of each one's word."""
        rows, starts = layout.among(self._headwords)
        return rows, starts, self._headword_lengths[rows]

    def gloss_rows(self, tagged: Tagged, chance: random.Random) -> list[Row]:
        """The glosses of all the senses of some of the words, as many as the recipe has room for.

        Words with few senses are favoured, as they are the ones that SemCor says little of.
        """
        questions = tagged.questions
        _, firsts = np.unique(tagged.entries, return_index=True)
        firsts = firsts[questions.sizes[firsts] > 1]
        luck = np.array([chance.random() for _ in firsts]) * questions.sizes[firsts] ** 0.5
        firsts = firsts[luck.argsort()]
        pairs = spread(
            (questions.sizes.cumsum() - questions.sizes)[firsts], questions.sizes[firsts]
        )
        sentences = self._glosses[list(dict.fromkeys(questions.rows[pairs].tolist()))]
        sizes = 1 + self.packer.starts[sentences + 1] - self.packer.starts[sentences]
        chosen = sentences[sizes.cumsum() < 0.96 * self.recipe.gloss_rows * self.recipe.width]
        rows = self.packer.packed((sentence, sentence + 1) for sentence in chosen.tolist())
        return list(islice(rows, self.recipe.gloss_rows))
