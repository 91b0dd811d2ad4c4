"""Copies of the user's wordnets, sense tables and sense maps, kept in the cache by their content.

Workers and projects name a copy by its digest, so the user's own file may move or change.
"""

import gzip
import hashlib
from pathlib import Path

from workbench.data.files import written_whole
from workbench.data.folders import cache_folder
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import Source


def path_of(source: Source) -> Path:
    """Where its copy belongs, in gzip."""
    if not source.digest.isalnum():
        raise WorkbenchError(f"The name of {source.name} is damaged. Choose its file again.")
    return cache_folder() / "inventories" / f"{source.digest}.gz"


def restore(source: Source, packed: bytes) -> None:
    """Put a copy in the cache, as `packed_copy` gave it."""
    path_of(source).parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path_of(source)) as draft:
        draft.write_bytes(packed)


def _named(name: str, kind: str, content: bytes) -> Source:
    return Source(name, hashlib.sha256(content).hexdigest()[:32], kind)


def keep(name: str, kind: str, content: bytes) -> Source:
    if not path_of(source := _named(name, kind, content)).is_file():
        restore(source, gzip.compress(content, 1, mtime=0))
    return source


def keep_packed(name: str, kind: str, packed: bytes) -> Source:
    if not path_of(source := _named(name, kind, packed)).is_file():
        restore(source, packed)
    return source


def packed_copy(source: Source) -> bytes:
    try:
        return path_of(source).read_bytes()
    except FileNotFoundError:
        raise WorkbenchError(
            f"This machine has no copy of {source.name}. Run a command with that file here first."
        ) from None


def content_of(source: Source) -> bytes:
    return gzip.decompress(packed_copy(source))
