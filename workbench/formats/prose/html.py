"""Web pages, without their scripts, styles and hidden parts."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.files import decode
from workbench.formats.limits import too_deep
from workbench.formats.prose.markup import MarkupRules, text_of
from workbench.formats.prose.plain_text import from_text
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


def _unseen(name: str, element: etree._Element) -> bool:
    return name in _UNSEEN or "hidden" in element.attrib


_LAYOUT = MarkupRules(frozenset(_BLOCKS.split()), _unseen, {"br": "\n"}, verbatim=("pre",))


def parse_html(source: str, name: str) -> etree._Element:
    """As a browser would, mending what is malformed."""
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True)
    root = etree.fromstring(f"{source}\n<br>".encode(), parser)
    if any("depth" in error.message.lower() for error in parser.error_log):
        raise too_deep(name)
    return etree.Element("html") if root is None else root


def text_of_html(source: str, name: str) -> str:
    return text_of(parse_html(source, name), _LAYOUT)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    yield from_text(name, text_of_html(decode(data, name), name), sentences)
