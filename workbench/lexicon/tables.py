"""The index's tables, each saved as plain arrays and memory-mapped."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def save_numbers(folder: Path, name: str, numbers: Iterable[int]) -> None:
    np.save(folder / f"{name}.npy", np.fromiter(numbers, np.int32))


def load_numbers(folder: Path, name: str) -> NDArray[np.int32]:
    # A plain view, as indexing a `memmap` is several times slower.
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


def _save_starts(folder: Path, name: str, rows: Sequence[Sequence[int]]) -> None:
    save_numbers(folder, f"{name}.starts", accumulate(map(len, rows), initial=0))


def save_rows(folder: Path, name: str, rows: Sequence[Sequence[int]]) -> None:
    _save_starts(folder, name, rows)
    save_numbers(folder, name, chain.from_iterable(rows))


def save_strings(folder: Path, name: str, strings: Iterable[str]) -> None:
    encoded = [string.encode() for string in strings]
    _save_starts(folder, name, encoded)
    np.save(folder / f"{name}.npy", np.frombuffer(b"".join(encoded), np.uint8))


def _head(string: str) -> int:
    return int.from_bytes(string.encode(errors="surrogatepass")[:8].ljust(8, b"\0"))


def save_sorted_strings(folder: Path, name: str, strings: Iterable[str]) -> None:
    ordered = sorted(strings)
    save_strings(folder, name, ordered)
    np.save(folder / f"{name}.heads.npy", np.fromiter(map(_head, ordered), np.uint64))


class RaggedArray:
    """Lists of numbers, end to end: row `i` is `values[starts[i]:starts[i+1]]`."""

    def __init__(self, folder: Path, name: str) -> None:
        self.starts = load_numbers(folder, f"{name}.starts")
        self.values = load_numbers(folder, name)
        self._starts, self._values = self.starts.data, self.values.data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> tuple[int, ...]:
        return tuple(self._values[self._starts[row] : self._starts[row + 1]])


class StringArray:
    """A list of strings, end to end."""

    def __init__(self, folder: Path, name: str) -> None:
        self._starts = load_numbers(folder, f"{name}.starts").data
        self._bytes = load_numbers(folder, name).data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._bytes[self._starts[row] : self._starts[row + 1]], "utf-8")


class SortedStringArray(StringArray):
    """A sorted `StringArray`, with binary search on each string's first eight bytes."""

    def __init__(self, folder: Path, name: str) -> None:
        super().__init__(folder, name)
        self._heads = load_numbers(folder, f"{name}.heads").data

    def _place(self, string: str) -> int:
        head = _head(string)
        first = bisect_left(self._heads, head)
        return bisect_left(self, string, first, bisect_right(self._heads, head, first))

    def find(self, string: str) -> int | None:
        row = self._place(string)
        return row if row < len(self) and self[row] == string else None

    def starting(self, prefix: str) -> range:
        return range(self._place(prefix), self._place(prefix + "\U0010ffff"))
