"""The XML of Raganato, Camacho-Collados and Navigli's (2017) evaluation framework."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import TextIO

from lxml import etree

from workbench.formats.corpora.keys import keys_in
from workbench.formats.corpora.tag_sets import first_universal_tag
from workbench.formats.corpora.tokenised import DocumentBuilder
from workbench.formats.metadata import metadata_of
from workbench.formats.sense_tags import (
    SenseTag,
    by_token,
    instance_id,
    named_inventory,
    sense_tags,
    tag_id,
)
from workbench.formats.xml_files import element, opening
from workbench.model.corpus import AnalysedDocument, AnalysedSentence, Imported
from workbench.model.errors import WorkbenchError
from workbench.model.tags import WORDNET_POS
from workbench.model.text import Instance, Token

DATA_SUFFIX = ".data.xml"
KEY_SUFFIX = ".gold.key.txt"

_SYSTEM = "system"
"""The `keys` of a corpus whose answers include a model's, and so are in `system_key_file`."""
_KEPT = "raganato "
"""Opens the name of a token's field that holds one of its attributes."""
_NOT_METADATA = ("id", "name", "model")
_NOT_KEPT = ("id", "source", "annotator", "gloss")


def key_file(path: Path) -> Path:
    """Where the framework keeps the answers for a data file."""
    return path.with_name(path.name.removesuffix(DATA_SUFFIX).removesuffix(".xml") + KEY_SUFFIX)


def system_key_file(path: Path) -> Path:
    """Where the answers go if any may be a model's."""
    return path.with_name(key_file(path).name.removesuffix(KEY_SUFFIX) + ".key.txt")


def _instance(word: etree._Element, token: int, name: str) -> Instance:
    id_, lemma, pos = (word.get(field, "").strip() for field in ("id", "lemma", "pos"))
    if not id_ or not lemma or pos.upper() not in WORDNET_POS:
        raise WorkbenchError(
            f"{name}, line {word.sourceline}: an instance needs an id, a lemma, and a pos of "
            f"{', '.join(WORDNET_POS)}. Add what is missing."
        )
    return Instance(id_, (token,), lemma.lower().replace(" ", "_"), pos.upper())


def read(root: etree._Element, path: Path, name: str) -> Iterator[Imported]:
    keys = keys_in(system_key_file(path) if root.get("keys") == _SYSTEM else key_file(path))
    for text in root.iter("text"):
        metadata = metadata_of(pair for pair in text.items() if pair[0] not in _NOT_METADATA)
        document = DocumentBuilder(text.get("name") or text.get("id") or name, metadata=metadata)
        for sentence in text.iter("sentence"):
            words, instances, given, kept, tags = [], [], [], [], []
            for word in sentence.iter("wf", "instance"):
                if form := " ".join((word.text or word.get("lemma", "")).split()):
                    words.append((form, " "))
                    pos = word.get("pos", "").upper()
                    is_name = pos == "NOUN" and form[0].isupper() and len(words) > 1
                    given.append((word.get("lemma", ""), "PROPN" if is_name else pos))
                    kept.append(
                        tuple((_KEPT + k, v) for k, v in word.items() if k not in _NOT_KEPT)
                    )
                    if word.tag == "instance":
                        instances.append(instance := _instance(word, len(words), name))
                        if found := keys.get(instance.id):
                            tags.append(document.sense_tag(instance, found, word.attrib))
            document.add(words, sentence.get("id", ""), tuple(instances), tags, given, kept)
        yield document.finish()


def _words(
    analysed: AnalysedSentence, tags: Mapping[int, SenseTag]
) -> Iterator[tuple[Token, str, SenseTag | None, int]]:
    """Each element's first token, text, tag and number. A multiword's next words join its first."""
    sentence = analysed.sentence
    for _, run in groupby(range(1, len(sentence.tokens) + 1), lambda n: tags.get(n, n)):
        numbers = list(run)
        first, last = sentence.tokens[numbers[0] - 1], sentence.tokens[numbers[-1] - 1]
        text = sentence.text[first.start - sentence.start : last.end - sentence.start]
        tag = tags.get(numbers[0])
        opens = tag is not None and tag.target.tokens[0] == numbers[0]
        yield first, " ".join(text.split()), tag if opens else None, numbers[0]


def _sentence(
    document: int, analysed: AnalysedSentence, confirmed_only: bool, keys: TextIO
) -> etree._Element:
    analysis, given = analysed.analysis, analysed.sentence.instances or ()
    tags = by_token(tag for tag in sense_tags(analysed, confirmed_only) if tag.keys)
    unanswered = {instance.tokens[0]: instance.id for instance in given}
    place = instance_id(document, analysed.number - 1, 0).rpartition(".")[0]
    sentence = element("sentence", {"id": analysed.sentence.id or place}, "\n")
    for token, text, tag, number in _words(analysed, tags):
        found = {
            "lemma": analysis.lemmas[number - 1],
            "pos": first_universal_tag(analysis.tags[number - 1]),
        }
        found |= {name.removeprefix(_KEPT): v for name, v in token.fields if name.startswith(_KEPT)}
        if tag:
            id_ = tag_id(document, analysed, tag)
            found = {"id": id_, **found, "lemma": tag.target.lemma, "pos": tag.target.pos}
            found |= tag.whose
            print(id_, *tag.keys, file=keys)
        elif number in unanswered:
            found = {"id": unanswered[number], **found}
        sentence.append(element("instance" if "id" in found else "wf", found, text))
        sentence[-1].tail = "\n"
    return sentence


def write(
    documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool, keys: TextIO
) -> None:
    out.write('<?xml version="1.0" encoding="UTF-8" ?>\n')
    inventory, documents = named_inventory(documents)
    about = {"lang": "en", "source": "sense-workbench", "wordnet": inventory}
    out.write(opening("corpus", about if confirmed_only else about | {"keys": _SYSTEM}))
    for number, document in enumerate(documents):
        for place, analysed in enumerate(document):
            if not place:
                imported = analysed.sentence.instances is not None
                names = {
                    "id": analysed.document if imported else f"d{number:03}",
                    "name": analysed.document,
                }
                out.write(opening("text", names | {"model": analysed.analysis.model}))
            sentence = _sentence(number, analysed, confirmed_only, keys)
            out.write(etree.tostring(sentence, encoding="unicode") + "\n")
        out.write("</text>\n")
    out.write("</corpus>\n")
