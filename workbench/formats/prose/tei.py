"""TEI: the text as edited, without header, deletions and running heads. Notes come last."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from workbench.formats.prose.markup import JOIN, MarkupRules, name_of, text_of
from workbench.formats.prose.plain_text import from_text
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

_BLOCKS = (
    "ab argument byline castItem cell closer dateline div epigraph head item label lg opener p "
    "salute signed sp speaker stage text titlePart trailer u"
)
_UNREAD = frozenset(("teiHeader", "facsimile", "standOff", "del", "fw", "figDesc", "gap", "rdg"))
_UNEDITED = frozenset(("sic", "orig", "abbr"))


def _unread(name: str, element: etree._Element) -> bool:
    return name in _UNREAD or (name in _UNEDITED and name_of(element.getparent()) == "choice")


def _break(element: etree._Element) -> str:
    return JOIN if element.get("break") == "no" else " "


_LAYOUT = MarkupRules(
    frozenset(_BLOCKS.split()),
    _unread,
    {"lb": _break, "pb": _break, "cb": _break, "l": "\n", "s": " "},
    asides=("note",),
)


def read(
    root: etree._Element, path: Path, name: str, sentences: SentenceMode | None
) -> Iterator[Imported]:
    """A corpus gives a document for each of its texts."""
    texts = list(root.iter("{*}TEI", "{*}TEI.2")) or [root]
    for number, text in enumerate(texts, 1):
        title = name if len(texts) == 1 else f"{name} {number}"
        yield from_text(title, text_of(text, _LAYOUT), sentences)
