"""TEI: the text as edited, with one reading wherever it offers several. Notes come last."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.prose.hyphens import unbroken
from workbench.formats.prose.markup import GLUE, JOIN, MarkupRules, blocks_of, text_before
from workbench.formats.prose.plain_text import from_parts
from workbench.formats.prose.tei_header import header_metadata, speech_metadata
from workbench.formats.xml_files import name_of
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_BLOCKS = (
    "ab addrLine argument byline castItem cell closer dateline div div1 div2 div3 div4 div5 div6 "
    "div7 docAuthor docEdition docImprint entry epigraph figure head item label lg opener p "
    "postscript salute signed sp stage text titlePart trailer u"
)
_UNSPOKEN = ("event", "incident", "kinesic", "pause", "shift", "vocal")
"""Of transcribed speech. `event` is P4's name for `incident`."""
_NOT_TEXT = (
    "TEI TEI.2 teiHeader header facsimile standOff xenoData binaryObject graphic figDesc desc fw "
    "speaker del surplus metamark gap index wit witDetail listApp listWit listPerson listPlace "
    "interp interpGrp span spanGrp fs fLib fvLib timeline certainty precision respons"
)
_UNREAD = frozenset((*_NOT_TEXT.split(), *_UNSPOKEN))
_EDITED = ("corr", "reg", "expan", "ex", "supplied")
_ALTERNATIVES = ("choice", "app", "rdgGrp", "subst")
"""They hold only elements, so white space in them is layout."""
_CLITIC = re.compile(r"(?i)n['’]t$|['’](s|m|d|ll|re|ve)$")
_RAISED = re.compile(r"(?i)\bsup(er(script)?)?\b|note-?(anchor|ref)|^(foot|end)?note$")
_LOST_LETTER, _LOST_WORDS = "•", " ◊ "
"""As the Text Creation Partnership prints them."""


def _reading(group: etree._Element) -> etree._Element | None:
    """Of an `app` its lemma or first reading. Of a `choice`, the editor's form."""
    if name_of(group) == "choice":
        return min(group, key=lambda child: name_of(child) not in _EDITED, default=None)
    readings = group.xpath("*|*[local-name()='rdgGrp']/*")
    found = [child for child in readings if name_of(child) in ("lem", "rdg")]
    return min(found, key=lambda child: name_of(child) != "lem", default=None)


def _unread(name: str, element: etree._Element) -> bool:
    parent = element.getparent()
    match name_of(parent):
        case "choice" | "app" if name != "rdgGrp":
            return element is not _reading(parent)
        case "rdgGrp":
            return element is not _reading(parent.getparent())
        case "expan" if name == "am":
            return True
    if name == "sourceDoc":
        return parent.find("{*}text") is not None
    return name in _UNREAD or _ends_line(element)


def _ends_line(element: etree._Element) -> bool:
    """Whether it is a hyphen that only breaks a word."""
    is_weak = element.get("force") == "weak" and element.text in ("-", "¬")
    return is_weak or element.get("ref", "").startswith("char:EOL")


def _is_aside(name: str, element: etree._Element) -> bool:
    inside_sentence = name_of(element.getparent()) in ("p", "l", "s", "u", "ab")
    return name == "note" or (name in ("stage", "figure") and inside_sentence)


def _is_raised(name: str, element: etree._Element) -> bool:
    styles = (element.get(key, "") for key in ("rend", "rendition", "style", "type"))
    return name in ("hi", "ref") and any(map(_RAISED.search, styles))


def _break(element: etree._Element) -> str:
    return JOIN if element.get("break") == "no" else " "


def _gap(element: etree._Element) -> str:
    if name_of(element.getparent()).startswith(("div", "body", "front", "back", "text")):
        return ""
    size = " ".join(element.get(key, "") for key in ("quantity", "extent", "unit"))
    before, after = text_before(element)[-1:], (element.tail or "")[:1]
    in_word = (before.isalpha() or after.isalpha()) and not re.search("word|line|page|span", size)
    if in_word or re.search("letter|char", size):
        count = re.match(r"\s*([1-9])\b", size)
        return _LOST_LETTER * int(count[1] if count else 1)
    return _LOST_WORDS


def _before_token(element: etree._Element) -> str:
    """Tokens need no space between them in the source, and `join` forbids one."""
    previous, text = element.getprevious(), "".join(element.itertext()).strip()
    follows = previous is not None and not (previous.tail or "").strip()
    if _ends_line(element):
        return JOIN
    if (
        text in (",", ".", ";", ":", "!", "?", ")", "]", "”")
        or _CLITIC.match(text)
        or element.get("join") in ("left", "both")
        or element.get("part") in ("M", "F")
        or (follows and previous.get("join") in ("right", "both"))
    ):
        return GLUE
    if name_of(element) == "pc":
        return " " * (text in ("(", "[", "“", "‘"))
    before = previous.text if follows and not previous.tail else text_before(element)[-1:]
    opened = before in ("(", "[", "“", "‘", "-", '"')
    return "" if opened or name_of(element.getparent()) == "w" else " "


def _before_sentence(element: etree._Element) -> str:
    return " " if element.get("part") in ("M", "F") or element.get("prev") else "\n\n"


_LAYOUT = MarkupRules(
    frozenset(_BLOCKS.split()),
    _unread,
    {
        **dict.fromkeys(("lb", "pb", "cb", "gb"), _break),
        **dict.fromkeys((*_UNSPOKEN, "space", "caesura"), " "),
        **dict.fromkeys(("w", "pc"), _before_token),
        **dict.fromkeys(("l", "line"), "\n"),
        "g": lambda element: JOIN * _ends_line(element),
        "gap": _gap,
        "s": _before_sentence,
    },
    _is_aside,
    _is_raised,
    has_text=lambda name: name not in _ALTERNATIVES,
)


def read(
    root: etree._Element, path: Path, name: str, sentences: SentenceMode | None
) -> Iterator[Imported]:
    """A corpus gives a document for each of its texts."""
    nested = root.iter("{*}TEI", "{*}TEI.2")
    texts = [text for text in nested if text.find("{*}text") is not None] or [root]
    for number, text in enumerate(texts, 1):
        about = speech_metadata(text)
        parts = ((f"{unbroken(block)}\n\n", about(at)) for block, at in blocks_of(text, _LAYOUT))
        title = name if len(texts) == 1 else f"{name} {number}"
        yield from_parts(title, parts, sentences, header_metadata(text))
