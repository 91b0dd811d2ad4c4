"""Drawings as PDF, a page each, and as PNG, one under another."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain, groupby
from math import cos, radians, sin
from operator import itemgetter
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from workbench.formats.diagrams.display_list import DASH, Drawing, Label, Pen, Point, Shape, Stroke
from workbench.formats.diagrams.drawing import drawings
from workbench.formats.diagrams.font import font
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.signatures import OUR_PDF
from workbench.model.corpus import AnalysedDocument
from workbench.model.errors import WorkbenchError
from workbench.model.text import REMEMBERED_WORDS

_NOTHING = "There is no sentence to draw. Give a text with words."
_DPI = 200
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 65_000
_EMBOLDENING, _OBLIQUE = 0.045, 0.2
"""The font has one face. Bold is that with an outline, in ems, and italic is that sheared."""
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u065f\u066e-\u06ef]+(?: [\u0590-\u065f\u066e-\u06ef]+)*")
"""Words in Hebrew or Arabic letters. PDF sets glyphs from the left, in the order given."""

rl_config.useA85 = False  # It makes a file larger, and is slow.


@cache
def _rgb(colour: str) -> str:
    return "{:.3f} {:.3f} {:.3f}".format(*HexColor(colour).rgb())


def _at(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _pen(pen: Pen) -> str:
    return f"{_rgb(pen.colour)} RG {pen.weight} w [{' '.join(map(str, DASH)) * pen.dashed}] 0 d"


def _shape(shape: Shape) -> str:
    path = f"{_at(shape.points[0])} m {' l '.join(map(_at, shape.points[1:]))} l"
    return (
        f"{_rgb(shape.pen.colour)} rg {path} f" if shape.filled else f"{_pen(shape.pen)} {path} S"
    )


@cache
def _template(corners: int) -> str:
    return f"%.1f %.1f m {'%.1f %.1f l %.1f %.1f %.1f %.1f y ' * corners}%.1f %.1f l S"


def _paths(strokes: Iterable[Stroke]) -> Iterator[str]:
    """In PDF's operators. They are much quicker to write than through ReportLab's paths."""
    for pen, alike in groupby(strokes, lambda stroke: stroke.pen):
        yield _pen(pen)
        for stroke in alike:
            points = chain(stroke.points[:1], *stroke.rounded(), stroke.points[-1:])
            yield _template(len(stroke.points) - 2) % tuple(chain.from_iterable(points))
            if stroke.arrow:
                yield _shape(Shape(stroke.arrowhead, pen, filled=True))


def _setter(canvas: Any) -> Callable[[str, float], tuple[float, str]]:
    """Gives a text's width and the operators that show it, in this file's subsets of the font."""
    face, document = font(), canvas._doc

    @cache
    def glyph(character: str) -> tuple[float, str, str]:
        """Its width in ems, the name of its subset, and its code there."""
        ((subset, code),) = face.splitString(character, document)
        name = face.getSubsetInternalName(subset, document)
        return face.stringWidth(character, 1), name, code.hex()

    @lru_cache(REMEMBERED_WORDS)
    def set_text(text: str, size: float) -> tuple[float, str]:
        glyphs = list(map(glyph, _RIGHT_TO_LEFT.sub(lambda words: words[0][::-1], text)))
        return size * sum([width for width, _, _ in glyphs]), " ".join(
            f"{subset} {size} Tf <{''.join([code for _, _, code in run])}> Tj"
            for subset, run in groupby(glyphs, itemgetter(1))
        )

    return set_text


def _styled(label: Label, width: float, shown: str) -> str:
    """The operators for a label that is bold, italic or turned."""
    colour, across, up = _rgb(label.colour), cos(radians(label.angle)), sin(radians(label.angle))
    outline = label.size * _EMBOLDENING * (label.style == "bold")
    shear = _OBLIQUE * (label.style == "italic")
    back = (width + outline * len(label.text)) * label.anchor
    matrix = (f"{k:.3f}" for k in (across, -up, shear * across - up, -shear * up - across))
    shown = f"{' '.join(matrix)} {_at((label.x - back * across, label.y + back * up))} Tm {shown}"
    if outline:
        shown = f"{colour} RG [] 0 d {outline:.2f} w {outline:.2f} Tc 2 Tr {shown} 0 Tc 0 Tr"
    return f"{colour} rg {shown}"


def _operators(
    picture: Drawing, top: float, set_text: Callable[[str, float], tuple[float, str]]
) -> str:
    shapes, words = [*map(_shape, picture.shapes), *_paths(picture.strokes)], []
    for label in picture.labels:
        text, x, y, size, colour, anchor, backing, style, angle = label
        width, shown = set_text(text, size)
        if style or angle:
            words.append(_styled(label, width, shown))
            continue
        x -= width * anchor
        if backing:
            box = f"{x - 1:.1f} {y - size * 0.85:.1f} {width + 2:.1f} {size * 1.1:.1f}"
            shapes.append(f"{_rgb(backing)} rg {box} re f")
        words.append(f"{_rgb(colour)} rg 1 0 0 -1 {x:.1f} {y:.1f} Tm {shown}")
    origin = f"q 1 0 0 -1 {picture.indent} {top:.1f} cm"  # y runs down, as in the drawing.
    return "\n".join([origin, *shapes, "BT", *words, "ET Q"])


def write_pages(pages: Iterable[Sequence[Drawing]], out: BinaryIO) -> None:
    canvas = Canvas(out, invariant=True, initialFontName=font().fontName)
    canvas.setCreator(OUR_PDF)
    set_text = _setter(canvas)
    for pictures in pages:
        width, height = max(p.width for p in pictures), sum(p.height for p in pictures)
        canvas.setPageSize((width, height))
        for picture in pictures:
            canvas.addLiteral(_operators(picture, height, set_text))
            height -= picture.height
        canvas.showPage()
    if canvas.getPageNumber() == 1:
        raise WorkbenchError(_NOTHING)
    canvas.save()


def write_bitmap(source: Iterable[Drawing], out: BinaryIO, dpi: int) -> None:
    """As one PNG."""
    from pypdfium2 import PdfDocument

    pictures: list[Drawing] = []
    for picture in source:
        pictures.append(picture)
        sides = max(p.width for p in pictures), sum(p.height for p in pictures)
        width, height = (side * dpi / 72 for side in sides)
        if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
            raise WorkbenchError("That is too much for one PNG. Choose less of it, or PDF.")
    write_pages([pictures] if pictures else [], pdf := BytesIO())
    with PdfDocument(pdf.getvalue()) as document:
        bitmap = document[0].render(dpi / 72)
        bitmap.to_pil().save(out, "png", dpi=(dpi, dpi))


def write_pdf(
    documents: Iterable[AnalysedDocument],
    out: BinaryIO,
    confirmed_only: bool,
    options: PictureOptions = DEFAULT,
) -> None:
    write_pages(([picture] for picture in drawings(documents, options, confirmed_only)), out)


def write_png(
    documents: Iterable[AnalysedDocument],
    out: BinaryIO,
    confirmed_only: bool,
    options: PictureOptions = DEFAULT,
) -> None:
    write_bitmap(drawings(documents, options, confirmed_only), out, _DPI)
