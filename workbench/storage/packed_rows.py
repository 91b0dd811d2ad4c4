"""A long table on its way from another process, which is unpacked only as it is read."""

import pickle
import zlib
from collections.abc import Iterator, Sequence
from typing import overload

from workbench.storage.database import Row

ROWS_A_STEP = 2_000
"""As many as are unpacked and written in a few milliseconds."""


class PackedRows(Sequence[Row]):
    """Rows in compressed chunks. Unpickling a large text's all at once would stall a window."""

    def __init__(self, rows: Sequence[Row]) -> None:
        chunks = (rows[at : at + ROWS_A_STEP] for at in range(0, len(rows), ROWS_A_STEP))
        self._chunks = [zlib.compress(pickle.dumps(chunk), 1) for chunk in chunks]
        self._length = len(rows)
        self._latest: tuple[int, list[Row]] = -1, []

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        return map(self._row, range(self._length))

    def _row(self, index: int) -> Row:
        number, at = divmod(index, ROWS_A_STEP)
        if self._latest[0] != number:
            self._latest = number, pickle.loads(zlib.decompress(self._chunks[number]))
        return self._latest[1][at]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        found = range(self._length)[index]
        return self._row(found) if isinstance(found, int) else list(map(self._row, found))
