"""OpenDocument text, as it prints with every tracked change accepted. Notes come last."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.archives import open_zip
from workbench.formats.prose.markup import MarkupRules, text_of
from workbench.formats.prose.plain_text import from_book
from workbench.formats.xml_files import attribute, parse_xml
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_NOT_TEXT = (
    "annotation binary-data desc forms hidden-text note-citation number placeholder ruby-text "
    "table-of-content-source tracked-changes"
)
_UNREAD = frozenset(_NOT_TEXT.split())
_DRAWING_TITLE = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title"


def _styles(roots: list[etree._Element], name: str, value: str) -> set[str]:
    """The names of the styles that have or inherit a text property with such a value."""
    heirs, found = defaultdict(list), []
    for style in (style for root in roots for style in root.iter("{*}style")):
        properties = style.find("{*}text-properties")
        if not (own := "" if properties is None else attribute(properties, name)):
            heirs[attribute(style, "parent-style-name")].append(attribute(style, "name"))
        elif re.match(value, own):
            found.append(attribute(style, "name"))
    for parent in filter(None, found):
        found += heirs.pop(parent, [])
    return set(found) - {""}


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    with open_zip(data, name) as archive:
        parts = ["content.xml", *{"styles.xml"}.intersection(archive.namelist())]
        roots = [parse_xml(archive.read(part), name) for part in parts]
    hidden = _styles(roots, "display", "none")
    raised = _styles(roots, "text-position", "super|[1-9]")

    def unread(name: str, element: etree._Element) -> bool:
        if name == "section":
            return attribute(element, "display") == "none"
        is_hidden = attribute(element, "style-name") in hidden
        return is_hidden or name in _UNREAD or element.tag == _DRAWING_TITLE

    rules = MarkupRules(
        blocks=("p", "h"),
        skipped=unread,
        marks={"s": " ", "tab": "\t", "line-break": "\n"},
        aside=lambda name, _: name in ("note", "text-box"),
        raised=lambda name, element: (
            name == "note-ref" or (name == "span" and attribute(element, "style-name") in raised)
        ),
    )
    (body,) = roots[0].iterfind("{*}body/{*}text")
    yield from_book(name, text_of(body, rules), sentences)
