"""Sequence packing: several passages to a row of fixed width, so all batches have one shape."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise

import numpy as np

from workbench.neural.passages import passages
from workbench.neural.subwords import SubwordTokenizer
from workbench.training.encoder.dataset import UNKNOWN, Dataset, concat_ranges

Passage = tuple[int, int]
"""Its first sentence, and one past its last."""
Row = list[Passage]
_OPEN_ROWS = 12
_SINGLE_SENTENCES = 0.1
"""The share of texts that are cut into sentences, as users also give one at a time."""


class Packer:
    """Holds the dataset as one encoder's subwords, and packs its passages into rows."""

    def __init__(self, dataset: Dataset, tokenizer: SubwordTokenizer, width: int) -> None:
        self.dataset, self.tokenizer, self.width = dataset, tokenizer, width
        ids, shapes = zip(*map(tokenizer.token, dataset.names.vocabulary), strict=True)
        sizes = np.array(list(map(len, ids)))
        lengths = sizes[dataset.forms]
        places = concat_ranges((sizes.cumsum() - sizes)[dataset.forms], lengths)
        ends = np.concatenate([[0], lengths.cumsum()])[dataset.sentences]

        def marked(values: np.ndarray, marker: int) -> np.ndarray:
            return np.insert(values.astype(np.int32), ends[1:], marker)

        self.ids = marked(np.fromiter(chain(*ids), int)[places], tokenizer.closing)
        self.shapes = marked(np.fromiter(chain(*shapes), int)[places], 0)
        self.tokens = marked(np.arange(len(lengths)).repeat(lengths), UNKNOWN)
        self.starts = ends + np.arange(len(ends))
        """Each sentence's first piece, and one past the last."""
        self._starts, self._lengths = self.starts.tolist(), np.diff(self.starts).tolist()

    def cut(self, source: str, limit: int, rng: random.Random | None = None) -> list[Passage]:
        """The source's passages, of about `limit` subwords, or of random lengths given `rng`."""
        start, stop = self.dataset.names.sources[source]
        found = []
        for first, end in pairwise(self.dataset.texts[start : stop + 1].tolist()):
            if end - first == 1:
                found.append((first, end))
                continue
            most = limit
            if rng:
                single = rng.random() < _SINGLE_SENTENCES
                most = 1 if single else round(limit * rng.uniform(0.7, 1.3))
            runs = passages(self._lengths[first:end], min(most, self.width - 1))
            found += [(first + run.start, first + run.stop) for run in runs]
        return found

    def packed(self, found: Iterable[Passage]) -> Iterator[Row]:
        """First-fit bin packing. A passage that fits no row is left out."""
        rows: list[Row] = []
        rooms: list[int] = []
        for passage in found:
            size = 1 + self._starts[passage[1]] - self._starts[passage[0]]
            at = next((at for at, room in enumerate(rooms) if room >= size), len(rows))
            if at < len(rows):
                rows[at].append(passage)
                rooms[at] -= size
            elif size <= self.width:
                rows.append([passage])
                rooms.append(self.width - size)
            if len(rows) > _OPEN_ROWS:
                fullest = rooms.index(min(rooms))
                del rooms[fullest]
                yield rows.pop(fullest)
        yield from rows

    def stream(self, source: str, limit: int, seed: int) -> Iterator[Row]:
        """Endless passes over the source, cut differently each time."""
        rng = random.Random(seed)
        while found := self.cut(source, limit, rng):
            rng.shuffle(found)
            yield from self.packed(found)


class PackedBatch:
    """Packed rows as arrays, with a *slot* for each subword. A token has its first subword's."""

    def __init__(self, packer: Packer, rows: Sequence[Row]) -> None:
        self.shape = len(rows), packer.width
        first, stop = np.array(list(chain(*rows))).T
        sizes = packer.starts[stop] - packer.starts[first]
        in_row = np.arange(len(rows)).repeat(list(map(len, rows)))
        before = (sizes + 1).cumsum() - sizes - 1
        openings = in_row * packer.width + before - before[in_row.searchsorted(in_row)]
        slots, pieces = (
            concat_ranges(openings + 1, sizes),
            concat_ranges(packer.starts[first], sizes),
        )

        size = len(rows) * packer.width
        self.ids = np.full(size, packer.tokenizer.opening)
        self.shapes, self.positions, self.numbers = np.zeros((3, size), int)
        self.passages, self.words, self.sentences = np.full((3, size), UNKNOWN)
        """Each slot's passage and token, and at a token's own slot, its sentence."""
        self.ids[slots], self.shapes[slots] = packer.ids[pieces], packer.shapes[pieces]
        self.positions[slots] = concat_ranges(np.ones_like(sizes), sizes)
        self.passages[concat_ranges(openings, sizes + 1)] = np.arange(len(sizes)).repeat(sizes + 1)
        starts = np.diff(packer.tokens[pieces], prepend=UNKNOWN) != 0
        inside = packer.tokens[pieces] != UNKNOWN
        self.words[slots[inside]] = (starts & inside).cumsum()[inside]
        self.slots = slots[starts & inside]
        """Of the batch's tokens, in order."""
        self.tokens = packer.tokens[pieces[starts & inside]]
        """Their numbers in the dataset."""

        bounds = packer.dataset.sentences
        lengths = np.diff(bounds[concat_ranges(first, stop - first)[:, None] + [0, 1]])[:, 0]
        self.sentences[self.slots] = np.arange(len(lengths)).repeat(lengths)
        self.numbers[self.slots] = concat_ranges(np.ones_like(lengths), lengths)
        self._ranges = bounds[first], bounds[stop]

    def among(self, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which of the dataset's sorted tokens `starts` are here, and their places among ours."""
        first, stop = self._ranges
        low, high = starts.searchsorted(first), starts.searchsorted(stop)
        found, shifts = concat_ranges(low, high - low), (stop - first).cumsum() - stop
        return found, starts[found] + shifts.repeat(high - low)
