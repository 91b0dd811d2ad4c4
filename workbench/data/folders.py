"""Where the product's own files, its caches and the user's work are kept."""

import os
from pathlib import Path

import platformdirs

_NAME = "sense-workbench"
PACKAGE = Path(__file__).resolve().parent.parent

BUNDLED = PACKAGE / "bundled"
"""The self-contained folder's ready-made, read-only cache. Other installs have none."""


def resource(name: str) -> Path:
    """A file or folder of `resources/`: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / "resources"
    return (inside if inside.is_dir() else PACKAGE.parent / "resources") / name


def cache_folder() -> Path:
    """Holds only what can be fetched or compiled again."""
    return Path(os.environ.get("WORKBENCH_CACHE") or platformdirs.user_cache_dir(_NAME, False))


def user_folder() -> Path:
    """Holds settings, and work that has no project file of its own yet."""
    return Path(os.environ.get("WORKBENCH_HOME") or platformdirs.user_data_dir(_NAME, False))


def suggestions_folder() -> Path:
    """A cache too. It tells of the user's texts, so it follows them to a chosen WORKBENCH_HOME."""
    return Path(os.environ.get("WORKBENCH_HOME") or cache_folder()) / "suggestions"
