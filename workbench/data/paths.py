"""Paths as a script may give them."""

import os
from collections.abc import Iterable
from pathlib import Path

PathName = str | os.PathLike[str]
PathNames = PathName | Iterable[PathName]


def listed(given: PathNames) -> list[PathName]:
    """One name, or several, as a list.

    >>> listed("a.txt"), listed(("a.txt", "b.txt"))
    (['a.txt'], ['a.txt', 'b.txt'])
    """
    return [given] if isinstance(given, str | os.PathLike) else list(given)


def paths_of(given: PathNames) -> list[Path]:
    return list(map(Path, listed(given)))
