"""Atomic writes: a file is written whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.model.errors import WorkbenchError


def draft_of(path: Path, pid: int) -> Path:
    """What that process writes in place of `path`, and leaves behind if it is killed."""
    target = path.resolve()
    return target.with_name(f".{target.name}.{pid}.partial")


def _fsync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, fsync stops at the drive's own cache.
        import fcntl

        with suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def fsync_folder(folder: Path) -> None:
    """Make the names in a folder outlast a power cut. Windows and some shares have no such call."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only if the block ends well."""
    target, draft = path.resolve(), draft_of(path, os.getpid())
    try:
        if path.exists() and not path.is_file():
            raise WorkbenchError(f"{path} is a folder or a device. Name a file to write.")
        draft.write_bytes(b"")
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("r+b") as file:
                _fsync(file.fileno())
            draft.replace(target)
            fsync_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror or error
        way_out = "Choose another place"
        if os.name == "nt" and isinstance(error, PermissionError):  # An open file is locked there.
            way_out = "Close any program that has it open, or choose another place"
        raise WorkbenchError(f"Cannot write {path}: {cause}. {way_out}.") from error
