"""SemCor XML, as NLTK ships and reads it. WordNet's cxtfile(5) describes the attributes."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import TextIO, cast, get_args

from lxml import etree

from workbench.formats.sense_tags import HUMAN, WORDNET, SenseTag, by_document, sense_tags
from workbench.formats.tokenised import DocumentBuilder
from workbench.formats.xml_files import xml_safe
from workbench.lexicon.names import POS_OF_KEY_DIGIT
from workbench.lexicon.wordnet import load_wordnet
from workbench.model.corpus import AnalysedSentence, Imported
from workbench.model.decisions import NoteDecision, SenseDecision, Verdict, of_kind

_PENN = {
    "ADJ": "JJ", "ADP": "IN", "ADV": "RB", "AUX": "VB", "CCONJ": "CC", "DET": "DT", "INTJ": "UH",
    "NOUN": "NN", "NUM": "CD", "PART": "RP", "PRON": "PRP", "PROPN": "NNP", "PUNCT": "SYM",
    "SCONJ": "IN", "SYM": "SYM", "VERB": "VB", "X": "FW",
}  # fmt: skip


def _decision(element: etree._Element, tokens: tuple[int, ...]) -> SenseDecision | None:
    lemma = element.get("lemma", "").lower()
    if (verdict := element.get("verdict")) in get_args(Verdict):
        return SenseDecision(tokens, lemma, element.get("upos", "NOUN"), cast(Verdict, verdict))
    senses = [s for s in element.get("lexsn", "").split(";") if s[:1] in POS_OF_KEY_DIGIT]
    if not lemma or not senses:
        return None
    keys = "\n".join(f"{lemma}%{sense}" for sense in senses)
    for position in ("(a)", "(p)", "(ip)"):  # Adjective marks, which WordNet's keys lack.
        keys = keys.replace(position, "")
    pos = POS_OF_KEY_DIGIT[senses[0][0]]
    return SenseDecision(tokens, lemma, pos, "senses", tuple(keys.split("\n")))


def _read_sentence(sentence: etree._Element, document: DocumentBuilder) -> None:
    words: list[tuple[str, str]] = []
    forms: list[tuple[etree._Element, list[int]]] = []
    given: list[tuple[str, str]] = []
    for element in sentence.iter("wf", "punc"):
        text = (element.text or "").strip()
        pieces = text.split("_") if all(text.split("_")) else text.split()
        tokens = list(range(len(words) + 1, len(words) + len(pieces) + 1))
        words += [(piece, " ") for piece in pieces]
        pos = element.get("upos") or element.get("pos", "")
        # The lemma is left out, as it is part of the answer. A verb goes on with particles.
        given += [("", "ADP" if at and pos[:1] == "V" else pos) for at in range(len(pieces))]
        if element.tag == "wf":
            distance = element.get("dc", "").removeprefix("-")
            if distance.isdecimal() and 0 < int(distance) <= len(forms):
                forms[-int(distance)][1].extend(tokens)
            forms.append((element, tokens))
    tags = [
        (decision, element.get("source", HUMAN) == HUMAN)
        for element, tokens in forms
        if tokens and (decision := _decision(element, tuple(tokens)))
    ]
    document.add(words, tags=tags, given=given)


def read(root: etree._Element, path: Path, name: str) -> Iterator[Imported]:
    for context in root.iter("context"):
        document = DocumentBuilder(context.get("filename") or name)
        for sentence in context.iter("s"):
            _read_sentence(sentence, document)
        yield document.finish()


def _attributes(tag: SenseTag) -> dict[str, str]:
    target = tag.target
    found = {"cmd": "done", "pos": _PENN[target.pos], "upos": target.pos, "lemma": target.lemma}
    if tag.keys:
        wordnet = load_wordnet()
        ordinals = map(wordnet.ordinal, tag.keys)
        found["lemma"] = tag.keys[0].partition("%")[0]
        found["wnsn"] = ";".join(
            "0" if o is None else str(wordnet.sense_numbers[o]) for o in ordinals
        )
        found["lexsn"] = ";".join(key.partition("%")[2] for key in tag.keys)
    else:
        found |= {"pn": "other"} if tag.verdict == "name" else {"ot": "notag"}
        found |= {"verdict": tag.verdict} if tag.human else {}
    found["source"] = tag.source
    if tag.annotator:
        found["annotator"] = tag.annotator
    if tag.p is not None:
        found["p"] = f"{tag.p:.4f}"
    return found


def _sentence_element(analysed: AnalysedSentence, confirmed_only: bool) -> etree._Element:
    tokens, analysis = analysed.sentence.tokens, analysed.analysis
    tags = {n: tag for tag in sense_tags(analysed, confirmed_only) for n in tag.target.tokens}
    targets = {number for target in analysis.targets or () for number in target.tokens}
    notes = of_kind((signed.decision for signed in analysed.decisions), NoteDecision)
    sentence = etree.Element("s", snum=str(analysed.number))
    sentence.text = "\n"
    forms: list[int] = []  # The first token of each wf.
    first = 1
    while first <= len(tokens):
        tag, pos, last = tags.get(first), analysis.tags[first - 1], first
        text = tokens[first - 1].text
        while tag and tags.get(last + 1) is tag:
            text += "_" * (tokens[last].start > tokens[last - 1].end) + tokens[last].text
            last += 1
        found = {"cmd": "tag" if first in targets else "ignore", "pos": _PENN[pos], "upos": pos}
        if tag and first == tag.target.tokens[0]:
            found = _attributes(tag)
            found |= {"rdf": tag.target.lemma} if last < tag.target.tokens[-1] else {}
        elif tag:  # The rest of a separated collocation points back to its first word.
            distance = forms.index(tag.target.tokens[0]) - len(forms)
            found |= {"cmd": "done", "ot": "notag", "dc": str(distance)}
        if said := [note.text for note in notes if first <= note.token <= last]:
            found["note"] = " ".join(said)
        if pos == "PUNCT" and not tag and not said:
            element = etree.SubElement(sentence, "punc")
        else:
            element = etree.SubElement(sentence, "wf", {k: xml_safe(v) for k, v in found.items()})
            forms.append(first)
        element.text, element.tail = xml_safe("_".join(text.split())), "\n"
        first = last + 1
    return sentence


def write(sentences: Iterable[AnalysedSentence], out: TextIO, confirmed_only: bool) -> None:
    # All in ASCII, with character references, as NLTK's reader seeks by bytes.
    out.write(f'<contextfile concordance="sense-workbench" wordnet="{WORDNET}">\n')
    for document in by_document(sentences):
        first = next(document)
        names = {"filename": xml_safe(first.document), "model": xml_safe(first.analysis.model)}
        opening = etree.tostring(etree.Element("context", names)).decode().removesuffix("/>")
        out.write(f"{opening}>\n")
        for analysed in chain([first], document):
            out.write(etree.tostring(_sentence_element(analysed, confirmed_only)).decode() + "\n")
        out.write("</context>\n")
    out.write("</contextfile>\n")
