"""Telling whether the code, the rule tables and the model are those that made a result."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import choose
from workbench.data.folders import resource

Stamps = tuple[tuple[Path, int, int], ...]
"""Files with their sizes and times of change."""

_PACKAGE = Path(__file__).parents[2]
_ANALYSING_LAYERS = ("analysis", "lexicon", "model", "neural", "parsing")


def digest(*values: object) -> bytes:
    """Of values whose `repr` says all about them."""
    return hashlib.blake2b(repr(values).encode(), digest_size=16).digest()


def file_digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def stamps(files: Iterable[Path]) -> Stamps:
    states = ((file, file.stat()) for file in files if file.is_file())
    return tuple((file, state.st_size, state.st_mtime_ns) for file, state in states)


def _files(folder: Path, pattern: str) -> list[Path]:
    """In one order on every system."""
    return sorted(folder.glob(pattern), key=Path.as_posix)


def _shipped(layers: Iterable[str]) -> list[Path]:
    code = [file for layer in layers for file in _files(_PACKAGE / layer, "**/*.py")]
    return code + _files(resource(""), "**/[!.]*")


def model_stamps(settings: Settings) -> Stamps:
    """Of the user's own folders that `settings` names, if any."""
    choice = choose(settings.model)
    folders = [Path(part.name) for part in (choice, choice.statistical) if part]
    return stamps(file for folder in folders for file in _files(folder.absolute(), "[!.]*"))


def analysis_stamp(settings: Settings) -> bytes:
    """Changes whenever an analysis might. It is quick, but holds on this machine only."""
    files = stamps(_shipped(_ANALYSING_LAYERS)) + model_stamps(settings)
    return digest(settings, [(file.name, size, time) for file, size, time in files])


@cache
def _contents(files: Stamps) -> bytes:
    def content(file: Path) -> bytes:
        if file.suffix in (".safetensors", ".npz"):
            return file_digest(file)
        return digest(file.read_bytes().splitlines())  # Git may give Windows other line ends.

    return digest([(file.name, content(file)) for file, _, _ in files])


@cache
def release_digest() -> bytes:
    """The same wherever this release is installed. It is read once, as the code itself is."""
    return _contents(stamps(_shipped((*_ANALYSING_LAYERS, "editing", "formats"))))


def model_digest(settings: Settings) -> bytes:
    """The same wherever the user's model is copied."""
    return _contents(model_stamps(settings))
