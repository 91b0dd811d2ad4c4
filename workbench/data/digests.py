"""Hashes of values and of files' contents, which name whatever is cached."""

import hashlib
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from workbench.data.folders import cache_folder

_LARGE = 500_000
"""In bytes. A smaller file is read as quickly as a note of its hash would be."""
_SETTLED_NS = 2_000_000_000
"""FAT's clock ticks this slowly, so a younger file could change again under the same times."""
_TEXT = (".py", ".txt", ".toml", ".json", ".sql", ".sha256", ".svg", ".xml", ".desktop", ".tsv")


def digest(*values: object) -> bytes:
    """Of values whose `repr` says all about them."""
    return hashlib.blake2b(repr(values).encode(), digest_size=16).digest()


def file_digest(path: Path) -> bytes:
    """Its SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _text_digest(path: Path) -> bytes:
    """Git may give Windows other line ends."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest()


def remembered_digest(path: Path, as_text: bool = False) -> bytes:
    """Its hash, but a large file is read again only once it is touched, as in Git's index."""

    def hashed() -> bytes:
        return _text_digest(path) if as_text else file_digest(path)

    stat = path.stat()
    if stat.st_size < _LARGE:
        return hashed()
    note = cache_folder() / "digests" / digest(str(path.absolute()), as_text).hex()
    state = digest(stat.st_size, stat.st_ino, stat.st_mtime_ns, stat.st_ctime_ns)
    with suppress(OSError):
        noted = note.read_bytes()
        if noted[32:] == digest(state, noted[:32]):
            return noted[:32]
    settled = time.time_ns() - stat.st_ctime_ns > _SETTLED_NS
    found = hashed()
    if settled and abs(time.time_ns() - stat.st_mtime_ns) > _SETTLED_NS:
        with suppress(OSError):  # The cache may be read-only.
            note.parent.mkdir(parents=True, exist_ok=True)
            note.write_bytes(found + digest(state, found))
    return found


def first_mismatch(folder: Path, hashes: Mapping[str, str]) -> str | None:
    """The first of the named files that is missing, or has another SHA-256."""
    for name, expected in hashes.items():
        if not (folder / name).is_file() or remembered_digest(folder / name).hex() != expected:
            return name
    return None


def files_under(folder: Path, without: Iterable[str] = ()) -> Iterator[Path]:
    """Leaves out hidden files, Python's byte code, and the folders named."""
    skipped = {"__pycache__", *without}
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if name[0] != "." and name not in skipped]
        yield from (Path(parent, name) for name in names if name[0] != ".")


def content_digest(files: Iterable[Path]) -> bytes:
    """Of the files' own names and contents: the same wherever, and whenever, they are copied."""
    found = (file for file in files if file.is_file())
    return digest(sorted((f.name, remembered_digest(f, f.suffix in _TEXT)) for f in found))


def code_digest(module_file: str, *siblings: str) -> bytes:
    """Of a module's source, given its `__file__`, and of the modules named from its folder."""
    own = Path(module_file).with_suffix(".py")
    files = [own, *(own.parent / f"{name}.py" for name in siblings)]
    assert all(file.is_file() for file in files), files
    return content_digest(files)
