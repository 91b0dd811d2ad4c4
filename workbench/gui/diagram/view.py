"""The diagram's canvas: it wraps and zooms, and turns clicks and drags into requests."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QToolTip

from workbench.gui import wording
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.geometry import DiagramGeometry, Fonts
from workbench.gui.diagram.painting import DiagramPainter, Highlight
from workbench.gui.diagram.picture import Picture, PictureArc, absent_arc, picture_of, rivals_of

_ZOOMS = (0.4, 3.0)


class LinkageView(QAbstractScrollArea):
    """The diagram's canvas, which emits clicks and drags as signals."""

    arc_clicked = Signal(PictureArc, Qt.KeyboardModifier, bool)
    """With the keys held, and whether it was on the label."""
    line_drawn = Signal(int, int, bool)
    """From one column to another, and whether in the tree."""
    pointed = Signal()
    """`arc` has changed."""
    menu_wanted = Signal(QPoint)

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self.setAccessibleName("Diagram")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setMouseTracking(True)
        self.drawn: DiagramGeometry | None = None
        self._cursor = cursor
        self._fonts = Fonts()
        self._chosen_zoom: float | None = None
        self._settled = False
        """Whether the sentence has been drawn with its arcs, after which words keep their place."""
        self._room, self._panel_size = QSizeF(), QSize()
        """What it is laid out in, and the size of the panel around it then."""
        self._revealed: object = None
        self._hovered: PictureArc | None = None
        self._pressed: QPointF | None = None
        self._pressed_arc: PictureArc | None = None
        self._drag: tuple[int, int, bool] | None = None
        cursor.moved.connect(self._start_afresh)
        cursor.changed.connect(self._lay_out)
        cursor.selected.connect(self._reveal)

    @property
    def arc(self) -> PictureArc | None:
        """The arc under the pointer, else the selected one."""
        return self._hovered or self.selected_arc

    @property
    def selected_arc(self) -> PictureArc | None:
        state, link, dependent = self._cursor.state, self._cursor.link, self._cursor.dependent
        if not (state and self.drawn):
            return None
        if link:
            found = (arc for arc in self.drawn.picture.links if arc.link == link)
            return next(found, None) or absent_arc(state, link)
        return next((arc for arc in self.drawn.picture.tree if arc.dependent == dependent), None)

    def zoom(self, factor: float | None) -> None:
        """Zoom in or out, or with None go back to fitting each sentence to the view."""
        now = self.drawn.zoom if self.drawn else 1
        self._chosen_zoom = factor and min(max(now * factor, _ZOOMS[0]), _ZOOMS[1])
        self._fit()

    def point_of(self, part: PictureArc | int) -> QPoint:
        """Where an arc's label or a word is in the viewport."""
        assert self.drawn
        if isinstance(part, int):
            box = self.drawn.word_box(part)
            box.setHeight(self.drawn.word_height)
        else:
            box = [shape.label for shape in self.drawn.shapes if shape.arc == part][-1]
        return self._transform().map(box.center()).toPoint()

    def words_on_screen(self) -> dict[int, QRect]:
        """The screen's rectangle for each word that is in view."""
        if self.drawn is None:
            return {}
        port, tokens = self.viewport(), range(1, len(self.drawn.centres))
        boxes = {n: self._transform().mapRect(self.drawn.word_box(n)).toRect() for n in tokens}
        corner = port.mapToGlobal(QPoint())
        return {
            n: box.translated(corner) for n, box in boxes.items() if box.intersects(port.rect())
        }

    def _start_afresh(self) -> None:
        self._settled, self._revealed, self._pressed, self._drag = False, None, None, None
        self.verticalScrollBar().setValue(0)

    def _fit(self) -> None:
        self._settled, self._revealed = False, None
        self._lay_out()
        self._reveal()

    def _lay_out(self) -> None:
        state, cursor = self._cursor.state, self._cursor
        self._hovered = None
        self.viewport().update()
        if state is None:
            self.drawn = None
            return
        picture = picture_of(state, cursor.layers, cursor.desk.sense_keys)
        earlier = self.drawn if self._settled else None
        if earlier and _tiers(earlier.picture) != _tiers(picture):
            earlier = None
        if earlier is None or self._room.isEmpty():
            self._room = self._size()
        self.drawn = DiagramGeometry(picture, self._fonts, self._room, self._chosen_zoom, earlier)
        self._settled = state.analysis is not None
        self._set_ranges()

    def _size(self) -> QSizeF:
        """Room is left for a scroll bar, so that its coming and going changes nothing."""
        return QSizeF(
            self.maximumViewportSize() - QSize(self.verticalScrollBar().sizeHint().width(), 0)
        )

    def _set_ranges(self) -> None:
        if self.drawn is None:
            return
        size = self._size()
        needed = self.drawn.bounds.size() * self.drawn.zoom
        for bar, length, room in (
            (self.horizontalScrollBar(), needed.width(), size.width()),
            (self.verticalScrollBar(), needed.height(), size.height()),
        ):
            bar.setRange(0, max(0, int(length - room - 1)))
            bar.setPageStep(int(room))
            bar.setSingleStep(20)

    def _transform(self) -> QTransform:
        assert self.drawn
        zoom = self.drawn.zoom
        x = -self.horizontalScrollBar().value() - self.drawn.bounds.left() * zoom
        return QTransform(zoom, 0, 0, zoom, round(x), -self.verticalScrollBar().value())

    def _in_picture(self, position: QPoint | QPointF) -> QPointF:
        return self._transform().inverted()[0].map(QPointF(position))

    def _reveal(self) -> None:
        """Scroll to a new selection. A redraw of the same one leaves the view where it is."""
        cursor = self._cursor
        if (selection := (cursor.token, cursor.link, cursor.dependent)) != self._revealed:
            self._hovered, self._revealed = None, selection
            self._scroll_to(cursor.link.right if cursor.link else cursor.token)
        self.viewport().update()
        self.pointed.emit()

    def _scroll_to(self, column: int) -> None:
        """The word's whole line if that fits, and at least the word and the selected label."""
        if self.drawn is None or column >= len(self.drawn.centres):
            return
        bar, height = self.verticalScrollBar(), self.viewport().height()
        band, arc = self.drawn.row_of(column).band, self.selected_arc
        labels = [s.label for s in self.drawn.shapes if s.arc == arc and band.intersects(s.label)]
        for box in (band, self.drawn.word_box(column), *labels):
            box = self._transform().mapRect(box)
            if box.height() <= height:
                bar.setValue(bar.value() + int(min(box.top(), 0) + max(box.bottom() - height, 0)))

    def _under(self, position: QPoint | QPointF) -> tuple[PictureArc | None, int | None]:
        if self.drawn is None:
            return None, None
        point = self._in_picture(position)
        word = self.drawn.word_at(point)
        return self.drawn.arc_at(point) if word is None else None, word

    def _hover(self, arc: PictureArc | None) -> None:
        if arc != self._hovered:
            self._hovered = arc
            self.viewport().update()
            self.pointed.emit()
        shape = Qt.CursorShape.PointingHandCursor if arc else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)

    def _show_features(self, event: QHelpEvent) -> None:
        state, word = self._cursor.state, self._under(event.pos())[1]
        analysis = state.analysis if state else None
        parts = []
        if word and analysis:
            parts = [column[word - 1] for column in (analysis.xpos, analysis.feats) if column]
        text = "  ".join(part for part in parts if part != "_")
        QToolTip.showText(event.globalPos(), text and wording.tooltip(text), self)

    def paintEvent(self, event: QEvent) -> None:
        state, arc = self._cursor.state, None if self._drag else self.arc
        if self.drawn and state:
            picture = self.drawn.picture
            rivals = rivals_of(state, arc) if arc and arc in (*picture.links, *picture.tree) else []
            rivals = [rival for rival in rivals if rival.look != "guess"]
            highlight = Highlight(self._cursor.tokens, arc, rivals, self._drag)
            visible = self._transform().inverted()[0].mapRect(QRectF(self.viewport().rect()))
            with QPainter(self.viewport()) as painter:
                painter.setTransform(self._transform())
                DiagramPainter(painter, self.drawn, visible).paint(highlight)

    def resizeEvent(self, event: QResizeEvent) -> None:
        before, self._panel_size = self._panel_size, (self.parentWidget() or self).size()
        change = self._panel_size - before
        if change.isNull():  # A notice or a scroll bar came or went, which must not move the words.
            self._set_ranges()
        elif abs(change.width()) > 20 or change.height() > 60:
            self._fit()
        else:
            self._room = QSizeF()
            self._revealed = None
            self._lay_out()
            self._reveal()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        elif isinstance(event, QHelpEvent):
            self._show_features(event)
            return True
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.1 ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.drawn:
            self._pressed = self._in_picture(event.position())
            self._pressed_arc = self._under(event.position())[0]

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click may have put another arc under the pointer."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self.drawn is None:
            self._hover(self._under(event.position())[0])
            return
        point = self._in_picture(event.position())
        if (point - self._pressed).manhattanLength() > QApplication.startDragDistance():
            self._pressed_arc = None
            source, target = map(self.drawn.column_at, (self._pressed, point))
            in_tree = self._is_in_tree(self._pressed, point)
            self._drag = None if source == target else (source, target, in_tree)
        y, bar = round(event.position().y()), self.verticalScrollBar()
        bar.setValue(bar.value() + min(y, 0) + max(y - self.viewport().height(), 0))
        self.viewport().update()

    def _is_in_tree(self, start: QPointF, end: QPointF) -> bool:
        """Under the words is the tree's side. A drag from a word itself goes by where it ends."""
        assert self.drawn
        if self._cursor.layers != "both":
            return self._cursor.layers == "trees"
        first, last = (at.y() - self.drawn.row_at(at.y()).words_top for at in (start, end))
        return (last if 0 <= first <= self.drawn.word_height else first) > self.drawn.word_height

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drag, self._pressed, self._drag = self._pressed, self._drag, None, None
        self.viewport().update()
        if drag:
            self.line_drawn.emit(*drag)
        elif pressed is not None and self.drawn:
            scrolled = self.verticalScrollBar().value()
            if self._pressed_arc:
                on_label = self.drawn.is_on_label(pressed)
                self.arc_clicked.emit(self._pressed_arc, event.modifiers(), on_label)
            elif word := self.drawn.word_at(pressed):
                self._cursor.select_word(word)
            self.verticalScrollBar().setValue(scrolled)  # Nothing may slide from the pointer.

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            arc, word = self._under(event.pos())
            if arc and arc.link:
                self._cursor.select_link(arc.link)
            elif arc:
                self._cursor.select_dependency(arc.dependent)
            elif word:
                self._cursor.select_word(word)
        self.menu_wanted.emit(event.globalPos())


def _tiers(picture: Picture) -> tuple[bool, bool]:
    return bool(picture.links), bool(picture.tree)
