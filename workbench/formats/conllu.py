"""CoNLL-U. Links and sense keys go in MISC, as `docs/formats.md` describes."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO, cast, get_args
from urllib.parse import unquote

import conllu
import regex
from conllu.exceptions import ParseException

from workbench.formats.parse_sources import accepted_links, parse_status
from workbench.formats.plain_text import decode
from workbench.formats.sense_tags import HUMAN, WORDNET, by_document, sense_tags
from workbench.formats.tokenised import DocumentBuilder
from workbench.model.corpus import AnalysedSentence, Imported
from workbench.model.decisions import (
    LemmaDecision,
    NoteDecision,
    PosDecision,
    SenseDecision,
    Verdict,
)
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link
from workbench.model.text import SentenceMode

Misc = dict[str, str]


def _sense(number: int, misc: Misc) -> tuple[SenseDecision, bool] | None:
    verdict = misc.get("SenseVerdict") or ("senses" if misc.get("Sense") else None)
    if verdict not in get_args(Verdict):
        return None
    tokens = tuple(int(n) for n in misc.get("SenseTokens", str(number)).split(","))
    keys = tuple(misc["Sense"].split(";")) if verdict == "senses" else ()
    lemma, _, pos = unquote(misc.get("Entry", "")).rpartition(":")
    decision = SenseDecision(tokens, lemma, pos or "NOUN", cast(Verdict, verdict), keys)
    return decision, misc.get("SenseSource", HUMAN) == HUMAN


def _read_sentence(rows: conllu.TokenList, document: DocumentBuilder) -> None:
    words, tags, given = [], [], []
    inside = 0  # The last word of the latest multiword token.
    joined: Misc = {}
    for row in rows:
        number, misc = row["id"], row["misc"] or {}
        if isinstance(number, tuple):
            if number[1] == "-":
                inside, joined = number[2], misc
            continue
        glued = number < inside or (joined if number == inside else misc).get("SpaceAfter") == "No"
        words.append((row["form"], "" if glued else " "))
        given.append(((row.get("lemma") or "").strip("_"), (row.get("upos") or "").strip("_")))
        if tag := _sense(number, misc):
            tags.append(tag)
    document.add(words, rows.metadata.get("sent_id") or "", tags=tags, given=given)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode) -> Iterator[Imported]:
    document = DocumentBuilder(name)
    try:
        for rows in conllu.parse("\n".join(regex.split(r"\r\n?|\n", decode(data, name)))):
            if "newdoc id" in rows.metadata or "newdoc" in rows.metadata:
                if document.sentences:
                    yield document.finish()
                document = DocumentBuilder(rows.metadata.get("newdoc id") or name)
            _read_sentence(rows, document)
    except (ParseException, KeyError, TypeError, ValueError) as error:
        raise WorkbenchError(
            f"{name} is not CoNLL-U at sentence {len(document.sentences) + 1} of {document.name} "
            f"({error}). Each word needs a number and ten columns between tabs."
        ) from error
    yield document.finish()


def _line(text: str) -> str:
    """As the format demands: composed, on one line, with single spaces."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _escaped(text: str) -> str:
    """Percent-encode what a MISC value cannot hold."""
    return regex.sub(r"[%|= ]", lambda found: f"%{ord(found[0]):02X}", _line(text))


def _links(links: Iterable[Link]) -> str:
    return ",".join(f"{link.left}:{link.label}" for link in links)


def _misc(analysed: AnalysedSentence, confirmed_only: bool) -> list[Misc]:
    """The MISC of each token, after a place holder for the wall."""
    tokens, analysis = analysed.sentence.tokens, analysed.analysis
    misc: list[Misc] = [{} for _ in range(len(tokens) + 1)]
    if parse := analysis.parse:
        links = parse.linkages[analysis.linkage].links
        groups = {"Links": links, "AcceptedLinks": accepted_links(analysed)}
        for name, group in (groups | {"OwnLinks": parse.own_links}).items():
            for right in {link.right for link in group}:
                misc[right][name] = _links(sorted(k for k in group if k.right == right))
    for number, dependency in enumerate(analysis.tree or (), 1):
        if dependency.source != "linkage":
            misc[number]["HeadSource"] = dependency.source
    for tag in sense_tags(analysed, confirmed_only):
        target = tag.target
        if tag.keys or tag.human:
            fields = {
                "Entry": _escaped(f"{target.lemma}:{target.pos}"),
                "Sense": ";".join(tag.keys),
                "SenseVerdict": "" if tag.keys else tag.verdict,
                "SenseTokens": ",".join(map(str, target.tokens)) * (len(target.tokens) > 1),
                "SenseSource": tag.source,
                "SenseP": "" if tag.p is None else f"{tag.p:.4f}",
                "Annotator": _escaped(tag.annotator),
            }
            misc[target.tokens[0]] |= {name: value for name, value in fields.items() if value}
    for decision in (signed.decision for signed in analysed.decisions):
        match decision:
            case PosDecision(token, _, True):
                misc[token]["PosSource"] = HUMAN
            case LemmaDecision(token):
                misc[token]["LemmaSource"] = HUMAN
            case NoteDecision(token, text):
                misc[token]["Note"] = _escaped(text)
    for number in range(1, len(tokens)):
        if tokens[number - 1].end == tokens[number].start:
            misc[number]["SpaceAfter"] = "No"
    return misc


def _sentence(analysed: AnalysedSentence, comments: dict[str, str], confirmed_only: bool) -> str:
    analysis = analysed.analysis
    misc = _misc(analysed, confirmed_only)[1:]
    forms = [_line(token.text) or "_" for token in analysed.sentence.tokens]
    spaced = (form + " " * ("SpaceAfter" not in m) for form, m in zip(forms, misc, strict=True))
    comments["text"] = "".join(spaced).rstrip()
    if analysis.parse:
        comments["linkages"] = "~" * (not analysis.parse.exact) + str(analysis.parse.count)
        comments["parse"] = parse_status(analysed)
    rows = conllu.TokenList(metadata=conllu.Metadata(comments))
    for index, form in enumerate(forms):
        tree = analysis.tree[index] if analysis.tree else None
        row = {"id": index + 1, "form": form, "lemma": _line(analysis.lemmas[index]) or None}
        row |= {"upos": analysis.tags[index], "xpos": None, "feats": None}
        row |= {"head": tree and tree.head, "deprel": tree and tree.relation, "deps": None}
        rows.append(row | {"misc": misc[index] or None})
    return rows.serialize()


def write(sentences: Iterable[AnalysedSentence], out: TextIO, confirmed_only: bool) -> None:
    used: Counter[str] = Counter()
    for document in by_document(sentences):
        for analysed in document:
            name = _line(analysed.document)
            comments = {}
            if analysed.number == 1 and not analysed.analysis.linkage:
                comments = {"newdoc id": name, "wordnet": WORDNET}
                comments |= {"model": analysed.analysis.model} if analysed.analysis.model else {}
            id_ = regex.sub(r"[\s/]", "_", analysed.sentence.id or f"{name}-{analysed.number}")
            used[id_] += 1
            comments["sent_id"] = id_ if used[id_] == 1 else f"{id_}.{used[id_]}"
            out.write(_sentence(analysed, comments, confirmed_only))
