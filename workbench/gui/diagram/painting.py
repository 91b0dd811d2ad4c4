"""Draws a laid-out picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

from workbench.formats.diagrams.display_list import Pen, Point, Stroke
from workbench.formats.diagrams.line_breaking import corners
from workbench.gui import theme
from workbench.gui.appearance import CERTAINTY_COLOURS
from workbench.gui.diagram.geometry import ArcShape, DiagramGeometry
from workbench.gui.diagram.picture import Gloss, PictureArc, PictureWord

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
_LINES = {
    "sure": ("arc", 1.1, Qt.PenStyle.SolidLine),
    "doubtful": ("doubt", 1.6, Qt.PenStyle.SolidLine),
    "accepted": ("accepted", 1.7, Qt.PenStyle.SolidLine),
    "own": ("accepted", 1.7, Qt.PenStyle.DashLine),
    "rejected": ("rejected", 1.0, Qt.PenStyle.DotLine),
    "guess": ("doubt", 1.1, Qt.PenStyle.DashLine),
    "invalid": ("rejected", 1.8, Qt.PenStyle.SolidLine),
}


@dataclass(frozen=True, slots=True)
class Highlight:
    """The hover and selection state of the diagram."""

    tokens: Sequence[int] = ()
    arc: PictureArc | None = None
    rivals: Sequence[PictureArc] = ()
    drag: tuple[int, int, bool] | None = None
    """The columns from and to which a line is being drawn, and whether it is in the tree."""


def rounded_path(points: Sequence[Point]) -> QPainterPath:
    path = QPainterPath(QPointF(*points[0]))
    for start, corner, end in Stroke(tuple(points), Pen()).rounded():
        path.lineTo(*start)
        path.quadTo(*corner, *end)
    path.lineTo(*points[-1])
    return path


class DiagramPainter:
    """The renderer, which paints the visible lines of a laid-out diagram."""

    def __init__(self, painter: QPainter, geometry: DiagramGeometry, visible: QRectF) -> None:
        self._painter = painter
        self._geometry = geometry
        self._fonts = geometry.fonts
        self._visible = visible
        self._colours = c = theme.colours()
        self._papers = c.tint(c.arc, 0), c.tint(c.arc, 0.09)
        """Every other line is shaded, to keep one line's tree apart from the next one's links."""
        self._pills: list[QRectF] = []
        self._labels: list[QRectF] = []
        """Those that a pill covers only if there is no room below them."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(self, highlight: Highlight) -> None:
        geometry, painter, chosen = self._geometry, self._painter, highlight.arc
        rows = {n: row for n, row in enumerate(geometry.rows) if row.band.intersects(self._visible)}
        for number, row in rows.items():
            painter.fillRect(row.band.adjusted(0, 0, 50, 0), self._papers[number % 2])
        self._select(highlight.tokens)
        ends = highlight.drag[:2] if highlight.drag else _ends(chosen) if chosen else ()
        for column in (column for row in rows.values() for column in row.columns):
            self._word(column, geometry.picture.words[column], column in ends)
        for gloss in geometry.picture.glosses:
            if any(gloss.first in row.columns for row in rows.values()):
                self._gloss(gloss)

        curves = [rival for rival in highlight.rivals if chosen and _ends(rival) != _ends(chosen)]
        drawn = any(shape.arc == chosen for shape in geometry.shapes)
        if chosen and (not drawn or (chosen.head and chosen.left == chosen.right)):
            curves.append(chosen)
        shapes = [shape for shape in geometry.shapes if shape.row in rows]
        for draw in (self._line, self._label):
            for shape in shapes:
                # The tree stays readable, as it is checked with one of its arcs selected.
                fades = chosen and shape.arc != chosen and (chosen.link or shape.arc.link)
                painter.setOpacity(0.45 if fades and (curves or highlight.rivals) else 1)
                draw(shape, shape.arc == chosen)
        painter.setOpacity(1)

        self._pills = [shape.label for shape in shapes if shape.arc == chosen]
        curves.sort(key=lambda arc: arc.right - arc.left)
        paths = [self._curve(*_ends(a), not a.link, n, a == chosen) for n, a in enumerate(curves)]
        in_tree = chosen and not chosen.link
        self._labels = [
            s.label.adjusted(-2, -2, 2, 2) for s in shapes if in_tree and not s.arc.link
        ]
        for shape in shapes:
            if in_tree and curves and not shape.arc.link:  # Over the curves.
                self._label(shape, shape.arc == chosen)
        along = dict(zip(curves, paths, strict=True))
        if chosen in along and not drawn:
            self._pill(along[chosen], chosen.text, True)
        for rival in highlight.rivals:  # In the order of their numbers.
            if rival in along:
                self._pill(along[rival], rival.text, False)
            elif self._pills:  # Another label for the same arc.
                self._pill(QPainterPath(self._pills[0].center()), rival.text, False)
        if highlight.drag:
            self._curve(*highlight.drag, 0, True)

    def _fill(self, box: QRectF, colour: QColor | str, outline: str | None = None) -> None:
        self._painter.setPen(QPen(QColor(outline), 1) if outline else QPen(Qt.PenStyle.NoPen))
        self._painter.setBrush(QColor(colour))
        self._painter.drawRoundedRect(box, 4, 4)

    def _text(self, box: QRectF, text: str, font: QFont, colour: str) -> None:
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        self._painter.drawText(box, _CENTRED, text)

    def _select(self, tokens: Sequence[int]) -> None:
        c, starts = self._colours, {row.columns.start for row in self._geometry.rows}
        for first in (token for token in tokens if token - 1 not in tokens or token in starts):
            last = first
            while last + 1 in tokens:
                last += 1
            self._fill(self._geometry.word_box(first, last), c.tint(c.accent), c.accent)

    def _word(self, column: int, word: PictureWord, pointed_at: bool) -> None:
        c, fonts, geometry = self._colours, self._fonts, self._geometry
        box = geometry.word_box(column)
        box.setHeight(geometry.word_height)
        text = fonts.word_metrics.elidedText(word.text, Qt.TextElideMode.ElideRight, box.width())
        colour = c.accent if pointed_at else c.text if word.linked and column else c.quiet
        self._text(box, text, fonts.word if column else fonts.italic, colour)
        box = QRectF(box.left(), box.bottom(), box.width(), geometry.line_height)
        if word.tag_decided:
            self._text(box, word.tag, fonts.bold, c.accepted)
        else:
            self._text(box, word.tag, fonts.small, c.quiet)

    def _gloss(self, gloss: Gloss) -> None:
        c, geometry = self._colours, self._geometry
        box = geometry.word_box(gloss.first, gloss.last)
        box.setTop(box.top() + geometry.word_height + geometry.line_height - 1)
        if gloss.last > gloss.first:
            self._painter.setPen(QPen(QColor(c.arc), 1))
            self._painter.drawLine(box.topLeft() + QPointF(6, 1), box.topRight() + QPointF(-6, 1))
        colour = getattr(c, CERTAINTY_COLOURS[gloss.certainty])
        text = self._fonts.small_metrics.elidedText(
            gloss.text, Qt.TextElideMode.ElideMiddle, box.width()
        )
        self._text(box, text + gloss.mark, self._fonts.small, colour)

    def _line(self, shape: ArcShape, chosen: bool) -> None:
        name, width, style = _LINES[shape.arc.look]
        colour = QColor(self._colours.accent if chosen else getattr(self._colours, name))
        arc, piece = shape.arc, shape.piece
        path = rounded_path(corners(piece, shape.foot, shape.top))
        self._painter.strokePath(path, QPen(colour, 2.4 if chosen else width, style))
        at_left = arc.dependent == arc.left
        if arc.dependent and not (piece.enters if at_left else piece.leaves):
            x = piece.start if at_left else piece.end
            head = QPainterPath(QPointF(x, shape.foot - 1))
            head.lineTo(x - 3.2, shape.foot + 5)
            head.lineTo(x + 3.2, shape.foot + 5)
            self._painter.fillPath(head, colour)

    def _label(self, shape: ArcShape, chosen: bool) -> None:
        c, fonts, look, box = self._colours, self._fonts, shape.arc.look, shape.label
        colour = c.accent if chosen else c.quiet if look == "sure" else getattr(c, _LINES[look][0])
        font = {"sure": fonts.small, "rejected": fonts.small, "guess": fonts.italic}.get(
            look, fonts.bold
        )
        paper, opacity = self._papers[shape.row % 2], self._painter.opacity()
        self._painter.setOpacity(1)  # Or a faded line would show through.
        self._painter.fillRect(box, paper)
        if shape.far_name:
            self._painter.fillRect(shape.far_box.adjusted(-2, 0, 2, 0), paper)
        self._painter.setOpacity(opacity)
        if chosen or look in ("doubtful", "invalid"):
            self._fill(
                box.adjusted(-1, -1, 1, 1) if chosen else box,
                c.tint(colour),
                colour if chosen else None,
            )
        self._text(box, shape.arc.text, font, colour)
        if look == "rejected":
            self._painter.drawLine(QPointF(box.left(), shape.top), QPointF(box.right(), shape.top))
        if shape.far_name:
            self._text(shape.far_box, shape.far_name, fonts.italic, colour)

    def _curve(self, one: int, other: int, below: bool, level: int, strong: bool) -> QPainterPath:
        """An arc that is not in the picture, laid over it so that nothing has to move."""
        geometry = self._geometry
        start, end = (
            QPointF(box.center().x(), box.bottom() if below else box.top())
            for box in map(geometry.word_box, (one, other))
        )
        rise = QPointF(0, (level * 1.3 + 2.2) * geometry.label_height * (1 if below else -1))
        path = QPainterPath(start)
        if one == other:
            path.lineTo(start + rise)
        elif start.y() == end.y():
            bend = QPointF(max(min((end.x() - start.x()) / 2, 60), -60), 0)
            path.quadTo(start + rise, start + rise + bend)
            path.lineTo(end + rise - bend)
            path.quadTo(end + rise, end)
        else:  # It takes the short way, between the two lines.
            upper, lower = map(geometry.word_box, sorted((one, other)))
            start, end = (
                QPointF(upper.center().x(), upper.bottom()),
                QPointF(lower.center().x(), lower.top()),
            )
            drop = QPointF(0, min(end.y() - start.y(), 140) * 0.6)
            path = QPainterPath(start)
            path.cubicTo(start + drop, end - drop, end)
        pen = QPen(QColor(self._colours.accent), 2.2 if strong else 1.2, Qt.PenStyle.DashLine)
        self._painter.strokePath(path, pen)
        return path

    def _pill(self, path: QPainterPath, text: str, strong: bool) -> None:
        """A curve's label, as near its middle as the other labels allow."""
        c, fonts = self._colours, self._fonts
        width = fonts.bold_metrics.horizontalAdvance(text) + 8
        box = QRectF(0, 0, width, self._geometry.label_height + 3)
        self._move_clear(box, path, self._pills + self._labels)
        if box.bottom() > min(self._visible.bottom(), self._geometry.bounds.bottom()):
            self._move_clear(box, path, self._pills)
        self._pills.append(box)
        self._fill(box, c.tint(c.accent) if strong else c.base, c.accent)
        self._text(box, text, fonts.bold if strong else fonts.small, c.accent)

    def _move_clear(self, box: QRectF, path: QPainterPath, taken: Sequence[QRectF]) -> None:
        """To a free place on the path, or else under its middle."""
        rightmost = self._visible.right() - box.width()
        for share in (0.5, 0.35, 0.65, 0.2, 0.8, 0.5):
            box.moveCenter(path.pointAtPercent(share) if path.length() else path.currentPosition())
            box.moveLeft(min(max(box.left(), self._visible.left()), rightmost))
            if not any(map(box.intersects, taken)):
                break
        while any(map(box.intersects, taken)):
            box.translate(0, 2)


def _ends(arc: PictureArc) -> tuple[int, int]:
    return (arc.left, arc.right) if arc.link else (arc.dependent, arc.head or arc.dependent)
