"""Diagrams as PDF, a page each, and as PNG, one under another."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from workbench.formats.diagrams.drawing import CORNER, Drawing, drawing
from workbench.model.corpus import AnalysedSentence
from workbench.model.errors import WorkbenchError

_NOTHING = "There is no sentence to draw. Give a text with words."
_DPI = 200
_MOST_PIXELS = 60_000_000
_LONGEST_SIDE = 65_000
_STROKES = [Path.MOVETO, *[Path.LINETO, Path.CURVE3, Path.CURVE3] * 2, Path.LINETO]
_STYLE: Any = {"pdf.fonttype": 42, "text.parse_math": False, "text.usetex": False}


def _figure(pictures: Sequence[Drawing]) -> Figure:
    width, height = max(p.width for p in pictures), sum(p.height for p in pictures)
    figure = Figure(figsize=(width / 72, height / 72))
    for picture in pictures:
        points = Affine2D().scale(1, -1).translate(0, height).scale(1 / 72) + figure.dpi_scale_trans
        for arc in picture.arcs:
            left, right, top, bend = arc.left, arc.right, arc.top, arc.top + CORNER
            xs = left, left, left, left + CORNER, right - CORNER, right, right, right
            ys = arc.foot, bend, top, top, top, top, bend, arc.foot
            path = Path(list(zip(xs, ys, strict=True)), _STROKES)
            figure.add_artist(
                PathPatch(path, fill=False, ec=arc.colour, lw=arc.weight, transform=points)
            )
        for label in picture.labels:
            figure.text(
                label.x,
                label.y,
                label.text,
                size=label.size,
                color=label.colour,
                ha="center" if label.centred else "left",
                bbox={"facecolor": "white", "linewidth": 0, "pad": 1} if label.backed else None,
                transform=points,
            )
        height -= picture.height
    return figure


def write_pdf(sentences: Iterable[AnalysedSentence], out: BinaryIO, confirmed_only: bool) -> None:
    # A character that the font lacks is drawn as a box, which needs no warning.
    with warnings.catch_warnings(action="ignore"), rc_context(_STYLE), PdfPages(out) as pages:
        for analysed in sentences:
            pages.savefig(_figure([drawing(analysed, confirmed_only)]))
        if not pages.get_pagecount():
            raise WorkbenchError(_NOTHING)


def write_png(sentences: Iterable[AnalysedSentence], out: BinaryIO, confirmed_only: bool) -> None:
    pictures: list[Drawing] = []
    for analysed in sentences:
        pictures.append(drawing(analysed, confirmed_only))
        sides = max(p.width for p in pictures), sum(p.height for p in pictures)
        width, height = (side * _DPI / 72 for side in sides)
        if width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE:
            raise WorkbenchError("That is too much for one PNG. Choose fewer sentences, or PDF.")
    if not pictures:
        raise WorkbenchError(_NOTHING)
    with warnings.catch_warnings(action="ignore"), rc_context(_STYLE):
        _figure(pictures).savefig(out, format="png", dpi=_DPI)
