"""Opens the corpora that models are trained on, which are often gzipped."""

import gzip
from pathlib import Path
from typing import TextIO


def open_corpus(path: Path) -> TextIO:
    """As text in UTF-8."""
    if path.suffix == ".gz":
        return gzip.open(path, "rt", encoding="utf-8")
    return path.open(encoding="utf-8")


def corpus_bytes(path: Path) -> bytes:
    """The whole file, unpacked."""
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
