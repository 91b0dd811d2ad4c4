"""Subword tokenisation, with a word-shape feature for what lower-casing would lose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from workbench.model.text import REMEMBERED_WORDS

SHAPES = 15
"""One for the markers, and seven of words, each for a word's first piece and for its others."""
MAX_PIECES = 12
"""The rest of a longer token is not read."""
_MAX_CHARACTERS = 100
WINDOW = 192
"""The most pieces that the encoder reads at once."""
_MARGIN = 24
_TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_ATTACHED = re.compile(r"(?i)[.,;:!?)\]}%/-]+|n't|'(s|re|ve|ll|d|m)?")
"""What is written with no space before it, which matters to an encoder that reads bytes."""


@dataclass(frozen=True, slots=True)
class Subwords:
    """A passage as subword ids, with special tokens before it and after each sentence."""

    ids: np.ndarray
    shapes: np.ndarray
    starts: np.ndarray
    """Each token's first piece."""
    stops: np.ndarray
    positions: np.ndarray
    """Each piece's place in its passage, as several may be joined."""

    @staticmethod
    def joined(parts: Sequence["Subwords"]) -> "Subwords":
        offsets = [0, *accumulate(len(part.ids) for part in parts[:-1])]
        columns = [
            (part.ids, part.shapes, part.starts + offset, part.stops + offset, part.positions)
            for part, offset in zip(parts, offsets, strict=True)
        ]
        return Subwords(*map(np.concatenate, zip(*columns, strict=True)))

    def pooling(self) -> np.ndarray:
        """Tokens x pieces: the weights that average each token's pieces."""
        places = np.arange(len(self.ids))
        inside = (self.starts[:, None] <= places) & (places < self.stops[:, None])
        return inside / (self.stops - self.starts).astype(np.float32)[:, None]

    def windows(self) -> Iterator["Subwords"]:
        """Overlapping stretches of a length that the model knows. Each token is in one."""
        if len(self.ids) <= WINDOW or not len(self.starts):
            yield self._stretch(1, min(len(self.ids), WINDOW) - 1, slice(None))
            return
        done = 0
        while done < len(self.starts):
            here = self.starts[done]
            first = self.starts.searchsorted(here - _MARGIN)
            last = self.stops.searchsorted(self.starts[first] + WINDOW - 2, "right")
            end = self.stops[last - 1]
            kept = last if last == len(self.starts) else self.stops.searchsorted(end - _MARGIN)
            kept = max(kept, done + 1)
            yield self._stretch(self.starts[first], end, slice(done, kept))
            done = kept

    def _stretch(self, start: int, stop: int, tokens: slice) -> "Subwords":
        places = np.concatenate([[0], np.arange(start, stop), [-1]])
        starts, stops = self.starts[tokens] + 1 - start, self.stops[tokens] + 1 - start
        return Subwords(
            self.ids[places], self.shapes[places], starts, stops, np.arange(len(places))
        )


class SubwordTokenizer:
    """Splits tokens into the encoder's subwords, and keeps the alignment between the two."""

    def __init__(self, tokenizer_file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer_file))
        self._tokenizer.no_padding()
        self.opening, self.closing = self._tokenizer.encode("").ids
        markers = self._tokenizer.get_added_tokens_decoder().items()
        (self.unknown,) = (number for number, m in markers if m.content in ("[UNK]", "<unk>"))
        # "[SEP]" in a text is text.
        self._tokenizer.encode_special_tokens = True
        self.token = lru_cache(maxsize=REMEMBERED_WORDS)(self._token)

    def passage(self, sentences: Sequence[Sequence[str]]) -> Subwords:
        ids, shapes, starts, stops = [self.opening], [0], [], []
        for forms in sentences:
            for form in forms:
                token_ids, token_shapes = self.token(form[:_MAX_CHARACTERS])
                starts.append(len(ids))
                ids += token_ids
                shapes += token_shapes
                stops.append(len(ids))
            ids.append(self.closing)
            shapes.append(0)
        columns = ids, shapes, starts, stops, range(len(ids))
        return Subwords(*(np.array(values, np.int64) for values in columns))

    def ids(self, forms: Sequence[str]) -> list[int]:
        return [number for form in forms for number in self.token(form[:_MAX_CHARACTERS])[0]]

    def _token(self, form: str) -> tuple[list[int], list[int]]:
        ids: list[int] = []
        shapes: list[int] = []
        for word in _TREEBANK.get(form, form).encode(errors="replace").decode().split():
            written = word if _ATTACHED.fullmatch(word) else f" {word}"
            if pieces := self._tokenizer.encode(written, add_special_tokens=False).ids:
                first = 1 + 2 * _shape(word)
                ids += pieces
                shapes += [first] + [first + 1] * (len(pieces) - 1)
        return (ids[:MAX_PIECES], shapes[:MAX_PIECES]) if ids else ([self.unknown], [SHAPES - 2])


def _shape(word: str) -> int:
    if any(character.isdigit() for character in word):
        return 0
    if word.islower():
        return 1
    if word.isupper():
        return 2 if len(word) == 1 else 3
    if word[0].isupper():
        return 4
    return 5 if word != word.lower() else 6
