"""Where a picture's parts lie, wrapped to the view's size, and what is under the pointer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF

from workbench.formats.diagrams.arc_layout import Span, lay_out
from workbench.formats.diagrams.line_breaking import Line, LineBreaker, Piece, far_name
from workbench.gui import theme
from workbench.gui.diagram.picture import Picture, PictureArc

_GAP, _FOOT, _MARGIN = 8, 5, 8
_REACH = 5
"""How far from an arc's leg a click still hits it."""
_LONGEST_WORD = 320
SMALLEST_FIT = 0.8
_LARGEST_FIT, _LARGEST_WRAPPED, _ZOOM_STEP = 1.25, 1.1, 0.04


class Fonts:
    """The diagram's fonts, with their metrics."""

    def __init__(self) -> None:
        self.word = theme.font(1.15)
        self.small = theme.font(0.9)
        self.bold = theme.font(0.9, bold=True)
        self.italic = theme.font(0.9, italic=True)
        self.word_metrics = QFontMetricsF(self.word)
        self.small_metrics = QFontMetricsF(self.small)
        self.bold_metrics = QFontMetricsF(self.bold)


@dataclass(frozen=True, slots=True)
class ArcShape:
    """An arc with its place. One that goes from line to line has a shape on each."""

    arc: PictureArc
    piece: Piece
    row: int
    foot: float
    top: float
    label: QRectF
    far_name: str
    """Of the word on the other line, if there is one."""
    far_box: QRectF


@dataclass(frozen=True, slots=True)
class Row:
    """One line of words, and the band of the diagram that it shares with its arcs."""

    columns: range
    words_top: float
    band: QRectF


class DiagramGeometry:
    """The layout of a picture at the largest zoom that shows it whole, with hit testing."""

    def __init__(
        self,
        picture: Picture,
        fonts: Fonts,
        view: QSizeF,
        zoom: float | None = None,
        earlier: "DiagramGeometry | None" = None,
    ) -> None:
        """Words keep the places that they had `earlier`, as far as everything still fits."""
        self.picture, self.fonts, self._view = picture, fonts, view
        self.word_height = fonts.word_metrics.height()
        self.line_height = fonts.small_metrics.height() - 1
        self.label_height = fonts.small_metrics.capHeight() * 1.4
        self.words_height = self.word_height + 2 * self.line_height + 2
        self.widths = self._column_widths()
        self._tiers = picture.links, picture.tree
        self._spans = [list(map(self._span, arcs)) for arcs in self._tiers]
        self._closest = self.label_height + 0.5
        if not (earlier and self._keep(earlier, zoom)):
            self._break_with(())
            self._fit(zoom or 0, earlier.zoom if earlier else _LARGEST_FIT)
        self._place()

    def _span(self, arc: PictureArc) -> Span:
        return Span(arc.left, arc.right, self._label_width(arc) + 8 * (arc.left < arc.right))

    def _label_width(self, arc: PictureArc) -> float:
        metrics = self.fonts.small_metrics if arc.look == "sure" else self.fonts.bold_metrics
        return metrics.horizontalAdvance(arc.text) + 4

    def _column_widths(self) -> list[float]:
        fonts = self.fonts
        widths = [
            max(
                fonts.word_metrics.horizontalAdvance(word.text),
                fonts.small_metrics.horizontalAdvance(word.tag),
            )
            for word in self.picture.words
        ]
        for gloss in self.picture.glosses:
            columns = range(gloss.first, gloss.last + 1)
            # Room for the tick from the start, so that confirming a sense moves nothing.
            tick = "" if gloss.certainty == "plain" else "✓✓" if gloss.bulk else "✓"
            needed = fonts.small_metrics.horizontalAdvance(gloss.text + tick)
            for column in columns:
                widths[column] = max(widths[column], needed / len(columns))
        return [min(width, _LONGEST_WORD) for width in widths]

    def _break_with(self, earlier: Sequence[float]) -> None:
        words, metrics = self.picture.words, self.fonts.small_metrics
        layout = lay_out(self.widths, self._spans, _GAP, _FOOT, earlier)
        self._unwrapped: Sequence[float] = layout.centres
        self._names = [metrics.horizontalAdvance(f"{far_name(w.text)} ›") + 6 for w in words]
        glued = {1, *(n for n, word in enumerate(words) if not any(map(str.isalnum, word.text)))}
        glued.update(n for g in self.picture.glosses for n in range(g.first + 1, g.last + 1))
        self._breaker = LineBreaker(layout, self._spans, self._names, glued)

    def _room(self) -> float:
        return max(self._view.width() / self.zoom - 2 * _MARGIN, 1)

    def _use(self, breaks: Sequence[int]) -> None:
        self._breaks: Sequence[int] = breaks
        self._lines: list[Line] = self._breaker.lines(breaks)
        self._depths: list[list[int]] = [line.depths for line in self._lines]

    def _height(self, step: float) -> float:
        rest = self.words_height + self.label_height + 6
        return sum(map(sum, self._depths)) * step + rest * len(self._lines)

    def _fits(self) -> bool:
        tall = self._height(self._closest) * self.zoom > self._view.height()
        return not tall and self._breaker.width(self._breaks) <= self._room()

    def _fit(self, chosen: float, largest: float) -> None:
        """One line is preferred, unless wrapping allows type of the normal size."""
        steps = (largest - _ZOOM_STEP * n for n in count())
        zooms = [*takewhile(lambda zoom: zoom > SMALLEST_FIT, steps), SMALLEST_FIT]
        whole = [0, len(self.widths)]
        one_line = self._view.width() / (self._breaker.width(whole) + 2 * _MARGIN)
        for zoom in [chosen] if chosen else zooms:
            self.zoom: float = zoom
            if chosen or zoom <= one_line or (zoom <= _LARGEST_WRAPPED and one_line < 1):
                self._use(self._breaker.breaks(self._room()))
                if self._fits():
                    return
        if not chosen and self._height(self._closest) * self.zoom < 1.25 * self._view.height():
            self._use(self._breaker.shallower(self._breaks, self._room()))

    def _keep(self, earlier: "DiagramGeometry", chosen: float | None) -> bool:
        if len(earlier.widths) != len(self.widths):
            return False
        self.zoom = earlier.zoom
        for centres in (earlier._unwrapped, ()):
            self._break_with(centres)
            self._use(earlier._breaks)
            own = self._depths
            pairs = zip(own, earlier._depths, strict=True)
            self._depths = [list(map(max, ours, theirs)) for ours, theirs in pairs]
            if not self._fits():
                self._depths = own
            scrolls = chosen or self.zoom == SMALLEST_FIT
            if self._fits() or (scrolls and self._breaker.width(self._breaks) <= self._room()):
                return True
        return False

    def _place(self) -> None:
        """Arcs spread out to fill the height, up to a point."""
        room, levels = self._view.height() / self.zoom, max(sum(map(sum, self._depths)), 1)
        self.step = min(max((room - self._height(0)) / levels, self._closest), 1.8 * self._closest)
        width = self._breaker.width(self._breaks)
        across = max(width, self._room()) + 2 * _MARGIN
        spare = max(room - self._height(self.step), 0) / len(self._lines)
        self.centres = [centre for line in self._lines for centre in line.centres]
        self.rows: list[Row] = []
        self.shapes: list[ArcShape] = []
        y = 0.0
        for line, (above, below) in zip(self._lines, self._depths, strict=True):
            padding = (self.label_height + 6 + spare) / 2
            over = y + padding + above * self.step
            under = over + self.words_height
            bottom = under + below * self.step + padding
            self.rows.append(Row(line.columns, over, QRectF(-_MARGIN, y, across, bottom - y)))
            for arcs, pieces, foot, away in zip(
                self._tiers, line.tiers, (over, under), (-1, 1), strict=True
            ):
                for piece in pieces:
                    top = foot + away * (piece.level * self.step + 1)
                    self.shapes.append(self._shape(arcs[piece.arc], piece, foot, top))
            y = bottom
        self.bounds = QRectF(-_MARGIN, 0, across, y)

    def _shape(self, arc: PictureArc, piece: Piece, foot: float, top: float) -> ArcShape:
        y, width = top - self.label_height / 2, self._label_width(arc)
        far, name, box = arc.left if piece.enters else arc.right, "", QRectF()
        start, end = piece.start, piece.end
        if piece.enters or piece.leaves:
            name, needed = far_name(self.picture.words[far].text), self._names[far]
            name = f"‹ {name}" if piece.enters else f"{name} ›"
            start, end = start + needed * piece.enters, end - needed * piece.leaves
            box = QRectF(piece.start if piece.enters else end, y, needed, self.label_height)
        label = QRectF((start + end - width) / 2, y, width, self.label_height)
        return ArcShape(arc, piece, len(self.rows) - 1, foot, top, label, name, box)

    def row_of(self, column: int) -> Row:
        return next(row for row in self.rows if column in row.columns)

    def row_at(self, y: float) -> Row:
        return next((row for row in self.rows if y <= row.band.bottom()), self.rows[-1])

    def word_box(self, first: int, last: int | None = None) -> QRectF:
        """Around a run of words, as far as it is on the line of the first."""
        row = self.row_of(first)
        last = min(last or first, row.columns[-1])
        left = self.centres[first] - self.widths[first] / 2 - _GAP / 2
        right = self.centres[last] + self.widths[last] / 2 + _GAP / 2
        return QRectF(left, row.words_top + 1, right - left, self.words_height - 2)

    def column_at(self, point: QPointF) -> int:
        """The nearest word of the line that the point is over or under."""
        columns = [n for n in self.row_at(point.y()).columns if self.widths[n] or n] or [1]
        return min(columns, key=lambda n: abs(point.x() - self.centres[n]) - self.widths[n] / 2)

    def word_at(self, point: QPointF) -> int | None:
        column = self.column_at(point)
        return column if self.word_box(column).contains(point) else None

    def is_on_label(self, point: QPointF) -> bool:
        return any(shape.label.adjusted(-2, -2, 2, 2).contains(point) for shape in self.shapes)

    def arc_at(self, point: QPointF) -> PictureArc | None:
        """The arc whose label is at the point, else the nearest one within reach."""
        x, y = point.x(), point.y()
        near = []
        for shape in self.shapes:
            if shape.label.contains(point):
                return shape.arc
            piece = shape.piece
            if piece.start <= x <= piece.end and abs(y - shape.top) <= self.step / 2:
                near.append((abs(y - shape.top), shape.arc))
            legs = [piece.start] * (not piece.enters) + [piece.end] * (not piece.leaves)
            leg = min(abs(x - at) for at in legs)
            if leg <= _REACH and min(shape.top, shape.foot) <= y <= max(shape.top, shape.foot):
                near.append((leg, shape.arc))
        return min(near, key=lambda hit: hit[0])[1] if near else None
