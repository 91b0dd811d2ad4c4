"""TEI: the text as edited, with one reading wherever it offers several. Notes come last."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lxml import etree

from workbench.formats.prose.hyphens import dehyphenated
from workbench.formats.prose.markup import (
    GLUE,
    JOIN,
    MarkupRules,
    blocks_of,
    is_clinging_number,
    text_before,
    words_of,
)
from workbench.formats.prose.plain_text import from_parts
from workbench.formats.prose.tei_editing import is_rejected, resolve_alternatives
from workbench.formats.prose.tei_header import header_metadata, speech_metadata
from workbench.formats.xml_files import name_of
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_BLOCKS = (
    "ab addrLine argument byline castItem cell closer dateline div div1 div2 div3 div4 div5 div6 "
    "div7 docAuthor docEdition docImprint entry epigraph figure head item label lg opener p "
    "post postscript salute signed sp stage text titlePart trailer u"
)
_DIRECTIONS = ("stage", "camera", "caption", "tech", "view", "writing")
_BLOCKS_OR_PHRASES = ("bibl", "biblStruct", "cit", "docDate", "imprimatur", "q", "quote", "said")
_DIVISIONS = ("div", "body", "front", "back", "text", "listBibl", "titlePage", "epigraph")
"""The starts of the names of elements that hold no running text of their own."""
_WHOLE_WORDS = (
    "actor addName author biblScope country date forename genName nameLink publisher pubPlace "
    "region roleDesc roleName settlement surname title"
)
_PARTS_OF_STANZAS = ("couplet", "tercet", "triplet", "quatrain", "sestet", "octave", "octet")
_UNSPOKEN = ("event", "incident", "kinesic", "pause", "shift", "sound", "vocal")
"""Of transcribed speech. `event` is P4's name for `incident`."""
_NOT_TEXT = (
    "TEI TEI.2 teiHeader header facsimile standOff xenoData binaryObject graphic figDesc desc fw "
    "speaker metamark gap index wit witDetail listApp listWit listPerson listPlace listOrg rt "
    "listEvent listNym listRelation msDesc egXML notatedMusic math "
    "interp interpGrp span spanGrp fs fLib fvLib timeline certainty precision respons"
)
_UNREAD = frozenset((*_NOT_TEXT.split(), *_UNSPOKEN))
_ALTERNATIVES = ("choice", "app", "subst")
"""They hold only elements, so white space in them is layout."""
_CLITIC = re.compile(r"(?i)n['’]t$|['’](s|m|d|ll|re|ve)$")
_HYPHEN = re.compile(r"[^\W\d][-\xad¬]\s*$")
_RAISED = re.compile(r"(?i)\bsup(er(script)?)?\b|note-?(anchor|ref)|^(foot|end)?note$")
_XINCLUDE = ".//{http://www.w3.org/2001/XInclude}include"
_LOST_LETTER, _LOST_WORDS = "•", " ◊ "
"""As the Text Creation Partnership prints them."""


def _unread(name: str, element: etree._Element) -> bool:
    if name == "sourceDoc":
        return element.getparent().find("{*}text") is not None
    if name == "formula":
        return bool(element.get("notation") or len(element))
    return name in _UNREAD or is_rejected(name, element) or _ends_line(element)


def _is_inline(name: str, element: etree._Element) -> bool:
    parent = name_of(element.getparent())
    if name == "lg":
        return parent == "lg" and element.get("type") in _PARTS_OF_STANZAS
    if name in ("p", "ab"):
        return element.get("part") in ("I", "M", "F") or bool({"next", "prev"} & {*element.attrib})
    return name in _BLOCKS_OR_PHRASES and not parent.startswith(_DIVISIONS)


def _ends_line(element: etree._Element) -> bool:
    """Whether it is a hyphen that only breaks a word."""
    is_weak = element.get("force") == "weak" and element.text in ("-", "¬")
    return is_weak or element.get("ref", "").startswith("char:EOL")


def _is_aside(name: str, element: etree._Element) -> bool:
    if name not in (*_DIRECTIONS, "figure"):
        return name == "note"
    before = next(
        (e for e in islice(element.itersiblings(preceding=True), 4) if name_of(e) == "l"), None
    )
    between_lines = before is not None and not words_of(before).endswith((".", "!", "?"))
    return between_lines or name_of(element.getparent()) in ("p", "l", "s", "u", "ab", "seg")


def _is_raised(name: str, element: etree._Element) -> bool:
    if name == "ref" and element.get("target", "").startswith("#") and is_clinging_number(element):
        return True
    styles = (element.get(key, "") for key in ("rend", "rendition", "style", "type"))
    return name in ("hi", "ref") and any(map(_RAISED.search, styles))


def _break(element: etree._Element) -> str:
    """Few transcriptions say `break="no"` where they keep the hyphen."""
    said = f"{element.get('type', '')} {element.get('rend', '')}".lower()
    in_word = re.search("worddiv|inword|hyphen", said) or _HYPHEN.search(text_before(element)[-80:])
    return JOIN if element.get("break", "no" if in_word else "yes") == "no" else " "


def _apart(element: etree._Element) -> str:
    """A space between two elements that touch, and cannot be parts of one word."""
    previous = element.getprevious()
    touches = previous is not None and not previous.tail and name_of(previous) not in ("hi", "pc")
    return " " * touches


def _gap(element: etree._Element) -> str:
    if name_of(element.getparent()).startswith(_DIVISIONS):
        return ""
    size = " ".join(element.get(key, "") for key in ("quantity", "extent", "unit"))
    before, after = text_before(element)[-1:], (element.tail or "")[:1]
    in_word = (before.isalpha() or after.isalpha()) and not re.search("word|line|page|span", size)
    if in_word or re.search("letter|char", size):
        count = re.match(r"\s*([1-9])\b", size)
        return _LOST_LETTER * int(count[1] if count else 1)
    return _LOST_WORDS


def _clings(token: etree._Element) -> bool:
    return token.getprevious() is not None and not text_before(token)


def _follows_tag(element: etree._Element) -> bool:
    return element.getprevious() is not None and not text_before(element).strip()


def _before_token(element: etree._Element) -> str:
    """Tokens need no space between them in the source, and `join` forbids one."""
    previous, text = element.getprevious(), words_of(element)
    follows = _follows_tag(element)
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
    closes = before == '"' and follows and previous.text == '"' and _clings(previous)
    opened = before in ("(", "[", "“", "‘", "-", '"') and not closes
    return "" if opened or name_of(element.getparent()) == "w" else " "


def _before_sentence(element: etree._Element) -> str:
    return " " if element.get("part") in ("M", "F") or element.get("prev") else "\n\n"


_RULES = MarkupRules(
    frozenset((*_BLOCKS.split(), *_BLOCKS_OR_PHRASES, *_DIRECTIONS)),
    _unread,
    {
        **dict.fromkeys(("lb", "pb", "cb", "gb"), _break),
        **dict.fromkeys((*_UNSPOKEN, "space", "caesura"), " "),
        **dict.fromkeys(("w", "pc"), _before_token),
        **dict.fromkeys((*_WHOLE_WORDS.split(), *_BLOCKS_OR_PHRASES), _apart),
        **dict.fromkeys(("l", "line", "p", "ab"), "\n"),
        "m": lambda element: GLUE * (name_of(element.getparent()) == "w" and _follows_tag(element)),
        "g": lambda element: JOIN * _ends_line(element),
        "gap": _gap,
        "s": _before_sentence,
    },
    _is_aside,
    _is_raised,
    has_text=lambda name: name not in _ALTERNATIVES,
    inline=_is_inline,
)


def read(
    root: etree._Element, path: Path, name: str, sentences: SentenceMode | None
) -> Iterator[Imported]:
    """A corpus gives a document for each of its texts."""
    nested = root.iter("{*}TEI", "{*}TEI.2")
    texts = [text for text in nested if text.find("{*}text") is not None] or [root]
    for number, text in enumerate(texts, 1):
        resolve_alternatives(text)
        about = speech_metadata(text)
        parts = ((f"{dehyphenated(block)}\n\n", about(at)) for block, at in blocks_of(text, _RULES))
        title = name if len(texts) == 1 else f"{name} {number}"
        imported = from_parts(title, parts, sentences, header_metadata(text))
        if number == 1 and (included := root.findall(_XINCLUDE)):
            files = ", ".join(include.get("href", "") for include in included[:8])
            note = f"Left out of {name}: the files that it includes, {files}. Give those too."
            imported = imported.with_notes(note)
        yield imported
