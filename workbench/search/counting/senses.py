"""Senses as things to count: which are the same, and what a reader calls them."""

from dataclasses import dataclass

import numpy as np

from workbench.editing.project import Project
from workbench.lexicon.inventory import load_inventory
from workbench.model.descriptions import VERDICTS
from workbench.model.tags import POS_OF_LETTER
from workbench.search.index.corpus import Corpus, recode
from workbench.search.index.tables import Numbers


def _identity(stored: str, name: str) -> str:
    """Tables may share an id among words, and each word's name is its own."""
    label = stored.partition("\t")[0]
    return f"{label}\t{label if label in VERDICTS else name}"


def offered_identity(corpus: Corpus, key: str, entry: str) -> str:
    """What `sense_codes` would give for a word of this entry, were it tagged with the key."""
    stored = f"{key}\t{entry}\t{key}"
    return _identity(stored, corpus.attributes["sense_name"].names.names_of(stored)[0])


def sense_codes(corpus: Corpus, positions: Numbers) -> tuple[Numbers, list[str]]:
    """A code for each position, and for each code its sense, as `SenseCategory.of` reads it."""
    stored, names = corpus.attributes.vocabularies["sense"].strings, corpus.attributes["sense_name"]
    codes, shown = corpus.tokens["sense"].take(positions), names.names.shown
    identities = [""] * len(shown)
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        identities[code] = _identity(stored[code], shown[code])
    return recode(codes, identities)


@dataclass(frozen=True, slots=True)
class SenseCategory:
    """A sense, a group, several senses at once, or a verdict such as `name`."""

    key: str
    """As exports have it."""
    name: str
    """Such as `bank#n#2`."""

    @classmethod
    def of(cls, identity: str) -> "SenseCategory":
        key, _, name = identity.partition("\t")
        return cls(key, VERDICTS.get(key) or name or "(no sense)")


class Glossary:
    """The definitions of a project's senses."""

    def __init__(self, project: Project) -> None:
        self._spec = project.inventory
        self._own = {key: sense.gloss for key, sense in project.own_senses.items()}

    def gloss(self, label: SenseCategory) -> str:
        """Of the first, where there are several. A group has none."""
        key, name = label.key.partition(";")[0], label.name.partition(";")[0]
        if not key or key in VERDICTS or key in self._own:
            return self._own.get(key, "")
        lemma, letter, _ = [*name.rsplit("#", 2), "", ""][:3]
        sense = load_inventory(self._spec).sense(key, lemma, POS_OF_LETTER.get(letter, ""))
        return sense.gloss if sense else ""
