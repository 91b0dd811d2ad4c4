"""WordNet 3.0, read from a memory-mapped index.

Lemmas are in WordNet's spelling (lower case, `_` between words), and parts of speech are the tags
NOUN, VERB, ADJ and ADV. A sense's *ordinal* is the rank of its key among all the sorted keys.
Synsets are numbered from 0: nouns, verbs, adjectives, then adverbs. Both numberings are the same
with any copy of WordNet 3.0, but only sense keys belong in a user's files.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workbench.data.compiled import compiled, versioned
from workbench.data.digests import code_digest
from workbench.data.folders import cache_folder
from workbench.data.resources import pointed_folder
from workbench.data.sources import WORDNET, wordnet_folder
from workbench.lexicon.compile import compile_index
from workbench.lexicon.multiwords import MultiwordTrie
from workbench.lexicon.names import LEXICOGRAPHER_FILES, POS_OF_KEY_DIGIT, RELATIONS, spelling
from workbench.lexicon.tables import RaggedArray, SortedStringArray, StringArray, load_numbers
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import WORDNET_30
from workbench.model.progress import Progress, silent
from workbench.model.tags import WORDNET_POS, canonical_key
from workbench.model.text import REMEMBERED_WORDS

_RELATION_NAMES = tuple(RELATIONS.values())

_ENDINGS = {
    "NOUN": "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
    "VERB": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "ADJ": "er> est> er>e est>e",
}
"""The detachment rules of morphy(7)."""
_RULES = {pos: [rule.split(">") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


@dataclass(frozen=True, slots=True)
class Sense:
    """A WordNet sense: one lemma in one synset."""

    ordinal: int
    key: str
    lemma: str
    pos: str
    number: int
    """Its place among the lemma's senses of this part of speech, from 1."""
    count: int
    """How often WordNet's makers found it in their tagged texts."""
    synset: int
    frames: tuple[int, ...]
    """A verb's frames, as keys of `names.FRAMES`."""


@dataclass(frozen=True, slots=True)
class Synset:
    """A WordNet synset: a set of synonyms, with their gloss."""

    number: int
    pos: str
    words: tuple[str, ...]
    """With their capitals, and `_` between words."""
    senses: tuple[int, ...]
    """The ordinal of each word's sense."""
    gloss: str
    """As WordNet has it: the definition, the examples and their authors."""
    definition: str
    examples: tuple[str, ...]
    lexicographer_file: str


def split_key(key: str) -> tuple[str, str]:
    """The lemma and part of speech that a well-formed sense key names."""
    lemma, _, rest = key.partition("%")
    return lemma, POS_OF_KEY_DIGIT[rest[0]]


class Pointers:
    """Every relation between synsets, or every relation between senses."""

    def __init__(self, folder: Path, name: str) -> None:
        self._targets = RaggedArray(folder, f"{name}-targets")
        self._relations = load_numbers(folder, f"{name}-relations")

    def of(self, source: int) -> dict[str, list[int]]:
        """What `source` points to, by the names in `names.RELATIONS` and in their order."""
        related: dict[str, list[int]] = {}
        for at, target in enumerate(self._targets[source], self._targets.starts[source]):
            related.setdefault(_RELATION_NAMES[self._relations[at]], []).append(target)
        return related

    def pairs(self, *relations: str) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The sources, in rising order, and the targets of all pointers of these relations."""
        wanted = np.isin(self._relations, [_RELATION_NAMES.index(name) for name in relations])
        rows = np.arange(len(self._targets), dtype=np.int32)
        return rows.repeat(np.diff(self._targets.starts))[wanted], self._targets.values[wanted]


class WordNet:
    """WordNet 3.0's senses, synsets and pointers, over a memory-mapped index."""

    def __init__(self, folder: Path, name: str = WORDNET_30) -> None:
        self.folder, self.name = folder, name
        self.version = folder.name
        """Of the index, for naming what is compiled from it."""
        self.sense_keys = SortedStringArray(folder, "keys")
        """By ordinal, as are the next three."""
        self.sense_numbers = load_numbers(folder, "numbers")
        self.sense_counts = load_numbers(folder, "counts")
        self.sense_synsets = load_numbers(folder, "synsets")
        self.synset_senses = RaggedArray(folder, "members")
        self.synset_relations = Pointers(folder, "synset")
        self.sense_relations = Pointers(folder, "sense")
        self.multiwords = MultiwordTrie(folder)
        self._entries = SortedStringArray(folder, "entries")
        self.entry_senses = RaggedArray(folder, "entry-senses")
        self._words = StringArray(folder, "words")
        self._glosses = StringArray(folder, "glosses")
        self._frames = RaggedArray(folder, "frames")
        self._exceptions = SortedStringArray(folder, "exceptions")
        self.ordinals = lru_cache(REMEMBERED_WORDS)(self._ordinals)
        self.keys = lru_cache(REMEMBERED_WORDS)(self._keys)
        self.base_forms = lru_cache(REMEMBERED_WORDS)(self._base_forms)

    def _ordinals(self, lemma: str, pos: str) -> tuple[int, ...]:
        """An entry's senses in WordNet's order, or none if there is no such entry."""
        entry = self._entries.find(f"{lemma} {pos}")
        return () if entry is None else self.entry_senses[entry]

    def _keys(self, lemma: str, pos: str) -> tuple[str, ...]:
        return tuple(self.sense_keys[ordinal] for ordinal in self.ordinals(lemma, pos))

    def _base_forms(self, form: str, pos: str) -> tuple[str, ...]:
        """The lemmas that a lower-case form could have, itself first: WordNet's morphy."""
        bases = self.exceptions(form, pos) or [
            form.removesuffix(old) + new for old, new in _RULES.get(pos, ()) if form.endswith(old)
        ]
        return tuple(base for base in dict.fromkeys([form, *bases]) if self.has(base, pos))

    def has(self, lemma: str, pos: str) -> bool:
        return bool(self.ordinals(lemma, pos))

    @cached_property
    def identity(self) -> str:
        """Its name and a hash of its keys, by which weights say whose senses their rows are."""
        keys = load_numbers(self.folder, "keys")
        return f"{self.name} {hashlib.sha256(keys.data).hexdigest()[:16]}"

    @cached_property
    def wordnet30_ordinals(self) -> NDArray[np.int32]:
        """By ordinal, the same sense's in WordNet 3.0, or -1 if that lacks it."""
        return np.arange(len(self.sense_keys), dtype=np.int32)

    def wordnet30_key(self, ordinal: int) -> str:
        """The same sense's key in WordNet 3.0, or "" if that lacks it."""
        return self.sense_keys[ordinal]

    def frequency(self, lemma: str, pos: str) -> int:
        """The sum of an entry's tag counts."""
        return sum(self.sense_counts.data[ordinal] for ordinal in self.ordinals(lemma, pos))

    def written(self, ordinal: int) -> str:
        """A sense's lemma with its capitals. Where it is written both ways, the first."""
        synset = self.sense_synsets[ordinal]
        return self._words[synset].split()[self.synset_senses[synset].index(ordinal)]

    def is_instance(self, ordinal: int) -> bool:
        """Whether a sense names one person, place or thing, and not a kind."""
        return "instance hypernym" in self.synset_relations.of(self.sense_synsets[ordinal])

    def exceptions(self, form: str, pos: str) -> list[str]:
        """The bases listed for an irregular form, whether or not they are entries."""
        rows = self._exceptions.starting(f"{form} {pos} ")
        return [base for row in rows for base in self._exceptions[row].split()[2:]]

    def entries(self, prefix: str = "") -> Iterator[tuple[str, str]]:
        """The lemma and part of speech of each entry that starts with `prefix`, sorted."""
        for row in self._entries.starting(prefix):
            lemma, pos = self._entries[row].split()
            yield lemma, pos

    def ordinal(self, key: str) -> int | None:
        return self.sense_keys.find(key)

    def sense(self, ordinal: int) -> Sense:
        key = self.sense_keys[ordinal]
        return Sense(
            ordinal,
            key,
            *split_key(key),
            int(self.sense_numbers[ordinal]),
            int(self.sense_counts[ordinal]),
            int(self.sense_synsets[ordinal]),
            self._frames[ordinal],
        )

    def senses(self, lemma: str, pos: str) -> list[Sense]:
        return [self.sense(ordinal) for ordinal in self.ordinals(lemma, pos)]

    def look_up(self, typed: str) -> list[Sense]:
        """The senses of whatever a person types: a key, or any form of any part of speech."""
        form = spelling(typed)
        if (ordinal := self.ordinal(canonical_key(form))) is not None:
            return [self.sense(ordinal)]
        first, joint, rest = form.partition("_")
        found = []
        for pos in WORDNET_POS:
            # A multiword may inflect its first word: `gave up`, `attorneys general`.
            lemmas = [base + joint + rest for base in self.base_forms(first, pos)]
            for lemma in dict.fromkeys([*self.base_forms(form, pos), *lemmas]):
                found += self.senses(lemma, pos)
        return found

    def synset(self, number: int) -> Synset:
        senses = self.synset_senses[number]
        key = self.sense_keys[senses[0]]
        gloss = self._glosses[number]
        # A quotation that no semicolon or colon sets off is part of the definition.
        definition = re.split(r'[;:] *(?=")', gloss, maxsplit=1)[0]
        return Synset(
            int(number),
            split_key(key)[1],
            tuple(self._words[number].split()),
            senses,
            gloss,
            definition.strip("; "),
            tuple(re.findall(r'"(.*?)"', gloss[len(definition) :])),
            LEXICOGRAPHER_FILES[int(key.split(":")[1])],
        )

    def hypernyms(self, synset: int) -> list[int]:
        """A synset's parents, whether it is a kind or an instance of them."""
        related = self.synset_relations.of(synset)
        return related.get("hypernym", []) + related.get("instance hypernym", [])


_opened: dict[tuple[Path, Path | None], WordNet] = {}
"""By cache and source. Writers ask for each tag, and checking the files takes a millisecond."""


def load_wordnet(progress: Progress = silent) -> WordNet:
    """Opens the index, having first fetched WordNet and compiled it if need be."""

    def build(folder: Path) -> None:
        source = wordnet_folder(progress)
        try:
            compile_index(source, folder, progress)
        except (ValueError, LookupError) as error:
            raise WorkbenchError(
                f"{source} is not a whole copy of WordNet 3.0. "
                f"Remove it, or set {WORDNET.variable} to a folder that holds one."
            ) from error

    if (folders := (cache_folder(), pointed_folder(WORDNET.variable))) not in _opened:
        code = code_digest(
            str(Path(__file__).with_name("compile.py")), "multiwords", "names", "tables"
        )
        name = versioned("wordnet-3.0-index", WORDNET.digest(), code)
        _opened[folders] = WordNet(compiled(name, build))
    return _opened[folders]
