"""The encoder's outputs, kept on disk from a passage's senses until its links are found."""

import pickle
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, TYPE_CHECKING

from workbench.data.digests import digest
from workbench.data.folders import suggestions_folder
from workbench.model.text import Sentence

if TYPE_CHECKING:
    from workbench.neural.output import EncoderOutput, HeadWeights

_MOST_BYTES = 2**30
"""About 200,000 tokens."""
_LEFT_FREE = 5 * 2**30
"""Bytes of the disk that it never takes."""


def _key(passage: Sequence[Sentence]) -> bytes:
    return digest([sentence.forms for sentence in passage])


class EncoderCache:
    """One worker's, in a file with no name, which goes with the process however that ends.

    What it has no room for is encoded again, to the same result.
    """

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._offsets: dict[bytes, int] = {}
        self._end = 0

    def put(self, passage: Sequence[Sentence], encodings: "Sequence[EncoderOutput]") -> None:
        folder = suggestions_folder()  # The system's folder for such files may be in memory.
        with suppress(OSError):
            if self._end < _MOST_BYTES and shutil.disk_usage(folder).free > _LEFT_FREE:
                self._file = self._file or tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
                self._file.seek(self._end)
                pickle.dump([encoded.outputs for encoded in encodings], self._file)
                self._file.flush()
                self._offsets[_key(passage)], self._end = self._end, self._file.tell()

    def pop(
        self, passage: Sequence[Sentence], heads: "HeadWeights"
    ) -> "list[EncoderOutput] | None":
        from workbench.neural.output import EncoderOutput

        if self._file is None or (offset := self._offsets.pop(_key(passage), None)) is None:
            return None
        self._file.seek(offset)
        return [EncoderOutput(outputs, heads) for outputs in pickle.load(self._file)]
