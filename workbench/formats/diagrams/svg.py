"""Diagrams as SVG, one under another. Their words stay text."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from lxml import etree

from workbench.formats.diagrams.drawing import CORNER, Drawing, drawing, text_width
from workbench.model.corpus import AnalysedSentence

_NAMESPACE = "http://www.w3.org/2000/svg"


def _add(parent: etree._Element, name: str, **attributes: float | str) -> etree._Element:
    values = {
        k.replace("_", "-"): v if isinstance(v, str) else f"{v:.1f}" for k, v in attributes.items()
    }
    return etree.SubElement(parent, f"{{{_NAMESPACE}}}{name}", values)


def _draw(group: etree._Element, picture: Drawing) -> None:
    r = CORNER
    for arc in picture.arcs:
        path = (
            f"M{arc.left:.1f} {arc.foot:.1f} V{arc.top + r:.1f} q0 {-r} {r} {-r} "
            f"H{arc.right - r:.1f} q{r} 0 {r} {r} V{arc.foot:.1f}"
        )
        _add(group, "path", d=path, fill="none", stroke=arc.colour, stroke_width=arc.weight)
    for label in picture.labels:
        if label.backed:
            width, height = text_width(label.text, label.size) + 3, label.size
            _add(
                group,
                "rect",
                x=label.x - width / 2,
                y=label.y - height + 1,
                width=width,
                height=height,
                fill="white",
            )
        anchor = "middle" if label.centred else "start"
        text = _add(
            group,
            "text",
            x=label.x,
            y=label.y,
            font_size=label.size,
            fill=label.colour,
            text_anchor=anchor,
        )
        text.text = label.text


def as_svg(pictures: Sequence[Drawing]) -> str:
    width, height = (
        max((p.width for p in pictures), default=1),
        sum(p.height for p in pictures) or 1,
    )
    size = {
        "width": f"{width:.0f}pt",
        "height": f"{height:.0f}pt",
        "viewBox": f"0 0 {width:.0f} {height:.0f}",
    }
    root = etree.Element(
        f"{{{_NAMESPACE}}}svg", size | {"font-family": "sans-serif"}, {None: _NAMESPACE}
    )
    _add(root, "rect", width=width, height=height, fill="white")
    top = 0.0
    for picture in pictures:
        _draw(_add(root, "g", transform=f"translate(0 {top:.1f})"), picture)
        top += picture.height
    return etree.tostring(root, encoding="unicode", pretty_print=True)


def write(sentences: Iterable[AnalysedSentence], out: TextIO, confirmed_only: bool) -> None:
    out.write(as_svg([drawing(analysed, confirmed_only) for analysed in sentences]))
