"""Diagrams as PDF, a page each, and as PNG, one under another."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from workbench.formats.diagrams.display_list import DASH, Drawing, Point, Stroke
from workbench.formats.diagrams.drawing import drawings
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.signatures import OUR_PDF
from workbench.model.corpus import AnalysedDocument
from workbench.model.errors import WorkbenchError
from workbench.model.text import REMEMBERED_WORDS

_NOTHING = "There is no sentence to draw. Give a text with words."
_DPI = 200
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 65_000

rl_config.useA85 = False  # It makes a file larger, and is slow.


@cache
def _font() -> Any:
    """DejaVu Sans, which has Greek, Cyrillic and IPA. It is matplotlib's, found unimported."""
    spec = find_spec("matplotlib")
    assert spec and spec.origin
    font = TTFont("DejaVu", Path(spec.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf")
    pdfmetrics.registerFont(font)
    return font


@cache
def _rgb(colour: str) -> str:
    return "{:.3f} {:.3f} {:.3f}".format(*HexColor(colour).rgb())


def _path(stroke: Stroke) -> str:
    """In PDF's operators. They are much quicker to write than through ReportLab's paths."""

    def at(point: Point) -> str:
        return f"{point[0]:.1f} {-point[1]:.1f}"

    pen, colour = stroke.pen, _rgb(stroke.pen.colour)
    dash = " ".join(map(str, DASH)) * pen.dashed
    parts = [f"{colour} RG {pen.weight} w [{dash}] 0 d {at(stroke.points[0])} m"]
    parts += [f"{at(start)} l {at(corner)} {at(end)} y" for start, corner, end in stroke.rounded()]
    parts.append(f"{at(stroke.points[-1])} l S")
    if stroke.arrow:
        parts.append("{} rg {} m {} l {} l f".format(colour, *map(at, stroke.arrowhead)))
    return " ".join(parts)


def _setter(canvas: Any) -> Callable[[str, float], tuple[float, str]]:
    """Gives a text's width and the operators that show it, in this file's subsets of the font."""
    font, document = _font(), canvas._doc

    @lru_cache(REMEMBERED_WORDS)
    def set_text(text: str, size: float) -> tuple[float, str]:
        return font.stringWidth(text, size), " ".join(
            f"{font.getSubsetInternalName(subset, document)} {size} Tf <{codes.hex()}> Tj"
            for subset, codes in font.splitString(text, document)
        )

    return set_text


def _operators(
    picture: Drawing, top: float, set_text: Callable[[str, float], tuple[float, str]]
) -> str:
    shapes, words = list(map(_path, picture.strokes)), []
    for text, x, y, size, colour, anchor, backing in picture.labels:
        width, shown = set_text(text, size)
        x -= width * anchor
        if backing:
            box = f"{x - 1:.1f} {-y - size / 4:.1f} {width + 2:.1f} {size * 1.1:.1f}"
            shapes.append(f"{_rgb(backing)} rg {box} re f")
        words.append(f"{_rgb(colour)} rg 1 0 0 1 {x:.1f} {-y:.1f} Tm {shown}")
    origin = f"q 1 0 0 1 {picture.indent} {top:.1f} cm"
    return "\n".join([origin, *shapes, "BT", *words, "ET Q"])


def _write(pages: Iterable[Sequence[Drawing]], out: BinaryIO) -> None:
    canvas = Canvas(out, invariant=True, initialFontName=_font().fontName)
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


def write_pdf(
    documents: Iterable[AnalysedDocument],
    out: BinaryIO,
    confirmed_only: bool,
    options: PictureOptions = DEFAULT,
) -> None:
    _write(([picture] for picture in drawings(documents, options, confirmed_only)), out)


def write_png(
    documents: Iterable[AnalysedDocument],
    out: BinaryIO,
    confirmed_only: bool,
    options: PictureOptions = DEFAULT,
) -> None:
    from pypdfium2 import PdfDocument

    pictures: list[Drawing] = []
    for picture in drawings(documents, options, confirmed_only):
        pictures.append(picture)
        sides = max(p.width for p in pictures), sum(p.height for p in pictures)
        width, height = (side * _DPI / 72 for side in sides)
        if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
            raise WorkbenchError("That is too much for one PNG. Choose fewer sentences, or PDF.")
    _write([pictures] if pictures else [], pdf := BytesIO())
    with PdfDocument(pdf.getvalue()) as document:
        document[0].render(_DPI / 72).to_pil().save(out, "png", dpi=(_DPI, _DPI))
