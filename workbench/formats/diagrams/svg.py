"""Diagrams as SVG, one under another. Their words stay text."""

from collections.abc import Iterable
from io import StringIO
from itertools import chain
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import TextIO

from lxml import etree

from workbench.formats.diagrams.drawing import CORNER, Drawing, drawing, text_width
from workbench.formats.xml_files import opening
from workbench.model.corpus import AnalysedDocument

_NAMESPACE = "http://www.w3.org/2000/svg"
_IN_MEMORY = 2**22


def _element(name: str, text: str | None = None, **attributes: float | str) -> etree._Element:
    made = etree.Element(name)
    for key, value in attributes.items():
        made.set(key.replace("_", "-"), value if isinstance(value, str) else f"{value:.1f}")
    made.text = text
    return made


def _group(picture: Drawing, top: float) -> etree._Element:
    group, r = _element("g", transform=f"translate(0 {top:.1f})"), CORNER
    for arc in picture.arcs:
        path = (
            f"M{arc.left:.1f} {arc.foot:.1f} V{arc.top + r:.1f} q0 {-r} {r} {-r} "
            f"H{arc.right - r:.1f} q{r} 0 {r} {r} V{arc.foot:.1f}"
        )
        group.append(
            _element("path", d=path, fill="none", stroke=arc.colour, stroke_width=arc.weight)
        )
    for label in picture.labels:
        x, y, size = label.x, label.y, label.size
        if label.backed:
            width = text_width(label.text, size) + 3
            left, above = x - width / 2, y - size + 1
            group.append(_element("rect", x=left, y=above, width=width, height=size, fill="white"))
        anchor = "middle" if label.centred else "start"
        text = _element("text", label.text, x=x, y=y, font_size=size, fill=label.colour)
        text.set("text-anchor", anchor)
        group.append(text)
    return group


def _markup(element: etree._Element) -> str:
    return etree.tostring(element, encoding="unicode", pretty_print=True)


def _write(pictures: Iterable[Drawing], out: TextIO) -> None:
    """The size comes first in the file and is known last, so the pictures wait on the disk."""
    width, height = 1.0, 0.0
    with SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8") as groups:
        for picture in pictures:
            groups.write(_markup(_group(picture, height)))
            width, height = max(width, picture.width), height + picture.height
        height = height or 1
        root = {"xmlns": _NAMESPACE, "width": f"{width:.0f}pt", "height": f"{height:.0f}pt"}
        root |= {"viewBox": f"0 0 {width:.0f} {height:.0f}", "font-family": "sans-serif"}
        out.write(opening("svg", root))
        out.write(_markup(_element("rect", width=width, height=height, fill="white")))
        groups.seek(0)
        copyfileobj(groups, out)
    out.write("</svg>\n")


def as_svg(pictures: Iterable[Drawing]) -> str:
    out = StringIO()
    _write(pictures, out)
    return out.getvalue()


def write(documents: Iterable[AnalysedDocument], out: TextIO, confirmed_only: bool) -> None:
    _write((drawing(analysed, confirmed_only) for analysed in chain.from_iterable(documents)), out)
