"""Folders of compiled data in the cache, which exist whole or not at all."""

import os
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from workbench.data.folders import cache_folder

_MANIFEST = "manifest.txt"
_SAMPLE = 4096


def _stamp(file: Path) -> str:
    """Its size, and a checksum of its two ends. Reading all of it would slow every start."""
    with file.open("rb") as data:
        head, size = data.read(_SAMPLE), data.seek(0, os.SEEK_END)
        data.seek(max(size - _SAMPLE, 0))
        return f"{size}-{zlib.crc32(head + data.read())}"


def _is_whole(folder: Path) -> bool:
    try:
        *lines, last = (folder / _MANIFEST).read_text("utf-8").splitlines()
        entries = (line.split(" ", 1) for line in lines)
        return last == "end" and all(_stamp(folder / name) == stamp for stamp, name in entries)
    except (OSError, ValueError):
        return False


def compiled(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` first fills if it is missing or damaged.

    Put a version or a hash of the inputs in the name. Processes that ask together build once, and
    a build that fails or is killed is started afresh next time.
    """
    folder = cache_folder() / name
    if _is_whole(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not _is_whole(folder):
            partial = Path(f"{folder}.partial")
            for stale in (folder, partial):
                shutil.rmtree(stale, ignore_errors=True)
            partial.mkdir()
            build(partial)
            files = sorted(file for file in partial.rglob("*") if file.is_file())
            lines = [f"{_stamp(file)} {file.relative_to(partial).as_posix()}\n" for file in files]
            (partial / _MANIFEST).write_text("".join(lines) + "end\n", "utf-8")
            partial.rename(folder)
    return folder
