"""The XML of Raganato, Camacho-Collados and Navigli's (2017) evaluation framework."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.keys import read_keys
from workbench.formats.tokenised import DocumentBuilder
from workbench.model.corpus import Imported
from workbench.model.decisions import SenseDecision
from workbench.model.errors import WorkbenchError
from workbench.model.tags import WORDNET_POS
from workbench.model.text import Instance

DATA_SUFFIX = ".data.xml"
KEY_SUFFIX = ".gold.key.txt"


def key_file(path: Path) -> Path:
    """Where the framework keeps the answers for a data file."""
    return path.with_name(path.name.removesuffix(DATA_SUFFIX).removesuffix(".xml") + KEY_SUFFIX)


def _instance(element: etree._Element, token: int, name: str) -> Instance:
    id_, lemma, pos = (element.get(field, "").strip() for field in ("id", "lemma", "pos"))
    if not id_ or not lemma or pos.upper() not in WORDNET_POS:
        raise WorkbenchError(
            f"{name}, line {element.sourceline}: an instance needs an id, a lemma, and a pos of "
            f"{', '.join(WORDNET_POS)}. Add what is missing."
        )
    return Instance(id_, (token,), lemma.lower().replace(" ", "_"), pos.upper())


def read(root: etree._Element, path: Path, name: str) -> Iterator[Imported]:
    answers = key_file(path)
    keys = read_keys(answers.read_bytes(), answers.name) if answers.is_file() else {}
    for text in root.iter("text"):
        document = DocumentBuilder(text.get("id") or name)
        for sentence in text.iter("sentence"):
            words, instances, given = [], [], []
            for element in sentence.iter("wf", "instance"):
                if form := " ".join((element.text or element.get("lemma", "")).split()):
                    words.append((form, " "))
                    pos = element.get("pos", "").upper()
                    is_name = pos == "NOUN" and form[0].isupper() and len(words) > 1
                    given.append((element.get("lemma", ""), "PROPN" if is_name else pos))
                    if element.tag == "instance":
                        instances.append(_instance(element, len(words), name))
            tags = [
                (SenseDecision(i.tokens, i.lemma, i.pos, "senses", keys[i.id]), True)
                for i in instances
                if keys.get(i.id)
            ]
            document.add(words, sentence.get("id", ""), tuple(instances), tags, given)
        yield document.finish()
