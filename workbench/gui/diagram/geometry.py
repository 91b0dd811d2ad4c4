"""Where a picture's parts lie, and what is under the pointer.

y is 0 at the top of the words, so the linkage has negative y. The view scrolls and zooms.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF

from workbench.formats.diagrams.arc_layout import Span, lay_out
from workbench.gui import theme
from workbench.gui.diagram.picture import Picture, PictureArc

_GAP = 10
_FOOT = 6
_REACH = 5
"""How far from an arc's leg a click still hits it."""
_LONGEST_WORD = 320


class Fonts:
    """The diagram's fonts, with their metrics."""

    def __init__(self) -> None:
        self.word = theme.font(1.2)
        self.small = theme.font(0.9)
        self.bold = theme.font(0.9, bold=True)
        self.italic = theme.font(0.9, italic=True)
        self.word_metrics = QFontMetricsF(self.word)
        self.small_metrics = QFontMetricsF(self.small)
        self.bold_metrics = QFontMetricsF(self.bold)


@dataclass(frozen=True, slots=True)
class ArcShape:
    """An arc with its place in the layout."""

    arc: PictureArc
    start: float
    end: float
    foot: float
    top: float
    label_width: float


class DiagramGeometry:
    """The layout of a picture, with hit testing."""

    def __init__(
        self, picture: Picture, fonts: Fonts, room: float, earlier: Sequence[float] = ()
    ) -> None:
        """Arcs spread out, or close up as far as their labels allow, to fill the height `room`."""
        self.picture = picture
        self.fonts = fonts
        self.word_height = fonts.word_metrics.height() + 2
        self.line_height = fonts.small_metrics.height()
        self.label_height = fonts.small_metrics.capHeight() * 1.6
        self.words_height = self.word_height + 2 * self.line_height + 4
        self.widths = self._column_widths()

        tiers = (picture.links, picture.tree)
        spans = [
            [Span(arc.left, arc.right, self.text_width(arc.text) + 14) for arc in arcs]
            for arcs in tiers
        ]
        layout = lay_out(self.widths, spans, _GAP, _FOOT, earlier)
        self.centres = layout.centres
        above, below = (max((arc.level for arc in tier), default=0) for tier in layout.tiers)
        spare = room - self.words_height - 2 * self.label_height
        closest = self.label_height + 1
        self.step = min(max(spare / max(above + below, 1), closest), 2 * closest)

        self.shapes = []
        for arcs, tier, placed, foot, away in zip(
            tiers, spans, layout.tiers, (0, self.words_height), (-1, 1), strict=True
        ):
            for arc, span, place in zip(arcs, tier, placed, strict=True):
                top = foot + away * (place.level * self.step + 2)
                self.shapes.append(
                    ArcShape(arc, place.start, place.end, foot, top, span.width - 10)
                )
        top = -above * self.step - self.label_height
        bottom = self.words_height + below * self.step + self.label_height / (1 if below else 2)
        self.bounds = QRectF(-_GAP, top, layout.width + 2 * _GAP, bottom - top)

    def text_width(self, text: str) -> float:
        return self.fonts.bold_metrics.horizontalAdvance(text)

    def _column_widths(self) -> list[float]:
        widths = [
            max(self.fonts.word_metrics.horizontalAdvance(word.text), self.text_width(word.tag))
            for word in self.picture.words
        ]
        for gloss in self.picture.glosses:
            columns = range(gloss.first, gloss.last + 1)
            # Room for the tick from the start, so that confirming a sense moves nothing.
            tick = 0 if gloss.standing == "plain" else 10
            needed = self.fonts.small_metrics.horizontalAdvance(gloss.text) + tick
            for column in columns:
                widths[column] = max(widths[column], needed / len(columns))
        return [min(width, _LONGEST_WORD) for width in widths]

    def word_box(self, first: int, last: int) -> QRectF:
        left = self.centres[first] - self.widths[first] / 2 - _GAP / 2 + 1
        right = self.centres[last] + self.widths[last] / 2 + _GAP / 2 - 1
        return QRectF(left, 1, right - left, self.words_height - 2)

    def label_box(self, shape: ArcShape, visible: QRectF) -> QRectF:
        """A label stays on the part of its arc that is in view."""
        half = shape.label_width / 2
        inset = half + visible.width() / 6
        x = (shape.start + shape.end) / 2
        if shape.start < visible.left() or shape.end > visible.right():
            x = min(max(x, visible.left() + inset), visible.right() - inset)
        x = min(max(x, shape.start + half + 5), shape.end - half - 5)
        return QRectF(x - half, shape.top - self.label_height / 2, 2 * half, self.label_height)

    def tops_for(self, extra: Sequence[PictureArc], visible: QRectF) -> list[float]:
        """Heights for arcs laid over the picture: above what they span, as far as there is room."""
        taken = [(s.arc, s.top) for s in self.shapes if s.arc.link]
        tops: list[float] = []
        pitch = self.label_height + 2
        for place, arc in enumerate(extra):
            under = (
                top
                for other, top in taken
                if other.left < arc.right
                and arc.left < other.right
                and other.right - other.left <= arc.right - arc.left
            )
            ceiling = visible.top() + (len(extra) - place - 0.4) * pitch
            tops.append(min(max(min(under, default=-pitch / 2) - pitch, ceiling), -1.7 * pitch))
            taken.append((arc, tops[-1]))
        return tops

    def column_at(self, x: float) -> int:
        return min(
            range(len(self.centres)),
            key=lambda column: abs(x - self.centres[column]) - self.widths[column] / 2,
        )

    def word_at(self, point: QPointF) -> int | None:
        column = self.column_at(point.x())
        return column if self.word_box(column, column).contains(point) else None

    def arc_at(self, point: QPointF, visible: QRectF) -> PictureArc | None:
        """The arc whose label is at the point, else the nearest one within reach."""
        x, y = point.x(), point.y()
        near = []
        for shape in self.shapes:
            if self.label_box(shape, visible).contains(point):
                return shape.arc
            if shape.start <= x <= shape.end and abs(y - shape.top) <= self.step / 2:
                near.append((abs(y - shape.top), shape.arc))
            leg = min(abs(x - shape.start), abs(x - shape.end))
            if leg <= _REACH and min(shape.top, shape.foot) <= y <= max(shape.top, shape.foot):
                near.append((leg, shape.arc))
        return min(near, key=lambda hit: hit[0])[1] if near else None
