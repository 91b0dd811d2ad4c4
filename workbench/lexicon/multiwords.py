"""WordNet's entries of several words, as a trie that is read from the index a subtree at a time."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from workbench.lexicon.tables import SortedStringArray, save_sorted_strings
from workbench.model.text import REMEMBERED_WORDS


def words_of(lemma: str) -> list[str]:
    """An entry's words, however they are joined: `bull's-eye` has `bull`, `'s` and `eye`."""
    if lemma.isalpha():
        return [lemma]
    return re.sub(r"[_-]|(?<=\w)(?='s(?![a-z]))|(?<=s)(?='(?![a-z]))", " ", lemma).split()


@dataclass(slots=True)
class TrieNode:
    """The multiwords that start with certain words."""

    entries: list[tuple[str, str]] = field(default_factory=list)
    """The lemma and part of speech of those that end here."""
    following: dict[str, "TrieNode"] = field(default_factory=dict)


def save_multiwords(folder: Path, entries: Iterable[tuple[str, str]]) -> None:
    rows = ((*words_of(lemma), lemma, pos) for lemma, pos in entries)
    save_sorted_strings(folder, "multiwords", (" ".join(row) for row in rows if len(row) > 3))


class MultiwordTrie:
    """A trie of WordNet's multiword entries, loaded lazily by first word."""

    def __init__(self, folder: Path) -> None:
        self._rows = SortedStringArray(folder, "multiwords")
        self.starting = lru_cache(REMEMBERED_WORDS)(self._starting)

    def _starting(self, first: str) -> TrieNode | None:
        rows = self._rows.starting(first + " ")
        root = TrieNode()
        for row in rows:
            _, *words, lemma, pos = self._rows[row].split()
            node = root
            for word in words:
                node = node.following.setdefault(word, TrieNode())
            node.entries.append((lemma, pos))
        return root if rows else None
