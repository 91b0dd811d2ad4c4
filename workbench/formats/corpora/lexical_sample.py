"""Senseval's lexical samples, as the organisers or NLTK ship them. Each instance is a document."""

import html
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate, groupby
from pathlib import Path
from typing import TextIO

from lxml import etree

from workbench.analysis.segmentation import segment
from workbench.formats.corpora.keys import keys_in
from workbench.formats.corpora.tag_sets import penn_tag
from workbench.formats.corpora.tokenised import DocumentBuilder
from workbench.formats.sense_tags import SenseTag, named_inventory, sense_tags, tag_id
from workbench.formats.xml_files import element, opening, parse_xml
from workbench.model.corpus import AnalysedDocument, AnalysedSentence, Imported
from workbench.model.errors import WorkbenchError
from workbench.model.tags import POS_OF_LETTER, WORDNET_POS
from workbench.model.text import Instance

KEY_SUFFIX = ".key"

_POS = POS_OF_LETTER | {"j": "ADJ"}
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
    for node in context.iter("wf"):
        if form := "".join((node.text or "").split()):
            is_target = node.getparent().tag in _TARGET or "sat" in node.attrib
            words.append((form, node.get("pos", ""), is_target))
        if "\n" in (node.tail or ""):
            yield words
            words = []
    yield words


def _running(context: etree._Element) -> Iterator[list[_Word]]:
    """The organisers' form: running text, which often lacks the space after the target."""
    pieces = [(context.text or "", False)]
    for node in context:
        pieces.append((f" {''.join(node.itertext())} ", node.tag in _TARGET))
        pieces.append((node.tail or "", False))
    texts = [_BNC_MARKUP.sub(" ", text) for text, _ in pieces]
    starts = list(accumulate(map(len, texts), initial=0))
    spans = [range(*starts[at : at + 2]) for at, (_, target) in enumerate(pieces) if target]
    for sentence in segment("".join(texts), "lines"):
        yield [(t.text, "", any(t.start in span for span in spans)) for t in sentence.tokens]


def _document(node: etree._Element, lemma: str, pos: str, keys: tuple[str, ...]) -> Imported:
    id_ = _id(node)
    context = node.find("context")
    # A satellite is the particle of `call for`.
    lemma = "_".join([lemma, *("".join(s.itertext()).strip().lower() for s in context.iter("sat"))])
    document, placed = DocumentBuilder(id_), False
    for words in (_running if context.find(".//wf") is None else _tokenised)(context):
        tokens = tuple(number for number, word in enumerate(words, 1) if word[2] and not placed)
        placed |= bool(tokens)
        instance = Instance(id_, tokens, lemma, pos)
        document.add(
            [(form, " ") for form, _, _ in words],
            instances=(instance,) if tokens else (),
            tags=[document.sense_tag(instance, keys, node.attrib)] if tokens and keys else (),
            given=[("", tag) for _, tag, _ in words],
        )
    return document.finish()


def _id(instance: etree._Element) -> str:
    """With no spaces, as key files could not hold them."""
    return "_".join(instance.get("id", "").split())


def read(data: bytes, path: Path, name: str) -> Iterator[Imported]:
    """The answers are the file's own, or those of the `.key` file beside it."""
    root = parse_xml(re.sub(rb"&\w+;", _character, data), name)
    keys = keys_in(path.with_suffix(KEY_SUFFIX), items=None)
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


def _instance(id_: str, analysed: AnalysedSentence, tag: SenseTag) -> str:
    """In NLTK's form, with the sentence as the context."""
    whose = tag.whose | {"model": analysed.analysis.model}
    instance = element("instance", {"id": id_} | {k: v for k, v in whose.items() if v}, "\n")
    instance.extend(element("answer", {"instance": id_, "senseid": key}) for key in tag.keys)
    instance.append(context := element("context", {}, "\n"))
    numbers = tag.target.tokens
    words = zip(analysed.sentence.tokens, analysed.analysis.tags, strict=True)
    for number, (token, pos) in enumerate(words, 1):
        word = element("wf", {"pos": penn_tag(pos)}, "_".join(token.text.split()) or "_")
        if number == numbers[0]:
            context.append(element("head", {}, " "))
            context[-1].append(word)
        else:
            word.attrib.update({"sat": "yes"} if number in numbers else {})
            context.append(word)
        context[-1].tail = " "
    for child in instance:
        child.tail = "\n"
    return etree.tostring(instance).decode() + "\n"


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    """Every tagged word is an instance. They are grouped by word on the disk, as they are many."""
    inventory, documents = named_inventory(documents)
    with closing(sqlite3.connect("")) as spool:
        spool.execute("CREATE TABLE instance (item, xml)")
        for number, document in enumerate(documents):
            spool.executemany(
                "INSERT INTO instance VALUES (?, ?)",
                (
                    (
                        f"{tag.target.lemma}-{WORDNET_POS.get(tag.target.pos, 'n')}",
                        _instance(tag_id(number, analysed, tag), analysed, tag),
                    )
                    for analysed in document
                    for tag in sense_tags(analysed, confirmed_only)
                    if tag.keys
                ),
            )
        out.write(opening("corpus", {"lang": "en", "wordnet": inventory}))
        rows = spool.execute("SELECT item, xml FROM instance ORDER BY item, rowid")
        for item, instances in groupby(rows, lambda row: row[0]):
            out.write(opening("lexelt", {"item": item}))
            out.writelines(xml for _, xml in instances)
            out.write("</lexelt>\n")
        out.write("</corpus>\n")
