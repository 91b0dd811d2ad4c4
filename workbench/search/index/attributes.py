"""The token attributes that queries and counts name, and the strings that each answers to."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

import numpy as np

from workbench.analysis.jobs import Settings
from workbench.lexicon.inventory import Inventory, load_inventory
from workbench.lexicon.names import LEXICOGRAPHER_FILES
from workbench.model.text import plain_form
from workbench.search.index.senses import SenseHierarchy, sense_names
from workbench.search.index.tables import Column, Mask
from workbench.search.index.values import NameList, Value
from workbench.search.index.vocabulary import StringStore

ATTRIBUTES = {
    "word": "the word as it is written",
    "lc": "the word in lower case",
    "lemma": "its lemma",
    "upos": "its universal part of speech",
    "xpos": "its Penn Treebank tag",
    "feats": "all its features, as CoNLL-U writes them",
    "deprel": "its relation to its head",
    "link": "the label of any of its links",
    "sense": "its sense, or that of its multiword",
    "sense_name": "that sense by its number, as bank#n#2",
    "supersense": "its sense's lexicographer file",
    "isa": "its sense, or any hypernym of that",
    "source": "who gave the sense: human, human-bulk or the tagger",
    "entry": "the dictionary entry that it is, or is part of",
    "entry_pos": "that entry's part of speech",
    "unit": "word, multiword or name",
}
"""Each feature, such as `Tense`, is an attribute too."""

OF_TARGETS = frozenset(
    {"sense", "sense_name", "supersense", "isa", "source", "entry", "entry_pos", "unit"}
)
"""Those that all the tokens of a multiword share."""

FEATURES = (
    "Abbr", "Animacy", "Aspect", "Case", "Clusivity", "Definite", "Degree", "Deixis", "Evident",
    "ExtPos", "Foreign", "Gender", "Mood", "NounClass", "NumForm", "NumType", "Number", "Person",
    "Polarity", "Polite", "Poss", "PronType", "Reflex", "Style", "Tense", "Typo", "VerbForm",
    "Voice",
)  # fmt: skip

_LEXICOGRAPHER_FILE = re.compile(r"%\d:(\d\d):")


def _itself(string: str) -> Sequence[str]:
    return (string,)


def _word(string: str) -> Sequence[str]:
    return (string,) if string.isascii() else (string, plain_form(string))


def _part(at: int, string: str) -> Sequence[str]:
    return (string.split("\t")[at] if string else "",)


def feature_of(name: str, feats: str) -> Sequence[str]:
    value = dict(pair.partition("=")[::2] for pair in feats.split("|")).get(name, "")
    return (value, *value.split(",")) if "," in value else (value,)


def supersenses_of(keys: str) -> Sequence[str]:
    numbers = map(int, _LEXICOGRAPHER_FILE.findall(keys))
    files = [LEXICOGRAPHER_FILES[n] for n in numbers if n < len(LEXICOGRAPHER_FILES)]
    return tuple(dict.fromkeys([";".join(dict.fromkeys(files)), *files]))


@dataclass(frozen=True, slots=True)
class Attribute:
    """A view of one column, in which each code has names. The first is the one that is shown."""

    column: str
    names: NameList


class Attributes:
    """The attributes over an index's vocabularies."""

    def __init__(self, vocabularies: Mapping[str, StringStore], settings: Settings) -> None:
        self.vocabularies, self.settings = vocabularies, settings
        self._made: dict[str, Attribute] = {}
        self._hierarchy: SenseHierarchy | None = None
        self._spellings: tuple[Column, Column] = np.zeros(0, object), np.zeros(0, np.int64)

    @cached_property
    def inventory(self) -> Inventory:
        return load_inventory(self.settings.inventory)

    def _definition(self, name: str) -> tuple[str, Callable[[str], Sequence[str]]]:
        match name:
            case "word":
                return name, _word
            case "lc":
                return "word", lambda string: _word(string.lower())
            case "sense" | "isa":
                return "sense", self._sense_names
            case "supersense":
                return "sense", lambda string: supersenses_of(string.rpartition("\t")[2])
            case "sense_name":
                return "sense", self._readable
            case "entry" | "entry_pos":
                return "entry", partial(_part, name == "entry_pos")
        return ("feats", partial(feature_of, name)) if name in FEATURES else (name, _itself)

    def __getitem__(self, name: str) -> Attribute:
        if name not in self._made:
            column, names = self._definition(name)
            self._made[name] = Attribute(column, NameList(self.vocabularies[column].strings, names))
        return self._made[name]

    def _each_sense(self, string: str) -> list[tuple[str, ...]]:
        _, lemma, pos, fine = string.split("\t")
        offered = self.inventory.keys(lemma, pos) if fine else ()
        numbers = {key: offered.index(key) + 1 if key in offered else 0 for key in fine.split(";")}
        return [sense_names(key, lemma, pos, number) for key, number in numbers.items() if key]

    def _sense_names(self, string: str) -> Sequence[str]:
        each = self._each_sense(string) if string else ()
        return tuple(dict.fromkeys([string.partition("\t")[0], *chain(*each)]))

    def _readable(self, string: str) -> Sequence[str]:
        """`bank#n#2`, where the label is a key. A group keeps its own name."""
        if (label := string.partition("\t")[0]) != string.rpartition("\t")[2] or not label:
            return (label,)
        return (";".join(names[:2][-1] for names in self._each_sense(string)),)

    @property
    def hierarchy(self) -> SenseHierarchy:
        if self._hierarchy is None:
            strings = self.vocabularies["sense"].strings
            self._hierarchy = SenseHierarchy(self.inventory.wordnet, strings)
        return self._hierarchy

    def matching(self, name: str, value: Value) -> Mask:
        """For each code of the attribute's column, whether it has the value."""
        found = self[name].names.matching(value)
        return np.logical_or(found, self.hierarchy.under(value)) if name == "isa" else found

    def spellings(self) -> tuple[Column, Column]:
        """Each word without a space after it and then with one, and the lengths of those."""
        known, lengths = self._spellings
        if words := self.vocabularies["word"].strings[len(known) // 2 :]:
            new = [word + space for word in words for space in ("", " ")]
            more = np.array(new, object), list(map(len, new))
            self._spellings = np.append(known, more[0]), np.append(lengths, more[1])
        return self._spellings

    def prepare(self) -> Iterator[None]:
        """Name the codes that are new, a few at a time, so that no query has to."""
        for name in ("word", "lemma", "entry", "sense", "sense_name", "supersense"):
            yield from self[name].names.extend()
        if len(self.vocabularies["sense"]) > 1:
            yield from self.hierarchy.extend()
