"""What the XML formats share."""

import codecs
import re
from collections.abc import Mapping
from html.entities import html5

from lxml import etree

from workbench.formats.limits import too_deep
from workbench.model.errors import WorkbenchError

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITY = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(?!(?:amp|lt|gt|quot|apos);)(\w+;)", re.DOTALL)

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def name_of(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: etree._Element, name: str) -> str:
    """Its value in whichever namespace, or ""."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


def _with_standard_entities(data: bytes) -> bytes:
    """Those of ISO 8879 and HTML, such as `&eacute;`, are declared in DTDs that we never fetch."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = re.sub(r"\A<\?xml[^>]*>", "", data.decode("utf-16", "replace")).encode()
    declared = set(re.findall(rb"<!ENTITY\s+(\w+)", data))

    def numbered(found: re.Match[bytes]) -> bytes:
        text = found[1] and found[1][:-1] not in declared and html5.get(found[1].decode())
        return b"".join(b"&#%d;" % ord(character) for character in text) if text else found[0]

    return _ENTITY.sub(numbered, data)


def parse_xml(data: bytes, name: str) -> etree._Element:
    """The root element. Entities from outside the file are never fetched."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        return etree.fromstring(_with_standard_entities(data), parser)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg.lower():
            raise too_deep(name) from error
        raise WorkbenchError(f"{name} is not well-formed XML: {error.msg}. Mend that.") from error


def xml_safe(text: str) -> str:
    """`text` with U+FFFD for each character that XML cannot hold, even escaped."""
    return text if text.isprintable() else _FORBIDDEN.sub("\ufffd", text)


def element(name: str, attributes: Mapping[str, str], text: str | None = None) -> etree._Element:
    made = etree.Element(name, {key: xml_safe(value) for key, value in attributes.items()})
    made.text = text and xml_safe(text)
    return made


def opening(name: str, attributes: Mapping[str, str]) -> str:
    """A start tag on its own line, in ASCII, for a file that is written as a stream."""
    return etree.tostring(element(name, attributes)).decode().removesuffix("/>") + ">\n"
