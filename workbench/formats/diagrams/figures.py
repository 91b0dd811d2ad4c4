"""Diagrams as PDF, a page each, and as PNG, one under another."""

import warnings
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any, BinaryIO

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Transform

from workbench.formats.diagrams.drawing import CORNER, Drawing, drawing
from workbench.model.corpus import AnalysedDocument
from workbench.model.errors import WorkbenchError
from workbench.model.text import REMEMBERED_WORDS

_NOTHING = "There is no sentence to draw. Give a text with words."
_DPI = 200
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 65_000
_STROKES = [Path.MOVETO, *[Path.LINETO, Path.CURVE3, Path.CURVE3] * 2, Path.LINETO]
_STYLE: Any = {"pdf.fonttype": 42, "text.parse_math": False, "text.usetex": False}


@cache
def _font(size: float) -> FontProperties:
    return FontProperties(size=size)


@lru_cache(REMEMBERED_WORDS)
def _width(text: str, size: float) -> float:
    return text_to_path.get_text_width_height_descent(text, _font(size), ismath=False)[0]


class _Diagram(Artist):
    """One artist draws it all. One for each arc and label takes nearly twice as long."""

    def __init__(self, picture: Drawing, points: Transform) -> None:
        super().__init__()
        self._picture, self._points = picture, points

    def draw(self, renderer: Any) -> None:
        pen, points = renderer.new_gc(), Affine2D(self._points.get_matrix())
        for arc in self._picture.arcs:
            left, right, top, bend = arc.left, arc.right, arc.top, arc.top + CORNER
            xs = left, left, left, left + CORNER, right - CORNER, right, right, right
            ys = arc.foot, bend, top, top, top, top, bend, arc.foot
            pen.set_foreground(arc.colour)
            pen.set_linewidth(arc.weight)
            renderer.draw_path(pen, Path(list(zip(xs, ys, strict=True)), _STROKES), points)
        pen.set_linewidth(0)
        for label in self._picture.labels:
            width = _width(label.text, label.size)
            left = label.x - width / 2 * label.centred
            if label.backed:
                box = Affine2D().scale(width + 2, -label.size).translate(left - 1, label.y + 1)
                renderer.draw_path(pen, Path.unit_rectangle(), box + points, (1, 1, 1, 1))
            x, y = points.transform((left, label.y))
            if renderer.flipy():
                y = renderer.get_canvas_width_height()[1] - y
            pen.set_foreground(label.colour)
            renderer.draw_text(pen, x, y, label.text, _font(label.size), 0)
        pen.restore()


def _figure(pictures: Sequence[Drawing]) -> Figure:
    width, height = max(p.width for p in pictures), sum(p.height for p in pictures)
    figure = Figure(figsize=(width / 72, height / 72))
    for picture in pictures:
        points = Affine2D().scale(1, -1).translate(0, height).scale(1 / 72) + figure.dpi_scale_trans
        figure.add_artist(_Diagram(picture, points))
        height -= picture.height
    return figure


def write_pdf(documents: Iterable[AnalysedDocument], out: BinaryIO, confirmed_only: bool) -> None:
    # A character that the font lacks is drawn as a box, which needs no warning.
    with warnings.catch_warnings(action="ignore"), rc_context(_STYLE), PdfPages(out) as pages:
        for analysed in chain.from_iterable(documents):
            pages.savefig(_figure([drawing(analysed, confirmed_only)]))
        if not pages.get_pagecount():
            raise WorkbenchError(_NOTHING)


def write_png(documents: Iterable[AnalysedDocument], out: BinaryIO, confirmed_only: bool) -> None:
    pictures: list[Drawing] = []
    for analysed in chain.from_iterable(documents):
        pictures.append(drawing(analysed, confirmed_only))
        sides = max(p.width for p in pictures), sum(p.height for p in pictures)
        width, height = (side * _DPI / 72 for side in sides)
        if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
            raise WorkbenchError("That is too much for one PNG. Choose fewer sentences, or PDF.")
    if not pictures:
        raise WorkbenchError(_NOTHING)
    with warnings.catch_warnings(action="ignore"), rc_context(_STYLE):
        _figure(pictures).savefig(out, format="png", dpi=_DPI)
