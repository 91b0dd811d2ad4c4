"""Drawings as SVG, one under another. Their words stay text."""

from collections.abc import Iterable
from io import StringIO
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import TextIO

from lxml import etree

from workbench.formats.diagrams.display_list import DASH, Drawing, Pen, Point, text_width
from workbench.formats.diagrams.drawing import drawings
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.xml_files import opening
from workbench.model.corpus import AnalysedDocument

_NAMESPACE = "http://www.w3.org/2000/svg"
_IN_MEMORY = 2**22
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}


def _element(name: str, text: str | None = None, **attributes: float | str) -> etree._Element:
    made = etree.Element(name)
    for key, value in attributes.items():
        made.set(key.replace("_", "-"), value if isinstance(value, str) else f"{value:.1f}")
    made.text = text
    return made


def _at(*points: Point) -> str:
    return " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _line(path: str, pen: Pen) -> etree._Element:
    line = _element("path", d=path, fill="none", stroke=pen.colour, stroke_width=pen.weight)
    if pen.dashed:
        line.set("stroke-dasharray", _at(DASH))
    return line


def _group(picture: Drawing, top: float) -> etree._Element:
    group = _element("g", transform=f"translate({_at((picture.indent, top))})")
    for points, pen, filled in picture.shapes:
        if filled:
            group.append(_element("polygon", points=_at(*points), fill=pen.colour))
        else:
            group.append(_line(f"M{_at(*points)}", pen))
    for stroke in picture.strokes:
        bends = "".join(f"L{_at(start)} Q{_at(*curve)} " for start, *curve in stroke.rounded())
        path, pen = f"M{_at(stroke.points[0])} {bends}L{_at(stroke.points[-1])}", stroke.pen
        group.append(_line(path, pen))
        if stroke.arrow:
            group.append(_element("polygon", points=_at(*stroke.arrowhead), fill=pen.colour))
    for label in picture.labels:
        x, y, size = label.x, label.y, label.size
        if fill := label.backing:
            width = text_width(label.text, size)
            left, above = x - width * label.anchor - 1, y - size * 0.85
            box = _element("rect", x=left, y=above, width=width + 2, height=size * 1.1, fill=fill)
            group.append(box)
        text = _element("text", label.text, x=x, y=y, font_size=size, fill=label.colour)
        text.set("text-anchor", _ANCHORS[label.anchor])
        if label.style:
            text.set("font-weight" if label.style == "bold" else "font-style", label.style)
        if label.angle:
            text.set("transform", f"rotate({-label.angle} {_at((x, y))})")
        group.append(text)
    return group


def _markup(element: etree._Element) -> str:
    return etree.tostring(element, encoding="unicode", pretty_print=True)


def _write(pictures: Iterable[Drawing], out: TextIO, paper: str = "white") -> None:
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
        out.write(_markup(_element("rect", width=width, height=height, fill=paper)))
        groups.seek(0)
        copyfileobj(groups, out)
    out.write("</svg>\n")


def as_svg(pictures: Iterable[Drawing], paper: str = "white") -> str:
    out = StringIO()
    _write(pictures, out, paper)
    return out.getvalue()


def write(
    documents: Iterable[AnalysedDocument],
    out: TextIO,
    confirmed_only: bool,
    options: PictureOptions = DEFAULT,
) -> None:
    _write(drawings(documents, options, confirmed_only), out)
