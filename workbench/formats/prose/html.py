"""Web pages, without their scripts, styles and hidden parts. Notes come last."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.files import decode
from workbench.formats.limits import too_deep
from workbench.formats.prose.markup import MarkupRules, text_before, text_of
from workbench.formats.prose.plain_text import from_book
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_BLOCKS = (
    "address article aside blockquote button caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre "
    "section summary table td th tr ul"
)
_UNSEEN = frozenset(
    ("head", "script", "style", "noscript", "template", "svg", "iframe", "rt", "rp")
)
_APPARATUS = frozenset(
    ("noteref", "backlink", "pagebreak", "pagenum", "pageno", "fnanchor", "mw-editsection")
)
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


def _words(element: etree._Element) -> str:
    return "".join(element.itertext()).strip()


def _unseen(name: str, element: etree._Element) -> bool:
    if name in _UNSEEN or "hidden" in element.attrib or "display:none" in _style(element):
        return True
    if name == "a" and "#" in element.get("href", "") and _LINKED_MARK.fullmatch(_words(element)):
        return True
    return bool(_roles(element) & _APPARATUS) and len(_words(element)) < 20


def _is_note(name: str, element: etree._Element) -> bool:
    return name in ("aside", "span", "small") and bool(_roles(element) & _NOTES)


def _is_raised(name: str, element: etree._Element) -> bool:
    """A number that links into the page and clings to a word is raised by a style sheet."""
    if name == "a" and "#" in element.get("href", "") and _words(element).isdecimal():
        return text_before(element)[-1:].strip() not in ("", "(", "[", "§", "-", "–")
    return name == "sup" or "vertical-align:super" in _style(element)


_LAYOUT = MarkupRules(
    frozenset(_BLOCKS.split()), _unseen, {"br": "\n"}, _is_note, _is_raised, verbatim=("pre",)
)


def parse_html(source: str, name: str) -> etree._Element:
    """As a browser would, mending what is malformed."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    root = etree.fromstring(f"{source}\n<br>".encode(), parser)
    if any("depth" in error.message.lower() for error in parser.error_log):
        raise too_deep(name)
    return etree.Element("html") if root is None else root


def text_of_html(source: str, name: str) -> str:
    return text_of(parse_html(_EMPTY_TAG.sub(r"<\1\2></\1>", source), name), _LAYOUT)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    yield from_book(name, text_of_html(decode(data, name), name), sentences)
