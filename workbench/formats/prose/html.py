"""Web pages, without their scripts, styles and hidden parts. Notes come last."""

import re
from collections.abc import Iterator, Set
from pathlib import Path

from lxml import etree

from workbench.formats.files import decode
from workbench.formats.limits import too_deep
from workbench.formats.prose.markup import MarkupRules, is_clinging_number, text_of, words_of
from workbench.formats.prose.plain_text import from_book
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_BLOCKS = (
    "address article aside blockquote button caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre "
    "section summary table td th tr ul"
)
_UNSEEN = frozenset(
    ("head", "script", "style", "noscript", "template", "svg", "iframe", "rt", "rp", "del",
     "annotation", "annotation-xml")
)  # fmt: skip
_APPARATUS = frozenset(
    ("noteref", "backlink", "pagebreak", "pagenum", "pageno", "fnanchor", "mw-editsection",
     "footnote-ref", "footnote-back", "linenum", "lineno", "lnum", "line-number", "verse-num")
)  # fmt: skip
_STANZAS = frozenset(("stanza", "linegroup", "lg", "line-block"))
_VERSE_LINES = frozenset(("line", "l", "verse-line"))
_RAISING_RULE = re.compile(r"(?<![^{}])([^{}]*)\{[^{}]*?vertical-align\s*:\s*super")
_LONE_CLASS = re.compile(r"(?:\A|,|\*/)\s*\w*\.([\w-]+)(?=\s*(?:,|\Z))")
_NOTES = frozenset(("footnote", "endnote", "sidenote", "marginnote"))
_LINKED_MARK = re.compile(r"\[\w{1,3}\]|[*†‡↩↑^]\ufe0e?")
_EMPTY_TAG = re.compile(r"<(?!br\b)([a-z]\w*)((?:\s[^<>]*)?)/>")
"""As XHTML has them. An HTML parser would take all that follows `<title/>` for the title."""


def _roles(element: etree._Element) -> set[str]:
    """As EPUB, ARIA and the usual class names give them."""
    named = " ".join(element.get(key, "") for key in ("epub:type", "role", "class"))
    return set(named.replace("doc-", "").split())


def _style(element: etree._Element) -> str:
    return element.get("style", "").replace(" ", "").lower()


def _unseen(name: str, element: etree._Element) -> bool:
    is_hidden = re.search("display:none|visibility:hidden", _style(element))
    if name in _UNSEEN or "hidden" in element.attrib or is_hidden:
        return True
    if name == "a" and "#" in element.get("href", "") and _LINKED_MARK.fullmatch(words_of(element)):
        return True
    return bool(_roles(element) & _APPARATUS) and len(words_of(element)) < 20


def _is_note(name: str, element: etree._Element) -> bool:
    return name in ("aside", "span", "small") and bool(_roles(element) & _NOTES)


def _is_line_of_verse(name: str, element: etree._Element) -> bool:
    in_stanza = _roles(element.getparent()) & _STANZAS and element.find("br") is None
    return name in ("div", "p") and bool(in_stanza or _roles(element) & _VERSE_LINES)


def raised_classes(style_sheet: str) -> set[str]:
    """Word processors and e-book converters raise type with a class, such as `.c7`."""
    return {
        name for rule in _RAISING_RULE.findall(style_sheet) for name in _LONE_CLASS.findall(rule)
    }


def _rules(raised: Set[str]) -> MarkupRules:
    def is_raised(name: str, element: etree._Element) -> bool:
        if name == "a" and "#" in element.get("href", "") and is_clinging_number(element):
            return True
        is_styled = "vertical-align:super" in _style(element) or raised & _roles(element)
        return name == "sup" or bool(is_styled)

    return MarkupRules(
        frozenset(_BLOCKS.split()),
        _unseen,
        dict.fromkeys(("br", "div", "p"), "\n"),
        _is_note,
        is_raised,
        verbatim=("pre",),
        inline=_is_line_of_verse,
    )


def parse_html(source: str, name: str) -> etree._Element:
    """As a browser would, mending what is malformed."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    root = etree.fromstring(f"{source}\n<br>".encode(), parser)
    if any("depth" in error.message.lower() for error in parser.error_log):
        raise too_deep(name)
    return etree.Element("html") if root is None else root


def text_of_html(source: str, name: str, raised: Set[str] = frozenset()) -> str:
    """`raised` has the `raised_classes` of the style sheets outside the page."""
    root = parse_html(_EMPTY_TAG.sub(r"<\1\2></\1>", source), name)
    own = raised_classes("".join(sheet.text or "" for sheet in root.iter("style")))
    return text_of(root, _rules(own | raised))


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    yield from_book(name, text_of_html(decode(data, name), name), sentences)
