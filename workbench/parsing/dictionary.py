"""The compiled link dictionary: its arrays, and the entries that a written word may use."""

import json
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from workbench.data.compiled import compiled, versioned
from workbench.data.digests import content_digest, files_under
from workbench.data.folders import resource
from workbench.data.sources import LINK_DICTIONARY
from workbench.model.progress import Progress
from workbench.model.tags import UPOS
from workbench.model.text import REMEMBERED_WORDS
from workbench.parsing.grammar.compilation import (
    ABBREVIATION,
    COMMON_ENTITY,
    UNKNOWN_WORD,
    compile_dictionary,
)
from workbench.parsing.grammar.notation import split_entry
from workbench.parsing.grammar.tag_table import stand_ins
from workbench.parsing.kernels.arrays import Connectors, Grammar, Labels, TagRules

_NOT_WORDS = regex.compile(r"<[-A-Z]+>|(LEFT|RIGHT)-WALL|UNLIMITED-CONNECTORS|LENGTH-LIMIT-\d+")
_LONGEST_GUESS = 100
"""Some of the dictionary's patterns take quadratic time. A longer word is simply unknown."""


class DictionaryEntry(NamedTuple):
    """An entry of the link dictionary: its disjunct table, tag profile and marks."""

    number: int
    table: int
    profile: int
    marks: int


def load_dictionary(source: Path, progress: Progress) -> "Dictionary":
    here = Path(__file__).parent
    inputs = [
        *source.glob("4.0.*"),
        *source.glob("words/*"),
        *files_under(resource("parser")),
        *here.glob("grammar/*.py"),
        here / "kernels" / "arrays.py",
    ]
    # The user's own dictionary may include files of any name.
    name = versioned("parser-dictionary", content_digest(inputs), LINK_DICTIONARY.digest())
    return Dictionary(compiled(name, lambda target: compile_dictionary(source, target, progress)))


class Dictionary:
    """The compiled link dictionary, memory-mapped, with look-up of known and unknown words."""

    def __init__(self, folder: Path) -> None:
        def array(name: str) -> np.ndarray:
            return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))

        self.connectors = Connectors(*map(array, Connectors._fields))
        self.tables = Grammar(*map(array, Grammar._fields))
        self.tag_rules = TagRules(*map(array, TagRules._fields))
        self.rules = array("rules")
        self._words, self._entries = array("words"), array("entries")

        lists = json.loads((folder / "lists.json").read_text("utf-8"))
        self.labels: tuple[str, ...] = tuple(lists["labels"])
        self.label_numbers = {label: number for number, label in enumerate(self.labels)}
        self.spellings = Labels(*map(array, Labels._fields))
        self.connector_numbers = {name: number for number, name in enumerate(lists["connectors"])}
        self.capitalisers: str = lists["capitalisers"]
        self.idioms = frozenset(lists["idioms"])
        self.idiom_starts = {
            idiom[:at] for idiom in lists["idioms"] for at, c in enumerate(idiom) if c == "_"
        }
        self._subscripts, self._pattern_lines = lists["subscripts"], lists["patterns"]

        self.listed = lru_cache(REMEMBERED_WORDS)(self._listed)
        self.entries = lru_cache(REMEMBERED_WORDS)(self._entries_of)
        self.name = lru_cache(REMEMBERED_WORDS)(self._name)
        self.borrowed = lru_cache(REMEMBERED_WORDS)(self._borrowed)
        self.stand_ins = lru_cache(None)(self._stand_ins)
        self.profile_tags = lru_cache(None)(self._profile_tags)

    def _listed(self, word: str) -> tuple[DictionaryEntry, ...]:
        """The entries under exactly this spelling."""
        key = word.encode(errors="replace")
        if len(key) > self._words.itemsize or b"\0" in key:
            return ()
        first = last = int(self._words.searchsorted(np.array(key, self._words.dtype)))
        while last < len(self._words) and self._words[last] == key:
            last += 1
        if first == last:
            return ()
        rows = self._entries[first:last, :3].tolist()
        return tuple(DictionaryEntry(number, *row) for number, row in enumerate(rows, first))

    def known(self, word: str) -> tuple[DictionaryEntry, ...]:
        entries = self.listed(word)
        return () if entries and word[0] in "<LRU" and _NOT_WORDS.fullmatch(word) else entries

    def _entries_of(self, word: str, opens: bool) -> tuple[DictionaryEntry, ...]:
        """A word's own entries, or those guessed from its shape.

        Where it `opens` a sentence or a quotation its capital may mean nothing. It is then also
        read in lower case, and as a name only if the dictionary marks it as part of names.
        """
        own = self.known(word)
        lower = self.known(word[0].lower() + word[1:]) if opens and word[0].isupper() else ()
        if word.endswith(".") and word[-2:-1].isalnum():
            stem = self.entries(word[:-1], opens)
            if not (own or lower) and self.word_class(word) == UNKNOWN_WORD:
                return stem
            lower += tuple(entry for entry in stem if entry.marks & ABBREVIATION)
        if not own and (not lower or any(entry.marks & COMMON_ENTITY for entry in lower)):
            own = self.listed(self.word_class(word))
        return lower + own

    def word_class(self, word: str) -> str:
        """The first class in `4.0.regex` that the word fits."""
        ruled_out = ""
        for name, negated, pattern in self._patterns if len(word) <= _LONGEST_GUESS else ():
            if name != ruled_out and pattern.search(word):
                if not negated:
                    return name
                ruled_out = name
        return UNKNOWN_WORD

    @cached_property
    def _patterns(self) -> list[tuple[str, bool, regex.Pattern]]:
        return [(name, no, regex.compile(pattern)) for name, no, pattern in self._pattern_lines]

    def _name(self, entry: int) -> str:
        word, subscript = self._words[entry].decode(), self._subscripts[self._entries[entry, 3]]
        return f"{word}.{subscript}" if subscript else word

    def _profile_tags(self, profile: int) -> tuple[int, int]:
        """All the tags that a profile allows, as bits, and the one that it gives by default."""
        rules = self.tag_rules
        own = rules.profile_rules[rules.profile_start[profile] : rules.profile_start[profile + 1]]
        return int(np.bitwise_or.reduce(rules.mask[own])), int(rules.usual[own[-1]])

    def allowing(
        self, entries: tuple[DictionaryEntry, ...], tag: int
    ) -> tuple[DictionaryEntry, ...]:
        return tuple(entry for entry in entries if self.profile_tags(entry.profile)[0] >> tag & 1)

    def _borrowed(
        self, word: str, own: tuple[DictionaryEntry, ...], tag: int
    ) -> tuple[DictionaryEntry, ...]:
        """More entries, which allow only one tag, for a word whose `own` are no good for that tag.

        They are the word's in another case, or else those of a word of that class.
        """
        # A common noun's entries allow PROPN, but want a determiner: `flights from boston`.
        is_name = UPOS[tag] == "PROPN" and word.islower()
        allowed = () if is_name else self.allowing(own, tag)
        if allowed and (word.islower() or UPOS[tag] == "PROPN" or self.known(word)):
            return ()
        cases = (word.lower(), word.capitalize(), word.upper())[is_name:]
        found = next(filter(None, (self.allowing(self.known(case), tag) for case in cases)), ())
        if allowed:
            return tuple(entry._replace(profile=tag) for entry in found if entry not in own)
        return tuple(entry._replace(profile=tag) for entry in found) or self.stand_ins(tag)

    def _stand_ins(self, tag: int) -> tuple[DictionaryEntry, ...]:
        """The entries of a typical word of a class, which allow only that tag."""
        return tuple(
            entry._replace(profile=tag)
            for name in stand_ins().get(UPOS[tag], ())
            for entry in self.listed(split_entry(name)[0])
            if self.name(entry.number) == name
        )
