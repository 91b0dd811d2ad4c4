"""What a passage's first pass, for senses and trees, leaves on disk for its links."""

import pickle
import shutil
import tempfile
from contextlib import suppress
from typing import IO, TYPE_CHECKING, NamedTuple

from workbench.data.digests import digest
from workbench.data.folders import suggestions_folder
from workbench.execution.suggestion_cache import Packed
from workbench.model.inventory import InventorySpec
from workbench.model.text import Sentence

if TYPE_CHECKING:
    from workbench.neural.output import EncoderOutput, HeadWeights

_MOST_BYTES = 2**30
"""About 200,000 tokens."""
_LEFT_FREE = 5 * 2**30
"""Bytes of the disk that it never takes."""


class FirstPass(NamedTuple):
    """A passage's encoder outputs, and its undecided sentences' analyses by their index."""

    encodings: "list[EncoderOutput]"
    analyses: dict[int, Packed]


class FirstPassCache:
    """One worker's, in a file with no name, which goes with the process however that ends.

    What it has no room for is computed again, to the same result.
    """

    def __init__(self) -> None:
        self._file: IO[bytes] | None = None
        self._offsets: dict[bytes, int] = {}
        self._end = 0

    def put(self, passage: tuple[Sentence, ...], inventory: InventorySpec, made: FirstPass) -> None:
        folder = suggestions_folder()  # The system's folder for such files may be in memory.
        with suppress(OSError):
            if self._end < _MOST_BYTES and shutil.disk_usage(folder).free > _LEFT_FREE:
                self._file = self._file or tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
                self._file.seek(self._end)
                pickle.dump(([each.outputs for each in made.encodings], made.analyses), self._file)
                self._file.flush()
                self._offsets[digest(passage, inventory)], self._end = self._end, self._file.tell()

    def pop(
        self, passage: tuple[Sentence, ...], inventory: InventorySpec, heads: "HeadWeights"
    ) -> FirstPass | None:
        from workbench.neural.output import EncoderOutput

        offset = self._offsets.pop(digest(passage, inventory), None)
        if self._file is None or offset is None:
            return None
        self._file.seek(offset)
        outputs, analyses = pickle.load(self._file)
        return FirstPass([EncoderOutput(each, heads) for each in outputs], analyses)
