"""Which words of a TEI transcription or critical edition make up the text as edited.

See chapters 3 (core), 11 (primary sources) and 12 (critical apparatus) of the TEI Guidelines.
"""

from lxml import etree

from workbench.formats.xml_files import XML_ID, name_of

_EDITED = ("corr", "reg", "expan", "ex", "supplied")
_EDITED_FORM_OF = {"sic": "corr", "orig": "reg", "abbr": "expan"}
_BESIDE_BASE_TEXT = ("location-referenced", "double-end-point")


def _reading(group: etree._Element) -> etree._Element | None:
    """Of an `app` its lemma or first reading. Of a `choice`, the editor's form."""
    if name_of(group) == "choice":
        return min(group, key=lambda child: name_of(child) not in _EDITED, default=None)
    readings = group.xpath("*|*[local-name()='rdgGrp']/*")
    found = [child for child in readings if name_of(child) in ("lem", "rdg")]
    return min(found, key=lambda child: name_of(child) != "lem", default=None)


def is_rejected(name: str, element: etree._Element) -> bool:
    """Whether it is deleted, or another form stands for it."""
    parent = element.getparent()
    if name == "am":
        return name_of(parent) == "expan"
    if name in _EDITED_FORM_OF and not element.tail and element.getnext() is not None:
        return name_of(element.getnext()) == _EDITED_FORM_OF[name]
    return name == "surplus" or (name == "del" and name_of(parent) != "restore")


def _clear_deleted_spans(text: etree._Element) -> None:
    """A `delSpan` deletes all up to the end of the element that it points to."""
    if text.find(".//{*}delSpan") is None:
        return
    ahead = {element.get(XML_ID) for element in text.iter(etree.Element)}
    ends: set[str] = set()
    for event, element in etree.iterwalk(text, events=("start", "end")):
        if event == "start":
            element.text = None if ends else element.text
            if name_of(element) == "delSpan":
                ends |= {element.get("spanTo", "").lstrip("#")} & ahead
        else:
            ahead.discard(element.get(XML_ID))
            ends.discard(element.get(XML_ID))
            element.tail = None if ends else element.tail


def _clear_apparatus(text: etree._Element) -> None:
    """Only in parallel segmentation does an `app` stand in place of words of the text."""
    declared = text.find(".//{*}variantEncoding")
    method = "" if declared is None else declared.get("method")
    for entry in list(text.iter("{*}app")):
        is_listed = entry.get("loc") and name_of(entry.getparent()).startswith(("div", "back"))
        if method in _BESIDE_BASE_TEXT or is_listed or (entry.get("from") and not method):
            entry.clear(keep_tail=True)


def resolve_alternatives(text: etree._Element) -> None:
    """Leaves one reading wherever there are several, and empties the spans that are deleted."""
    _clear_deleted_spans(text)
    _clear_apparatus(text)
    for group in list(text.iter("{*}choice", "{*}app")):
        reading = _reading(group)
        group[:] = [] if reading is None else [reading]
