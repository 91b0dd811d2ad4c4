"""Passages of lessons, packed into the arrays of one step with next to no padding."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.experiments.encoder.lessons import Choice, Text
from workbench.neural.passages import PASSAGE_TOKENS, passages
from workbench.neural.pieces import Pieces, Splitter

_MAX_PIECES = 320
# The matrix library compiles a kernel for each shape that it meets.
_ROUND = 32


@dataclass(frozen=True, slots=True)
class Passage:
    lessons: Text
    pieces: Pieces

    def __len__(self) -> int:
        return len(self.pieces.ids)


Group = list[Passage]
"""Passages of much the same length, which attention handles as one array."""


def cut(text: Text, splitter: Splitter, limit: int = PASSAGE_TOKENS) -> list[Passage]:
    runs = passages([len(lesson.forms) for lesson in text], limit)
    parts = (text[run.start : run.stop] for run in runs)
    made = (Passage(part, splitter.passage([lesson.forms for lesson in part])) for part in parts)
    return [passage for passage in made if len(passage) <= _MAX_PIECES]


def grouped(found: Sequence[Passage], pieces: int) -> list[Group]:
    groups: list[Group] = []
    for passage in sorted(found, key=len):
        if not groups or (len(groups[-1]) + 0.5) * len(passage) > pieces:
            groups.append([])
        groups[-1].append(passage)
    return groups


def stream(texts: Sequence[Text], splitter: Splitter, pieces: int, seed: int) -> Iterator[Group]:
    """Endless passes over the texts, cut differently each time, and at times into sentences."""
    chance = random.Random(seed)
    while True:
        found = []
        for text in texts:
            limit = 1 if chance.random() < 0.1 else round(PASSAGE_TOKENS * chance.uniform(0.7, 1.3))
            found += cut(text, splitter, limit)
        chance.shuffle(found)
        groups = grouped(found, pieces)
        chance.shuffle(groups)
        yield from groups


class Batch:
    """The pieces of all groups lie end to end, and so do their tokens. Labels index the tokens."""

    def __init__(self, groups: Sequence[Group]) -> None:
        self.lengths = [[len(passage) for passage in group] for group in groups]
        size = sum(len(lengths) * max(lengths) for lengths in self.lengths)
        size += -size % _ROUND
        self.ids, self.shapes, self.positions = np.zeros((3, size), np.int64)
        self.choices: list[tuple[int, Choice]] = []
        """Each with its sentence's first token."""
        self.labels: dict[str, list] = defaultdict(list)
        self.tokens = 0
        spans: list[np.ndarray] = []
        at = 0
        for group, lengths in zip(groups, self.lengths, strict=True):
            for passage in group:
                pieces, place = passage.pieces, slice(at, at + len(passage))
                self.ids[place], self.shapes[place] = pieces.ids, pieces.shapes
                self.positions[place] = np.arange(len(passage))
                number = np.full_like(pieces.starts, len(spans))
                spans.append(np.stack([pieces.starts + at, pieces.stops + at, number]))
                self.labels["passages"].append((place.start, place.stop))
                self._label(passage.lessons)
                at += max(lengths)
        self.starts, self.stops, self.passages = np.concatenate(spans, axis=1)

    def _label(self, lessons: Text) -> None:
        for lesson in lessons:
            first, labels = self.tokens, self.labels
            self.choices += [(first, choice) for choice in lesson.choices]
            labels["roles"] += enumerate(lesson.roles, first)
            labels["joins"] += [(first + a, first + b - 1, meant) for a, b, meant in lesson.joins]
            if lesson.heads:
                labels["trees"].append((first, len(lesson.forms)))
                labels["upos"] += lesson.upos
                labels["heads"] += lesson.heads
                labels["relations"] += lesson.relations
            self.tokens += len(lesson.forms)
