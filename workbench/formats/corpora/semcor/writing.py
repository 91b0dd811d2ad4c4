"""Writing SemCor XML, with all that an imported file had and that still holds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, groupby
from typing import TextIO
from warnings import warn

from lxml import etree

from workbench.formats.corpora.semcor.reading import ELEMENT, pieces, sense_in
from workbench.formats.corpora.tag_sets import penn_tag
from workbench.formats.sense_tags import SenseTag, by_token, named_inventory, sense_tags, ungrouped
from workbench.formats.xml_files import element, opening
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.decisions import NoteDecision
from workbench.model.text import Fields, Sentence

_OURS = ("source", "annotator", "p", "gloss", "note")
_SENSE = ("lemma", "wnsn", "lexsn", "rdf", "pn", "ot", "dc", "verdict")


def _attributes(held: Fields, tag: str) -> dict[str, str]:
    return {k.partition(" ")[2]: v for k, v in held if k.startswith(f"{tag} ") and k != ELEMENT}


@dataclass(frozen=True, slots=True)
class _Unit:
    """The tokens of one element. An imported one has the name and attributes that it had."""

    tokens: tuple[int, ...]
    text: str
    name: str = ""
    imported: Mapping[str, str] | None = None


def _imported(sentence: Sentence, first: int, tags: Mapping[int, SenseTag]) -> _Unit | None:
    """The imported element that starts here, unless a person has since divided its words."""
    held = sentence.tokens[first - 1].fields
    name, _, text = dict(held).get(ELEMENT, "").partition(" ")
    words = pieces(text)
    tokens = tuple(range(first, first + len(words)))
    if not name or words != [token.text for token in sentence.tokens[first - 1 : tokens[-1]]]:
        return None
    decided = (tags[n].target.tokens for n in tokens if n in tags and tags[n].human)
    whole = all(set(tokens).issubset(target) for target in decided)
    return _Unit(tokens, text, name, _attributes(held, name)) if whole else None


def _units(sentence: Sentence, tags: Mapping[int, SenseTag]) -> Iterator[_Unit]:
    tokens, first = sentence.tokens, 1
    while first <= len(tokens):
        if not (unit := _imported(sentence, first, tags) if tokens[first - 1].fields else None):
            text, last = tokens[first - 1].text, first
            while first in tags and tags.get(last + 1) is tags[first]:
                text += "_" * (tokens[last].start > tokens[last - 1].end) + tokens[last].text
                last += 1
            unit = _Unit(tuple(range(first, last + 1)), "_".join(text.split()))
        yield unit
        first = unit.tokens[-1] + 1


def _sense(tag: SenseTag, unit: _Unit) -> dict[str, str]:
    target = tag.target
    if unit.imported and tag.human and sense_in(unit.imported, target.tokens) == target.decision:
        return {name: value for name, value in unit.imported.items() if name in _SENSE}
    found = {"lemma": target.lemma}
    if tag.keys:
        found["lemma"] = tag.keys[0].partition("%")[0]
        found["wnsn"] = ";".join(map(str, tag.numbers))
        found["lexsn"] = ";".join(key.partition("%")[2] for key in tag.keys)
    else:
        found |= {"pn": "other"} if tag.verdict == "name" else {"ot": "notag"}
        found |= {"verdict": tag.verdict, "upos": target.pos} if tag.human else {}
    return found | ({"rdf": target.lemma} if unit.tokens != target.tokens else {})


def _whose(tag: SenseTag) -> dict[str, str]:
    found = tag.whose | {"p": tag.written_p}
    return {name: value for name, value in found.items() if value}


def _base(unit: _Unit, pos: str, tag: SenseTag | None, is_target: bool) -> dict[str, str]:
    """The attributes that do not come from the tag."""
    if unit.imported is None:
        command = "done" if tag else "tag" if is_target else "ignore"
        pos = tag.target.pos if tag else pos
        return {"cmd": command, "pos": penn_tag(pos), "upos": pos}
    continues = tag and tag.human and "dc" in unit.imported and "lexsn" not in unit.imported
    overruled = ("pn", "ot", "dc", "verdict") if tag and tag.keys and not continues else ()
    gone = _OURS + (_SENSE if sense_in(unit.imported, unit.tokens) else overruled)
    found = {name: value for name, value in unit.imported.items() if name not in gone}
    newly = (
        tag and tag.human and tag.target.tokens[0] in unit.tokens and "lexsn" not in unit.imported
    )
    return found | ({"cmd": "done"} if newly else {})


def _keyed(
    analysed: AnalysedSentence, confirmed_only: bool, left_out: Counter[str]
) -> Iterator[SenseTag]:
    """The format splits a sense key over two attributes, so it holds no other id or group."""
    for tag in sense_tags(ungrouped(analysed), confirmed_only):
        if all("%" in key for key in tag.keys):
            yield tag
        else:
            left_out[tag.target.lemma] += 1


def _warn_of(left_out: Counter[str], grouped: bool) -> None:
    notes = ["Senses are written in place of their groups."] * grouped
    if left_out:
        words = ", ".join(lemma for lemma, _ in left_out.most_common(5))
        words += ", …" * (len(left_out) > 5)
        notes.append(f"Left out: {left_out.total():,} of the tags, on {words}.")
    if notes:
        note = f"SemCor XML holds only WordNet's sense keys. {' '.join(notes)}"
        warn(f"{note} CoNLL-U, JSON Lines and tables hold any sense.", stacklevel=1)


def _sentence(
    analysed: AnalysedSentence, confirmed_only: bool, left_out: Counter[str]
) -> etree._Element:
    sentence, analysis = analysed.sentence, analysed.analysis
    tags = by_token(_keyed(analysed, confirmed_only, left_out))
    targets = {number for target in analysis.targets or () for number in target.tokens}
    notes = analysed.decided(NoteDecision)
    units = list(_units(sentence, tags))
    # No suggestion divides an imported element or, in a project, overrules its lack of a tag.
    for unit in (unit for unit in units if unit.imported is not None):
        found = [tags.get(number) for number in unit.tokens]
        settled = unit.name == "punc" or ("ot" in (unit.imported or ()) and analysed.corpus_fields)
        for guess in (tag for tag in found if tag and not tag.human):
            if settled or not guess.keys or any(other is not guess for other in found):
                tags = {n: other for n, other in tags.items() if other is not guess}
    root = element("s", _attributes(sentence.fields, "s") or {"snum": str(analysed.number)}, "\n")
    forms: dict[int, int] = {}  # By its first token, the place of each wf.
    for unit in units:
        first = unit.tokens[0]
        tag, pos = tags.get(first), analysis.tags[first - 1]
        attributes = _base(unit, pos, tag, first in targets)
        if tag and first == tag.target.tokens[0]:
            attributes |= _sense(tag, unit) | _whose(tag)
        elif tag:  # The rest of a separated collocation points back to its first word.
            attributes["dc"] = str(forms[tag.target.tokens[0]] - len(forms))
        if said := [note.text for note in notes if note.token in unit.tokens]:
            attributes["note"] = " ".join(said)
        is_mark = (unit.name == "punc" if unit.name else pos == "PUNCT") and not tag and not said
        root.append(
            element("punc", unit.imported or {}, unit.text)
            if is_mark
            else element("wf", attributes, unit.text)
        )
        root[-1].tail = "\n"
        if not is_mark:
            forms[first] = len(forms)
    return root


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    # All in ASCII, with character references, as NLTK's reader seeks by bytes.
    inventory, documents = named_inventory(documents)
    root = {"concordance": "sense-workbench", "wordnet": inventory.partition("@")[0]}
    left_out: Counter[str] = Counter()
    started = False
    for document in documents:
        first = next(document)
        if not started:
            out.write(
                opening("contextfile", root | _attributes(first.document_fields, "contextfile"))
            )
            started = True
        names = {"filename": first.document, "model": first.analysis.model}
        out.write(opening("context", _attributes(first.document_fields, "context") | names))
        paragraphs = groupby(
            chain([first], document), lambda a: _attributes(a.sentence.fields, "p")
        )
        for paragraph, members in paragraphs:
            out.write(opening("p", paragraph) if paragraph else "")
            for analysed in members:
                out.write(
                    etree.tostring(_sentence(analysed, confirmed_only, left_out)).decode() + "\n"
                )
            out.write("</p>\n" if paragraph else "")
        out.write("</context>\n")
    out.write(("" if started else opening("contextfile", root)) + "</contextfile>\n")
    _warn_of(left_out, "@" in inventory)
