"""Arrays that are computed from a wordnet once, and memory-mapped from then on."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest
from workbench.lexicon.tables import load_numbers
from workbench.lexicon.wordnet import WordNet


def compiled_tables(
    kind: str, wordnet: WordNet, code: bytes, make: Callable[[], Sequence[np.ndarray]]
) -> list[np.ndarray]:
    """The arrays that `make` gives. `code` is the digest of the modules that it runs."""

    def build(folder: Path) -> None:
        for number, table in enumerate(make()):
            np.save(folder / f"{number}.npy", table)

    folder = compiled(versioned(kind, wordnet.version, code, code_digest(__file__)), build)
    return [load_numbers(folder, str(number)) for number, _ in enumerate(folder.glob("*.npy"))]
