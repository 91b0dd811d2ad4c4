"""The cache of compiled data: folders that are built atomically, under a lock."""

import os
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from workbench.data.digests import digest
from workbench.data.eviction import note_use
from workbench.data.folders import BUNDLED, cache_folder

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


def bundled(name: str) -> Path | None:
    """The folder `name`, if it came ready-made with the program."""
    return BUNDLED / name if _is_whole(BUNDLED / name) else None


def versioned(kind: str, *inputs: object) -> str:
    """A name for `compiled`, from the digests of the data and the code that go into the folder."""
    return f"{kind}-{digest(*inputs).hex()[:16]}"


def compiled(
    name: str, build: Callable[[Path], object], is_right: Callable[[Path], bool] = lambda _: True
) -> Path:
    """The folder `name`, to read only. `build` first fills it if it is missing or damaged.

    Of a `versioned` name, other versions are deleted once nothing uses them. Processes that ask
    together build once, and a build that fails or is killed is started afresh next time.
    """
    if (folder := bundled(name)) and is_right(folder):
        return folder
    folder = cache_folder() / name
    if not (_is_whole(folder) and is_right(folder)):
        from filelock import FileLock  # Slow to import, and most starts build nothing.

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not (_is_whole(folder) and is_right(folder)):
                _build(folder, build)
    note_use(folder)
    return folder


def _build(folder: Path, build: Callable[[Path], object]) -> None:
    partial = Path(f"{folder}.partial")
    for stale in (folder, partial):
        shutil.rmtree(stale, ignore_errors=True)
    partial.mkdir()
    build(partial)
    files = sorted(file for file in partial.rglob("*") if file.is_file())
    lines = [f"{_stamp(file)} {file.relative_to(partial).as_posix()}\n" for file in files]
    (partial / _MANIFEST).write_text("".join(lines) + "end\n", "utf-8")
    partial.rename(folder)
