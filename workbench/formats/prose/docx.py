"""Word documents, as they print with every tracked change accepted. Notes come last.

Elements go by their local names, which strict and transitional Office Open XML share.
"""

import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import ZipFile

from lxml import etree

from workbench.formats.archives import open_zip
from workbench.formats.prose.markup import MarkupRules, text_of
from workbench.formats.prose.plain_text import from_book
from workbench.formats.xml_files import attribute, parse_xml
from workbench.model.corpus import Imported
from workbench.model.text import SentenceMode

# A text box is stored twice, the second time as a Fallback. Properties hold tab stops, not tabs.
_UNREAD = frozenset(("del", "moveFrom", "Fallback", "pPr", "rPr", "rt"))
_UNREAD_IF = {"sdt": "{*}sdtPr/{*}showingPlcHdr", "tr": "{*}trPr/{*}del"}
_OFF = ("0", "false", "off", "none")
_SYMBOL_FONT = dict(
    zip(
        "abgdezhqiklmnxoprstufcywGDQLXPSFYW\xb0\xb1\xb4\xae\xa3\xb3",
        "αβγδεζηθικλμνξοπρστυφχψωΓΔΘΛΞΠΣΦΨΩ°±×→≤≥",
        strict=True,
    )
)


def _setting(element: etree._Element | None, path: str) -> str | None:
    """The value of a property, "" for one that is simply on, and None if it is not set."""
    found = None if element is None else element.find(path)
    return None if found is None else attribute(found, "val")


def _symbol(element: etree._Element) -> str:
    code = chr(int(attribute(element, "char") or "0", 16) & 0xFF)
    return _SYMBOL_FONT.get(code, " ") if attribute(element, "font") == "Symbol" else " "


_MARKS: dict[str, str | Callable[[etree._Element], str]] = {
    "br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "‑", "sym": _symbol,
}  # fmt: skip


class _Styles:
    """A document's styles, through which a run inherits its properties."""

    def __init__(self, parts: list[etree._Element]) -> None:
        styles = (style for part in parts for style in part.iter("{*}style"))
        self._by_id = {attribute(style, "styleId"): style for style in styles}
        self._known: dict[tuple[str | None, str], str | None] = {}

    def _of_style(self, id_: str | None, path: str) -> str | None:
        if (id_, path) not in self._known:
            self._known[id_, path] = None  # So that styles based on each other end the search.
            if (style := self._by_id.get(id_ or "")) is not None:
                own = _setting(style, path)
                base = _setting(style, "{*}basedOn")
                self._known[id_, path] = self._of_style(base, path) if own is None else own
        return self._known[id_, path]

    def of_run(self, run: etree._Element, name: str) -> str | None:
        path = f"{{*}}rPr/{{*}}{name}"
        paragraph = next(run.iterancestors("{*}p"), None)
        settings = (
            _setting(run, path),
            self._of_style(_setting(run, "{*}rPr/{*}rStyle"), path),
            self._of_style(_setting(paragraph, "{*}pPr/{*}pStyle"), path),
        )
        return next((setting for setting in settings if setting is not None), None)

    def unread(self, name: str, element: etree._Element) -> bool:
        if name == "r":
            return self.of_run(element, "vanish") not in (None, *_OFF)
        if name in _UNREAD_IF:
            return _setting(element, _UNREAD_IF[name]) not in (None, *_OFF)
        return name in _UNREAD

    def raised(self, name: str, element: etree._Element) -> bool:
        return name == "r" and self.of_run(element, "vertAlign") == "superscript"


def _runs_on(paragraph: etree._Element) -> bool:
    """Whether it is a drop capital, or its paragraph mark is deleted or hidden."""
    frame = paragraph.find("{*}pPr/{*}framePr")
    if frame is not None and attribute(frame, "dropCap") in ("drop", "margin"):
        return True
    marks = (f"{{*}}pPr/{{*}}rPr/{{*}}{name}" for name in ("del", "moveFrom", "vanish"))
    return any(_setting(paragraph, mark) not in (None, *_OFF) for mark in marks)


def _join_paragraphs(root: etree._Element) -> None:
    """A paragraph that runs on takes over the content of the next."""
    first = None
    for paragraph in list(root.iter("{*}p")):
        runs_on = _runs_on(paragraph)
        if first is not None and first.getparent() is paragraph.getparent():
            first.extend(paragraph)
        else:
            first = paragraph
        first = first if runs_on else None


def _related(archive: ZipFile, part: str, kind: str) -> list[str]:
    folder, file = posixpath.split(part)
    table = posixpath.join(folder, "_rels", f"{file}.rels")
    links = parse_xml(archive.read(table), table) if table in archive.namelist() else ()
    targets = (link.get("Target") for link in links if link.get("Type", "").endswith(f"/{kind}"))
    return [posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets]


def read(data: bytes, path: Path, name: str, sentences: SentenceMode | None) -> Iterator[Imported]:
    with open_zip(data, name) as archive:
        (main,) = _related(archive, "", "officeDocument")
        notes = [*_related(archive, main, "footnotes"), *_related(archive, main, "endnotes")]
        roots = [parse_xml(archive.read(part), name) for part in (main, *notes)]
        style_parts = _related(archive, main, "styles")
        styles = _Styles([parse_xml(archive.read(part), name) for part in style_parts])
    if roots[0].find("{*}body") is None:
        raise ValueError("it has no body")
    rules = MarkupRules(
        blocks=("p",),
        skipped=styles.unread,
        marks=_MARKS,
        aside=lambda name, _: name == "txbxContent",
        raised=styles.raised,
        has_text=lambda name: name == "t",
    )
    for root in roots:
        _join_paragraphs(root)
    yield from_book(name, "\n".join(filter(None, (text_of(r, rules) for r in roots))), sentences)
