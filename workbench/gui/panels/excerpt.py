"""A run of sentences as the text view shows it, and where each of their tokens is in it.

This is the one place where offsets in code points meet Qt's, which count UTF-16 units.
"""

import re
from bisect import bisect_left, bisect_right

from workbench.model.text import DocumentEntry, Sentence

_SENTENCES = 400
_CHARACTERS = 40_000
"""An excerpt reaches at most half of each of these to either side of its middle."""
_PARAGRAPH = 2_000
"""Qt lays out a whole paragraph at every change, so a longer one is broken between sentences."""
_INDENT = "\u2003\u2003"
_BREAKING = re.compile(r"[\x00-\x1f\x85\u2028\u2029\ufdd0\ufdd1\ufeff]")


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Excerpt:
    """A run of sentences, with the mapping between its tokens and text positions."""

    def __init__(self, document: DocumentEntry, text: str, middle: int) -> None:
        spans = document.spans
        centre = spans[middle][0] if spans else 0
        first = bisect_left(spans, (centre - _CHARACTERS // 2,))
        last = bisect_left(spans, (centre + _CHARACTERS // 2,))
        self.document = document
        self.indexes = range(
            max(first, middle - _SENTENCES // 2), min(last, middle + _SENTENCES // 2)
        )
        self._starts: list[int] = []
        self._ends: list[int] = []
        parts: list[str] = []
        position = paragraph = 0
        for index in self.indexes:
            start, end = spans[index]
            gap = text[spans[index - 1][1] : start] if parts else ""
            if "\n" in gap or position - paragraph > _PARAGRAPH:
                gap, paragraph = "\n" + _INDENT * (gap.count("\n") > 1), position
            elif gap:
                gap = " "
            # One character for one, so that offsets within the sentence hold.
            parts += [gap, _BREAKING.sub(" ", text[start:end])]
            self._starts.append(position + len(gap))
            position = self._starts[-1] + units(parts[-1])
            self._ends.append(position)
        self.text = "".join(parts)

    def index_at(self, position: int) -> int:
        return self.indexes[max(bisect_right(self._starts, position) - 1, 0)]

    def span(self, index: int) -> tuple[int, int]:
        place = index - self.indexes.start
        return self._starts[place], self._ends[place]

    def token_spans(self, index: int, sentence: Sentence) -> list[tuple[int, int]]:
        start, end = self.span(index)
        text, offset = sentence.text, sentence.start
        if end - start == len(text):
            return [(start + t.start - offset, start + t.end - offset) for t in sentence.tokens]
        return [
            (start + units(text[: t.start - offset]), start + units(text[: t.end - offset]))
            for t in sentence.tokens
        ]
