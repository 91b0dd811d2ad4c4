"""The Princeton WordNet Gloss Corpus: definitions whose words have sense tags."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.xml_files import parse_xml
from workbench.lexicon.wordnet import split_key
from workbench.model.tags import canonical_key
from workbench.training.corpus_files import corpus_bytes
from workbench.training.semcor import SemcorTag, TaggedSentence, split_word

_NO_SENSE = "purposefully_ignored"


def read_gloss_corpus(path: Path) -> Iterator[TaggedSentence]:
    """The definitions in one of the `merged` files, such as verb.xml, that have a tagged word."""
    definitions = parse_xml(corpus_bytes(path), path.name).iter("def")
    return (sentence for sentence in map(_definition, definitions) if sentence.tags)


def _definition(element: etree._Element) -> TaggedSentence:
    forms: list[str] = []
    tags = []
    for word in element.iter("wf", "cf"):
        start = len(forms)
        forms += split_word(word.xpath("string()").strip())  # type: ignore[union-attr]
        # A multiword's tag is deeper, on a `glob`, and its words may stand apart.
        found = (tag.get("sk", _NO_SENSE) for tag in word.findall("id"))
        keys = tuple(canonical_key(key) for key in found if not key.startswith(_NO_SENSE))
        if keys and len(forms) > start:
            tags.append(SemcorTag(start, len(forms), split_key(keys[0])[0], keys))
    return TaggedSentence(tuple(forms), tuple(tags))
