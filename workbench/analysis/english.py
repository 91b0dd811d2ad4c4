"""Reads the word lists in `resources/english/`."""

import tomllib
from functools import cache

from workbench.data.folders import resource


@cache
def word_lists(name: str) -> dict[str, dict[str, frozenset[str]]]:
    """A file's lists, by section and key."""
    sections = tomllib.loads(resource(f"english/{name}.toml").read_text("utf-8"))
    return {
        section: {key: frozenset(words.split()) for key, words in lists.items()}
        for section, lists in sections.items()
    }
