"""How much a file may hold. Each limit is far above a real text's, and is checked early."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from workbench.model.errors import WorkbenchError

LARGEST_FILE = 200 * 2**20
"""In bytes: as it lies on the disk, and also unpacked."""
DEEPEST_NESTING = 256
"""That of libxml2, which enforces it for XML and HTML."""
DEEPEST_PACKING = 3
"""Archives inside archives."""
MOST_PACKED_FILES = 50_000
LONGEST_WORD = 100_000
"""Characters with no space among them."""
LONGEST_GIVEN_SENTENCE = 2_000
"""Tokens in a sentence of a corpus, which we may not cut."""

_TOO_LONG = re.compile(rf"(?<!\S)\S{{{LONGEST_WORD + 1}}}")


def check_size(size: int, name: str, state: str = "") -> None:
    if size > LARGEST_FILE:
        raise WorkbenchError(f"{name} is over {LARGEST_FILE >> 20} MB{state}. Split it first.")


@dataclass(slots=True)
class UnpackingBudget:
    """What has come out of one file's archives, nested ones included."""

    name: str
    _size: int = 0
    _depth: int = 0

    def spend(self, size: int) -> None:
        self._size += size
        check_size(self._size, self.name, " when unpacked")

    @contextmanager
    def archive(self) -> Iterator[None]:
        if self._depth == DEEPEST_PACKING:
            raise WorkbenchError(f"{self.name} is packed over {self._depth} times. Unpack it.")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


def check_words(text: str, name: str) -> None:
    if found := _TOO_LONG.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise WorkbenchError(
            f"{name}, line {line} has over {LONGEST_WORD:,} characters with no space. Remove them."
        )


def too_deep(name: str, levels: int = DEEPEST_NESTING) -> WorkbenchError:
    return WorkbenchError(f"{name} is nested over {levels} levels deep. Save it as plain text.")
