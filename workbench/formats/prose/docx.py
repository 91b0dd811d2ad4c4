"""Word documents, as they read with every tracked change accepted. Notes come last."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from lxml import etree

from workbench.formats.limits import check_archive
from workbench.formats.prose.markup import MarkupRules, text_of
from workbench.formats.prose.plain_text import from_text
from workbench.formats.xml_files import parse_xml
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
# A text box is stored twice, the second time as a Fallback. Properties hold tab stops, not tabs.
_UNREAD = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr"))


def _unread(name: str, element: etree._Element) -> bool:
    return name in _UNREAD


_LAYOUT = MarkupRules(
    blocks=("p",),
    skipped=_unread,
    marks={"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "‑"},
    asides=("txbxContent",),
    text_in=("t",),
)


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    check_archive(data, name)
    document = docx.Document(BytesIO(data))
    notes = (link.target_part for link in document.part.rels.values() if link.reltype in _NOTES)
    roots = [document.element.body, *(parse_xml(part.blob, name) for part in notes)]
    yield from_text(name, "\n".join(filter(None, (text_of(r, _LAYOUT) for r in roots))), sentences)
