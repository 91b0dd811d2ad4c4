"""Senseval's lexical samples, as the organisers or NLTK ship them. Each instance is a document."""

import html
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from lxml import etree

from workbench.analysis.segmentation import segment
from workbench.formats.senseval_keys import read_key_lines
from workbench.formats.tokenised import DocumentBuilder
from workbench.formats.xml_files import parse_xml
from workbench.model.corpus import Imported
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.tags import WORDNET_POS
from workbench.model.text import Instance

KEY_SUFFIX = ".key"

_POS = {letter: pos for pos, letter in WORDNET_POS.items()} | {"j": "ADJ"}
_BNC_ENTITIES = {"&bquo;": "“", "&equo;": "”"}
_BNC_MARKUP = re.compile(r"\[/?[a-z]+\d?(?: [^\]\n]*=[^\]\n]*)?\]")
_TARGET = ("head", "sat")

_Word = tuple[str, str, bool]
"""A token, its part of speech if the file gives one, and whether it is of the target."""


def is_lexical_sample(data: bytes) -> bool:
    return b"<lexelt" in data[:4096]


def _character(entity: re.Match[bytes]) -> bytes:
    """The entities are declared in a DTD that does not come with the data."""
    name = entity[0].decode()
    text = _BNC_ENTITIES.get(name) or html.unescape(name)
    return b"".join(b"&#%d;" % ord(c) for c in (" " if text == name else text))


def _tokenised(context: etree._Element) -> Iterator[list[_Word]]:
    """NLTK's form: a `wf` for each token, and a line for each sentence."""
    words: list[_Word] = []
    for element in context.iter("wf"):
        if form := "".join((element.text or "").split()):
            words.append((form, element.get("pos", ""), element.getparent().tag in _TARGET))
        if "\n" in (element.tail or ""):
            yield words
            words = []
    yield words


def _running(context: etree._Element) -> Iterator[list[_Word]]:
    """The organisers' form: running text, which often lacks the space after the target."""
    pieces = [(context.text or "", False)]
    for element in context:
        pieces.append((f" {''.join(element.itertext())} ", element.tag in _TARGET))
        pieces.append((element.tail or "", False))
    texts = [_BNC_MARKUP.sub(" ", text) for text, _ in pieces]
    starts = list(accumulate(map(len, texts), initial=0))
    spans = [range(*starts[at : at + 2]) for at, (_, target) in enumerate(pieces) if target]
    for sentence in segment("".join(texts), "lines"):
        yield [(t.text, "", any(t.start in span for span in spans)) for t in sentence.tokens]


def _document(element: etree._Element, lemma: str, pos: str, keys: tuple[str, ...]) -> Imported:
    id_ = _id(element)
    context = element.find("context")
    # A satellite is the particle of `call for`.
    lemma = "_".join([lemma, *("".join(s.itertext()).strip().lower() for s in context.iter("sat"))])
    document, placed = DocumentBuilder(id_), False
    for words in (_running if context.find(".//wf") is None else _tokenised)(context):
        tokens = tuple(number for number, word in enumerate(words, 1) if word[2] and not placed)
        placed |= bool(tokens)
        tags = [(SenseDecision(tokens, lemma, pos, "senses", keys), True)]
        document.add(
            [(form, " ") for form, _, _ in words],
            instances=(Instance(id_, tokens, lemma, pos),) if tokens else (),
            tags=tags if tokens and keys else (),
            given=[("", tag) for _, tag, _ in words],
        )
    return document.finish()


def _id(instance: etree._Element) -> str:
    """With no spaces, as key files could not hold them."""
    return "_".join(instance.get("id", "").split())


def read(data: bytes, path: Path, name: str) -> Iterator[Imported]:
    """The answers are the file's own, or those of the `.key` file beside it."""
    root = parse_xml(re.sub(rb"&\w+;", _character, data), name)
    answers = path.with_suffix(KEY_SUFFIX)
    lines = read_key_lines(answers.read_bytes(), answers.name) if answers.is_file() else []
    keys = {line.id: line.senses for line in lines}
    for item in root.iter("lexelt"):
        entry = re.fullmatch(r"(.+)[.-]([nvajr])", item.get("item", "").lower())
        for instance in item.iter("instance"):
            if not entry or not _id(instance) or instance.find("context//head") is None:
                raise WorkbenchError(
                    f"{name}, line {instance.sourceline}: an instance needs an id, a context with "
                    "a head, and an item such as bank.n. Add what is missing."
                )
            own = tuple(a.get("senseid") for a in instance.iter("answer") if a.get("senseid"))
            yield _document(instance, entry[1], _POS[entry[2]], own or keys.get(_id(instance), ()))
