"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.model.errors import WorkbenchError


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only if the block ends well."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        if path.exists() and not path.is_file():
            raise WorkbenchError(f"{path} is a folder or a device. Name a file to write.")
        draft.write_bytes(b"")
        try:
            if target.exists():
                shutil.copymode(target, draft)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror or error
        raise WorkbenchError(f"Cannot write {path}: {cause}. Choose another place.") from error
