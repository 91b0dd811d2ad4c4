"""Cache eviction: deletes the compiled folders that an upgrade left behind.

Two releases may share a cache, so a folder goes only when another version of it is in use and it
has itself been idle for a month. It can always be compiled again.
"""

import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

_DAY = 24 * 60 * 60
_IDLE = 30 * _DAY
_VERSIONED = re.compile(r"(.+?)-(\d+|[0-9a-f]{8,})(-.+|\.partial)?")
_USED = "last-used"


def _kind(folder: Path) -> str | None:
    """`glosses` for `glosses-2`. Fetched data, such as `wordnet-3.0`, has none, and is kept."""
    match = _VERSIONED.fullmatch(folder.name)
    return match[1] if match else None


def _is_idle(folder: Path) -> bool:
    """Release 0.1 notes no use, but most disks record when a file was last read."""
    stats = [file.stat() for file in folder.rglob("*") if file.is_file()]
    times = [max(stat.st_atime, stat.st_mtime) for stat in stats]
    return max(times, default=folder.stat().st_mtime) < time.time() - _IDLE


def _delete_if_idle(folder: Path) -> None:
    name = folder.name.removesuffix(".partial")
    partial = folder.with_name(f"{name}.partial")
    if _is_idle(folder):
        from filelock import FileLock

        with FileLock(folder.with_name(f"{name}.lock"), blocking=False):
            # Moved first, so that it goes whole or not at all. Windows refuses if a file is open.
            shutil.rmtree(folder.rename(partial))


def _is_ours(folder: Path) -> bool:
    """The cache may be a folder that the user chose, with other things in it."""
    marks = folder / "manifest.txt", folder / _USED, folder.with_name(f"{folder.name}-done")
    return folder.suffix == ".partial" or any(mark.exists() for mark in marks)


def note_use(folder: Path) -> None:
    """Once a day, marks the folder as in use and deletes its idle versions."""
    used = folder / _USED
    with suppress(OSError):  # The cache may be read-only.
        if not _kind(folder) or (used.exists() and used.stat().st_mtime > time.time() - _DAY):
            return
        used.touch()
        for other in sorted(folder.parent.iterdir()):
            # In use or being built: a later day will do.
            with suppress(OSError):
                if other.is_dir() and _kind(other) == _kind(folder) and _is_ours(other):
                    _delete_if_idle(other)
