"""The linkage view's canvas: it scrolls and zooms, and turns clicks and drags into requests."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from workbench.gui.cursor import Cursor
from workbench.gui.diagram.geometry import DiagramGeometry, Fonts
from workbench.gui.diagram.painting import DiagramPainter, Highlight
from workbench.gui.diagram.picture import PictureArc, absent_arc, picture_of, rivals_of
from workbench.gui.widgets.layout import steady
from workbench.model.linkage import Link

_ZOOMS = (0.4, 3.0)
_SMALLEST_READABLE = 0.8
_WORTH_SHRINKING = 0.88
_LARGEST_FIT = 1.25
_MARGIN = 90
"""How much is kept in view on each side of the selection."""


class LinkageView(QAbstractScrollArea):
    """The diagram's canvas: it scrolls and zooms, and emits clicks and drags as signals."""

    arc_clicked = Signal(PictureArc, bool)
    """With whether Shift was held."""
    line_drawn = Signal(int, int, bool)
    """From one column to another, and whether in the tree."""
    pointed = Signal()
    """`arc` has changed."""
    menu_wanted = Signal(QPoint)

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self.setAccessibleName("Linkage diagram")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        steady(self.horizontalScrollBar())
        self.viewport().setMouseTracking(True)
        self.shows_tree = False
        self.drawn: DiagramGeometry | None = None
        self._cursor = cursor
        self._fonts = Fonts()
        self._chosen_zoom: float | None = None
        self._zoom = 1.0
        self._settled = False
        """Whether the sentence has been drawn with its arcs, after which words keep their place."""
        self._revealed: tuple[int, Link | None] | None = None
        self._hovered: PictureArc | None = None
        self._pressed: int | None = None
        self._drag: tuple[int, int, bool] | None = None
        cursor.moved.connect(self._start_afresh)
        cursor.changed.connect(self._lay_out)
        cursor.selected.connect(self._reveal)

    @property
    def arc(self) -> PictureArc | None:
        """The arc under the pointer, else the selected one."""
        state, link = self._cursor.state, self._cursor.link
        if self._hovered or not (state and link and self.drawn):
            return self._hovered
        found = (arc for arc in self.drawn.picture.links if arc.link == link)
        return next(found, None) or absent_arc(state, link)

    def show_tree(self, shown: bool) -> None:
        self.shows_tree = shown
        self._fit()

    def zoom(self, factor: float | None) -> None:
        """Zoom in or out, or with None go back to fitting each sentence to the view."""
        self._chosen_zoom = factor and min(max(self._zoom * factor, _ZOOMS[0]), _ZOOMS[1])
        self._fit()

    def point_of(self, part: PictureArc | int) -> QPoint:
        """Where an arc's label or a word is in the viewport."""
        assert self.drawn
        if isinstance(part, int):
            box = self.drawn.word_box(part, part)
            box.setHeight(self.drawn.word_height)
        else:
            shape = next(shape for shape in self.drawn.shapes if shape.arc == part)
            box = self.drawn.label_box(shape, self._visible())
        return self._transform().map(box.center()).toPoint()

    def _start_afresh(self) -> None:
        self._settled, self._revealed, self._pressed, self._drag = False, None, None, None
        self.horizontalScrollBar().setValue(0)

    def _fit(self) -> None:
        self._settled, self._revealed = False, None
        self._lay_out()
        self._reveal()

    def _lay_out(self) -> None:
        state = self._cursor.state
        self._hovered = None
        self.viewport().update()
        if state is None:
            self.drawn = None
            return
        picture = picture_of(state, self.shows_tree, self._cursor.desk.sense_keys)
        size = self.viewport().size()
        earlier = self.drawn.centres if self.drawn and self._settled else ()
        if not self._settled:
            tight = DiagramGeometry(picture, self._fonts, 0).bounds
            fitting = min(size.width() / tight.width(), size.height() / tight.height())
            if fitting < _WORTH_SHRINKING:  # It may as well scroll sideways.
                fitting = min(size.height() / tight.height(), 1)
            self._zoom = self._chosen_zoom or min(max(fitting, _SMALLEST_READABLE), _LARGEST_FIT)
        self.drawn = DiagramGeometry(picture, self._fonts, size.height() / self._zoom, earlier)

        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        bounds = self.drawn.bounds
        from_bottom = down.maximum() - down.value()
        for bar, needed, room in (
            (across, bounds.width(), size.width()),
            (down, bounds.height(), size.height()),
        ):
            bar.setRange(0, max(0, int(needed * self._zoom - room - 1)))
            bar.setPageStep(room)
            bar.setSingleStep(30)
        if not self._settled:
            from_bottom = int((bounds.bottom() - self.drawn.words_height) * self._zoom / 2)
            from_bottom *= self.shows_tree
        down.setValue(down.maximum() - from_bottom)
        self._settled = state.analysis is not None

    def _transform(self) -> QTransform:
        """A picture that fits sits at the bottom, so the words stay put as arcs come and go."""
        assert self.drawn
        bounds, size, zoom = self.drawn.bounds, self.viewport().size(), self._zoom
        spare_x = max(0, size.width() - bounds.width() * zoom)
        spare_y = max(0, size.height() - bounds.height() * zoom)
        x = min(spare_x, 12) - self.horizontalScrollBar().value() - bounds.left() * zoom
        y = spare_y / (1 + self.shows_tree) - self.verticalScrollBar().value() - bounds.top() * zoom
        return QTransform(zoom, 0, 0, zoom, round(x), round(y))

    def _visible(self) -> QRectF:
        return self._transform().inverted()[0].mapRect(QRectF(self.viewport().rect()))

    def _reveal(self) -> None:
        """Scroll to a new selection. A redraw of the same one leaves the view where it is."""
        token, link = self._cursor.token, self._cursor.link
        if (token, link) != self._revealed:
            self._hovered = None
            if link or self._revealed is None or token != self._revealed[0]:
                self._scroll_to(*((link.left, link.right) if link else (token, token)))
            self._revealed = token, link
        self.viewport().update()
        self.pointed.emit()

    def _scroll_to(self, first: int, last: int) -> None:
        if self.drawn:
            box = self._transform().mapRect(self.drawn.word_box(first, last))
            bar, width = self.horizontalScrollBar(), self.viewport().width()
            if box.right() > width - _MARGIN or box.left() < _MARGIN:
                left = max((width - box.width()) / 3, 0) if box.width() < width else None
                shift = box.right() + _MARGIN - width if left is None else box.left() - left
                bar.setValue(bar.value() + round(shift))

    def _under(self, position: QPoint | QPointF) -> tuple[PictureArc | None, int | None]:
        if self.drawn is None:
            return None, None
        point = self._transform().inverted()[0].map(QPointF(position))
        word = self.drawn.word_at(point)
        return self.drawn.arc_at(point, self._visible()) if word is None else None, word

    def _hover(self, arc: PictureArc | None) -> None:
        if arc != self._hovered:
            self._hovered = arc
            self.viewport().update()
            self.pointed.emit()
        shape = Qt.CursorShape.PointingHandCursor if arc else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)

    def paintEvent(self, event: QEvent) -> None:
        state, arc = self._cursor.state, self.arc
        if self.drawn and state:
            drawn = state.linkage.links if state.linkage else ()
            rivals = rivals_of(state, arc.link) if arc and arc.link and arc.link in drawn else []
            emphasis = Highlight(self._cursor.tokens, arc, rivals, self._drag)
            with QPainter(self.viewport()) as painter:
                painter.setTransform(self._transform())
                DiagramPainter(painter, self.drawn, self._visible()).paint(emphasis)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A notice or a scroll bar that comes or goes must not move the words.
        if abs(event.size().width() - event.oldSize().width()) > _MARGIN:
            self._fit()
        else:
            self._lay_out()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, bar = event.angleDelta(), self.horizontalScrollBar()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(1.1 ** (turn.y() / 120))
        elif event.modifiers() or turn.x() or not self.verticalScrollBar().maximum():
            bar.setValue(bar.value() - (turn.x() or turn.y()))
        else:
            super().wheelEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            arc, self._pressed = self._under(event.position())
            if arc:
                shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
                self.arc_clicked.emit(arc, shift)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignored: the first click may have put another arc under the pointer."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or self.drawn is None:
            self._hover(self._under(event.position())[0])
            return
        point = self._transform().inverted()[0].map(event.position())
        column = self.drawn.column_at(point.x())
        in_tree = self.shows_tree and point.y() > self.drawn.word_height
        self._drag = None if column == self._pressed else (self._pressed, column, in_tree)
        x, bar = round(event.position().x()), self.horizontalScrollBar()
        bar.setValue(bar.value() + min(x, 0) + max(x - self.viewport().width(), 0))
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, drag, self._pressed, self._drag = self._pressed, self._drag, None, None
        self.viewport().update()
        if drag:
            self.line_drawn.emit(*drag)
        elif pressed:
            self._revealed = pressed, None  # It is in view, and must not slide from the pointer.
            self._cursor.select_word(pressed)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            arc, word = self._under(event.pos())
            if arc and arc.link:
                self._revealed = self._cursor.token, arc.link
                self._cursor.select_link(arc.link)
            elif token := arc.dependent if arc else word:
                self._revealed = token, None
                self._cursor.select_word(token)
        self.menu_wanted.emit(event.globalPos())
