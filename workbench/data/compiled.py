"""Folders of compiled data in the cache, which exist whole or not at all."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from workbench.data.folders import cache_folder


def compiled(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `build` first fills if it is missing.

    Put a version or a hash of the inputs in the name. Processes that ask together build once, and
    a build that fails or is killed is started afresh next time.
    """
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            partial = Path(f"{folder}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            build(partial)
            partial.rename(folder)
    return folder
