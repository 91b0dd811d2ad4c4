"""Tells a project from a text by its name, without loading the code that opens one."""

from pathlib import Path

SUFFIX = ".wbp"


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX
