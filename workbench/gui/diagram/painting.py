"""Draws a laid-out picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen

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
}


@dataclass(frozen=True, slots=True)
class Highlight:
    """The hover and selection state of the diagram."""

    tokens: Sequence[int] = ()
    arc: PictureArc | None = None
    rivals: Sequence[PictureArc] = ()
    drag: tuple[int, int, bool] | None = None
    """The columns from and to which a line is being drawn, and whether it is in the tree."""


def arc_path(start: float, end: float, foot: float, top: float) -> QPainterPath:
    down = 1 if foot > top else -1
    radius = min(7, (end - start) / 2)
    path = QPainterPath(QPointF(start, foot))
    path.lineTo(start, top + down * radius)
    path.quadTo(start, top, start + radius, top)
    path.lineTo(end - radius, top)
    path.quadTo(end, top, end, top + down * radius)
    path.lineTo(end, foot)
    return path


class DiagramPainter:
    """The renderer, which paints the visible part of a laid-out diagram."""

    def __init__(self, painter: QPainter, geometry: DiagramGeometry, visible: QRectF) -> None:
        self._painter = painter
        self._geometry = geometry
        self._fonts = geometry.fonts
        self._visible = visible
        self._colours = theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def paint(self, emphasis: Highlight) -> None:
        geometry, painter = self._geometry, self._painter
        left, right = self._visible.left(), self._visible.right()
        self._select(emphasis.tokens)
        chosen = emphasis.arc
        ends = (chosen.left, chosen.right) if chosen else ()
        for column in range(geometry.column_at(left), geometry.column_at(right) + 1):
            self._word(column, geometry.picture.words[column], column in ends)
        for gloss in geometry.picture.glosses:
            self._gloss(gloss)

        curves = list(emphasis.rivals)
        if chosen and all(shape.arc != chosen for shape in geometry.shapes):
            curves.append(chosen)
        shapes = [s for s in geometry.shapes if s.end >= left and s.start <= right]
        for draw in (self._line, self._label):
            for shape in shapes:
                painter.setOpacity(0.45 if curves and shape.arc != chosen else 1)
                draw(shape, shape.arc == chosen)
        painter.setOpacity(1)

        curves.sort(key=lambda arc: arc.right - arc.left)
        for arc, top in zip(curves, geometry.tops_for(curves, self._visible), strict=True):
            self._curve(arc.left, arc.right, top, arc.text, arc == chosen)
        if emphasis.drag:
            source, target, in_tree = emphasis.drag
            self._curve(source, target, (2 if in_tree else -2) * geometry.label_height, "", True)

    def _fill(self, box: QRectF, colour: QColor | str, outline: str | None = None) -> None:
        self._painter.setPen(QPen(QColor(outline), 1) if outline else QPen(Qt.PenStyle.NoPen))
        self._painter.setBrush(QColor(colour))
        self._painter.drawRoundedRect(box, 4, 4)

    def _text(self, box: QRectF, text: str, font: QFont, colour: str) -> None:
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        self._painter.drawText(box, _CENTRED, text)

    def _select(self, tokens: Sequence[int]) -> None:
        c = self._colours
        for first in (token for token in tokens if token - 1 not in tokens):
            last = first
            while last + 1 in tokens:
                last += 1
            self._fill(self._geometry.word_box(first, last), c.tint(c.accent), c.accent)

    def _word(self, column: int, word: PictureWord, pointed_at: bool) -> None:
        c, fonts, geometry = self._colours, self._fonts, self._geometry
        box = geometry.word_box(column, column)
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
        if not box.intersects(self._visible):
            return
        box.setTop(geometry.word_height + geometry.line_height)
        if gloss.last > gloss.first:
            self._painter.setPen(QPen(QColor(c.arc), 1))
            self._painter.drawLine(box.topLeft() + QPointF(6, 1), box.topRight() + QPointF(-6, 1))
        colour = getattr(c, CERTAINTY_COLOURS[gloss.standing])
        mark = {"confirmed": "✓", "doubtful": "?", "unsure": "?"}.get(gloss.standing, "")
        text = self._fonts.small_metrics.elidedText(
            gloss.text, Qt.TextElideMode.ElideMiddle, box.width()
        )
        self._text(box, f"{text} {mark}".strip(), self._fonts.small, colour)

    def _line(self, shape: ArcShape, chosen: bool) -> None:
        name, width, style = _LINES[shape.arc.look]
        colour = QColor(self._colours.accent if chosen else getattr(self._colours, name))
        path = arc_path(shape.start, shape.end, shape.foot, shape.top)
        self._painter.strokePath(path, QPen(colour, 2.4 if chosen else width, style))
        if shape.arc.dependent:
            x = shape.start if shape.arc.dependent == shape.arc.left else shape.end
            head = QPainterPath(QPointF(x, shape.foot - 1))
            head.lineTo(x - 3.5, shape.foot + 6)
            head.lineTo(x + 3.5, shape.foot + 6)
            self._painter.fillPath(head, colour)

    def _label(self, shape: ArcShape, chosen: bool) -> None:
        c, fonts, look = self._colours, self._fonts, shape.arc.look
        colour = c.accent if chosen else c.quiet if look == "sure" else getattr(c, _LINES[look][0])
        font = {"sure": fonts.small, "rejected": fonts.small, "guess": fonts.italic}.get(
            look, fonts.bold
        )
        box = self._geometry.label_box(shape, self._visible)
        if chosen or look == "doubtful":
            self._fill(box, c.tint(colour), colour if chosen else None)
        else:
            self._fill(box, c.base)
        self._text(box, shape.arc.text, font, colour)
        if look == "rejected":
            self._painter.drawLine(QPointF(box.left(), shape.top), QPointF(box.right(), shape.top))
        self._name_far_ends(shape, box)

    def _name_far_ends(self, shape: ArcShape, label: QRectF) -> None:
        """Where an arc runs out of view, say which word it goes to."""
        words, visible = self._geometry.picture.words, self._visible
        for hidden, text, at_left in (
            (shape.start < visible.left(), f"‹ {words[shape.arc.left].text}", True),
            (shape.end > visible.right(), f"{words[shape.arc.right].text} ›", False),
        ):
            if not hidden:
                continue
            width = self._fonts.small_metrics.horizontalAdvance(text) + 8
            left = visible.left() if at_left else visible.right() - width
            box = QRectF(left, label.top(), width, label.height())
            if box.right() < label.left() if at_left else box.left() > label.right():
                self._fill(box, self._colours.base)
                self._text(box, text, self._fonts.italic, self._colours.quiet)

    def _curve(self, one: int, other: int, height: float, text: str, strong: bool) -> None:
        """An arc that is not in the picture, laid over it so that nothing has to move."""
        c, geometry = self._colours, self._geometry
        start, end = sorted((geometry.centres[one], geometry.centres[other]))
        foot = geometry.words_height if height > 0 else 0
        bend = min((end - start) / 2, 70)
        top = foot + height
        path = QPainterPath(QPointF(start, foot))
        path.quadTo(start, top, start + bend, top)
        path.lineTo(end - bend, top)
        path.quadTo(end, top, end, foot)
        pen = QPen(QColor(c.accent), 2.2 if strong else 1.1, Qt.PenStyle.DashLine)
        self._painter.strokePath(path, pen)
        if text:
            arc = PictureArc(one, other, text, "sure")
            shape = ArcShape(arc, start, end, foot, top, geometry.text_width(text) + 8)
            box = geometry.label_box(shape, self._visible)
            self._fill(box, c.tint(c.accent) if strong else c.base, c.accent)
            self._text(box, text, self._fonts.bold if strong else self._fonts.italic, c.accent)
            self._name_far_ends(shape, box)
