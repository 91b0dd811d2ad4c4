"""Two hypernym paths drawn as a graph: a trunk from the root down to the MIS, then two branches."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from workbench.gui import theme, wording
from workbench.lexicon.similarity.results import HypernymPaths, PathNode


def _name(node: PathNode) -> str:
    return wording.spaced(node.name)


class PathsView(QGraphicsView):
    """A graph of two hypernym paths, which meet at their most informative subsumer."""

    def __init__(self) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAccessibleName("Hypernym paths")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._metrics = QFontMetrics(theme.font(bold=True))
        self._line = self._metrics.height()
        self.meeting: HypernymPaths | None = None

    def show_meeting(self, meeting: HypernymPaths | None) -> None:
        self.meeting = meeting
        self.scene().clear()
        paths = (" to ".join(map(_name, path)) for path in meeting or () if path)
        self.setAccessibleDescription("; ".join(paths))
        if meeting:
            self._draw(meeting)

    def _draw(self, meeting: HypernymPaths) -> None:
        first, second, shared = meeting
        levels = len(shared) + max(len(first), len(second))
        room = (self.viewport().height() - self._line) / levels
        pitch = min(max(room, 1.4 * self._line), 2.6 * self._line)
        widest = max((self._metrics.horizontalAdvance(_name(n)) for n in first + second), default=0)
        offset = (widest / 2 + 2.5 * self._line) * bool(first and second)

        # A sense with no branch of its own is the MIS.
        fork = self._chain(shared, QPointF(0, 0), pitch, None, not (first and second))
        for x, branch in (-offset, first), (offset, second):
            self._chain(branch, QPointF(x, len(shared) * pitch), pitch, fork, True)
        if fork is not None:
            self._text("MIS", QPointF(fork.left() - self._line / 3, fork.center().y()), "doubt", 1)
            self._outline(fork, QPen(QColor(theme.colours().doubt), 2), QColor(0, 0, 0, 0))
        self.setSceneRect(self.scene().itemsBoundingRect().adjusted(-4, -4, 4, 4))
        self.centerOn(fork.center() if fork is not None else QPointF(0, 0))

    def _chain(
        self,
        path: Sequence[PathNode],
        top: QPointF,
        pitch: float,
        above: QRectF | None,
        given: bool,
    ) -> QRectF | None:
        """Draw a path downwards, and give its last box. `given` says that it ends at a sense."""
        for level, node in enumerate(reversed(path)):
            box = self._node(node, top + QPointF(0, level * pitch), given and node is path[0])
            if above is not None:
                start, end = (
                    QPointF(above.center().x(), above.bottom()),
                    QPointF(top.x(), box.top()),
                )
                edge, middle = QPainterPath(start), (start.y() + end.y()) / 2
                edge.cubicTo(QPointF(start.x(), middle), QPointF(end.x(), middle - 3), end)
                self.scene().addPath(edge, QPen(QColor(theme.colours().arc), 1.4)).setZValue(-1)
            above = box
        return above

    def _node(self, node: PathNode, centre: QPointF, given: bool) -> QRectF:
        c = theme.colours()
        box = QRectF(0, 0, self._metrics.horizontalAdvance(_name(node)) + 12, self._line + 2)
        box.moveCenter(centre)
        pen = QPen(QColor(c.accent if given else c.arc), 1)
        pen.setStyle(Qt.PenStyle.SolidLine if node.kept else Qt.PenStyle.DashLine)
        fill = c.tint(c.accent, 0.2) if given else QColor(c.window if node.kept else c.base)
        self._outline(box, pen, fill, node.definition)
        self._text(_name(node), centre, "text" if node.kept else "quiet", 0.5, given)
        if node.branching:
            beside = QPointF(box.right() + self._line / 3, centre.y())
            self._text(str(node.branching), beside, "quiet", 0)
        return box

    def _outline(self, box: QRectF, pen: QPen, fill: QColor, tooltip: str = "") -> None:
        shape = QPainterPath()
        shape.addRoundedRect(box, 5, 5)
        self.scene().addPath(shape, pen, fill).setToolTip(tooltip and wording.tooltip(tooltip))

    def _text(self, text: str, at: QPointF, ink: str, left: float, bold: bool = False) -> None:
        """`left` is the share of its width that lies to the left of the point."""
        item = self.scene().addSimpleText(text, theme.font(bold=bold))
        item.setBrush(QColor(getattr(theme.colours(), ink)))
        size = item.boundingRect()
        item.setPos(at - QPointF(size.width() * left, size.height() / 2))
