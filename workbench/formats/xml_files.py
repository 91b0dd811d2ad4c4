"""What the XML formats share."""

import re
from collections.abc import Mapping

from lxml import etree

from workbench.formats.limits import too_deep
from workbench.model.errors import WorkbenchError

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse_xml(data: bytes, name: str) -> etree._Element:
    """The root element. Entities from outside the file are never fetched."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True)
    try:
        return etree.fromstring(data, parser)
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
