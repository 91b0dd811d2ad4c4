"""SemCor as the encoder learns from it: its words split as running text would be.

An import keeps SemCor's own tokens and every attribute instead, which takes twice as long.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from workbench.formats.corpora.semcor.reading import NAME_CLASSES, keys_of
from workbench.formats.files import xml_members
from workbench.formats.xml_files import parse_xml
from workbench.model.errors import WorkbenchError
from workbench.model.tags import canonical_key

HELD_OUT = frozenset(
    f"br-{name}" for name in ("a12", "e22", "f16", "g14", "h12", "j05", "j30", "k10", "l12", "n12")
)
"""Fully tagged documents that no model trains on: press, hobbies, lore, essays, government, two
of science and three of fiction."""

DEVELOPMENT = frozenset(f"br-{name}" for name in ("a12", "f16", "h12", "j30", "l12"))
"""The half of those on which settings are chosen. Figures are reported on the other."""

_CLITIC = re.compile(r"(?i)(?<=\w)(n't|'s|'re|'ve|'ll|'d|'m|(?<=^can)not)$")
_PREFIX = re.compile(r"(?i)(anti|co|de|e|ex|inter|mid|multi|non|post|pre|pro|re|semi|sub|un)-\w+")
_WORD = re.compile(r"\w+(?:[-'.]\w+)*|--|\S")
_PUNCTUATION = {"``": '"', "''": '"', "`": "'"}


@dataclass(frozen=True, slots=True)
class SemcorTag:
    """The senses of `forms[start:stop]`. A few keys are of senses that WordNet 3.0 dropped."""

    start: int
    stop: int
    lemma: str
    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TaggedSentence:
    """A SemCor sentence: its tokens, sense tags and named entities."""

    forms: tuple[str, ...]
    tags: tuple[SemcorTag, ...]
    names: tuple[range, ...] = ()
    """Where `forms` has names, which SemCor gives only a class such as person."""


@dataclass(frozen=True, slots=True)
class TaggedDocument:
    """One of SemCor's documents."""

    name: str
    complete: bool
    """False where only the verbs are tagged."""
    sentences: tuple[TaggedSentence, ...]


def read_semcor(path: Path, only: Container[str] | None = None) -> Iterator[TaggedDocument]:
    """The documents of `semcor.zip` in order of name, or `only` those named."""
    for member, data in xml_members(path, lambda name: only is None or name in only):
        root = parse_xml(data, member.name)
        if root.tag != "contextfile":
            raise WorkbenchError(f"{member.name} in {path} is not SemCor. Give NLTK's semcor.zip.")
        sentences = map(_sentence, root.iter("s"))
        complete = "brownv" not in member.parts
        yield TaggedDocument(member.stem, complete, tuple(s for s in sentences if s.forms))


def split_word(text: str) -> list[str]:
    """The Universal Dependencies tokens of one of SemCor's words, which may be a multiword."""
    forms: list[str] = []
    for word in _CLITIC.sub(r"_\1", text).split("_"):
        forms += [word] if _PREFIX.fullmatch(word) else re.split(r"(?<=\w)(-)(?=\w)", word)
    return [_PUNCTUATION.get(form, form) for form in forms if form]


def split_text(text: str) -> list[str]:
    """The same for a gloss or an example."""
    return [form for word in _WORD.findall(text) for form in split_word(word)]


def _sentence(element: etree._Element) -> TaggedSentence:
    forms: list[str] = []
    tags, names = [], []
    for word in element:
        start = len(forms)
        text = (word.text or "").strip()
        forms += ["--"] if (word.tag, text) == ("punc", "-") else split_word(text)
        lemma = word.get("lemma")
        if len(forms) == start:
            continue
        if word.get("pn") and lemma in (*NAME_CLASSES, None):
            names.append(range(start, len(forms)))
        elif lemma and (keys := tuple(map(canonical_key, keys_of(word.attrib)))):
            tags.append(SemcorTag(start, len(forms), lemma.lower(), keys))
    return TaggedSentence(tuple(forms), tuple(tags), tuple(names))
