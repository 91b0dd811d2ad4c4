"""Reading SemCor. A `wf` of several words gives a token for each."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import cast, get_args

from lxml import etree

from workbench.formats.corpora.tokenised import Author, DocumentBuilder, author_of, glossed
from workbench.formats.files import decode
from workbench.formats.prose.html import parse_html
from workbench.formats.sense_tags import BULK
from workbench.lexicon.names import POS_OF_KEY_DIGIT
from workbench.model.corpus import Imported
from workbench.model.decisions import Decision, NoteDecision, SenseDecision, Verdict
from workbench.model.text import Fields

ELEMENT = "semcor"
"""The field of a token that starts an element: `wf` or `punc`, a space, and its text. The
attributes of that element, and of those around it, are fields such as `wf cmd` and `p pnum`."""

NAME_CLASSES = ("person", "group", "location")
"""The lemmas that names are tagged with."""
_ADJECTIVE_MARK = re.compile(r"\((a|p|ip)\)")
"""WordNet's own keys lack these."""


def pieces(text: str) -> list[str]:
    return text.split("_") if all(text.split("_")) else text.split()


def keys_of(attributes: Mapping[str, str]) -> tuple[str, ...]:
    """The sense keys of a `wf`. A few are of senses that WordNet 3.0 dropped."""
    lemma = attributes.get("lemma", "").lower()
    senses = _ADJECTIVE_MARK.sub("", attributes.get("lexsn", "")).split(";")
    return tuple(f"{lemma}%{sense}" for sense in senses if lemma and sense[:1] in POS_OF_KEY_DIGIT)


def sense_in(attributes: Mapping[str, str], tokens: tuple[int, ...]) -> SenseDecision | None:
    lemma, bulk = attributes.get("lemma", "").lower(), attributes.get("source") == BULK
    if (verdict := attributes.get("verdict")) in get_args(Verdict):
        pos = attributes.get("upos", "NOUN")
        return SenseDecision(tokens, lemma, pos, cast(Verdict, verdict), bulk=bulk)
    if not (keys := keys_of(attributes)):
        return None
    pos = POS_OF_KEY_DIGIT[keys[0][len(lemma) + 1]]
    return SenseDecision(tokens, lemma, pos, "senses", keys, bulk=bulk)


def _fields(*elements: etree._Element) -> Fields:
    return tuple((f"{e.tag} {name}", value) for e in elements for name, value in e.attrib.items())


def _tags(
    element: etree._Element, tokens: list[int], document: DocumentBuilder
) -> Iterator[tuple[Decision, Author]]:
    if decision := sense_in(element.attrib, tuple(sorted(tokens))):
        document.add_senses(glossed(decision, element.get("gloss", "")))
        yield decision, author_of(element.attrib)
    if note := element.get("note"):
        yield NoteDecision(tokens[0], note), True


def _read_sentence(sentence: etree._Element, document: DocumentBuilder) -> None:
    words: list[str] = []
    given: list[tuple[str, str]] = []
    kept: list[Fields] = []
    forms: list[tuple[etree._Element, list[int]]] = []
    for element in sentence.iter("wf", "punc"):
        text = (element.text or "").strip()
        if not (found := pieces(text)):
            continue
        if element.tag == "wf":
            forms.append((element, list(range(len(words) + 1, len(words) + len(found) + 1))))
        words += found
        kept += [((ELEMENT, f"{element.tag} {text}"), *_fields(element))] + [()] * (len(found) - 1)
        pos = element.get("upos") or element.get("pos", "")
        # The lemma is left out, as it is part of the answer. A verb goes on with particles.
        given += [("", "ADP" if at and pos[:1] == "V" else pos) for at in range(len(found))]
    for at, (element, tokens) in enumerate(forms):
        distance = re.fullmatch(r"-(\d{1,6})", element.get("dc", ""))
        if distance and 0 < int(distance[1]) <= at:
            forms[at - int(distance[1])][1].extend(tokens)
    document.add(
        [(word, " ") for word in words],
        tags=[tag for form in forms for tag in _tags(*form, document)],
        given=given,
        token_fields=kept,
        fields=_fields(sentence, *sentence.iterancestors("p")),
    )


def read(root: etree._Element, path: Path, name: str) -> Iterator[Imported]:
    for context in root.iter("context"):
        around = _fields(context, *context.iterancestors("contextfile"))
        document = DocumentBuilder(context.get("filename") or name, around)
        for sentence in context.iter("s"):
            _read_sentence(sentence, document)
        yield document.finish()


def is_unquoted(data: bytes) -> bool:
    """The original markup is SGML, with no quotation marks around its values."""
    return bool(re.search(rb"<context(file)? \w+=[^\"']", data[:400]))


def read_unquoted(data: bytes, path: Path, name: str) -> Iterator[Imported]:
    return read(parse_html(decode(data, name), name), path, name)
