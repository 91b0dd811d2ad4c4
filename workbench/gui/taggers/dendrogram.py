"""The tree of a word's uses, with a line where it is cut into clusters."""

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal

from workbench.api.clusters import Clustering
from workbench.gui import theme


class Dendrogram(pg.PlotWidget):
    """The plot of a hierarchical clustering, with a cut that can be dragged."""

    cut = Signal(int)
    """The user dragged the line to where it parts this many clusters."""
    picked = Signal(int)
    """The user clicked a cluster, numbered from 0."""

    def __init__(self) -> None:
        super().__init__(background=theme.colours().base, enableMenu=False)
        self.setAccessibleName("Dendrogram")
        self.setAntialiasing(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot = self.getPlotItem()
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.hideAxis("left")
        plot.hideAxis("bottom")
        self._clustering: Clustering | None = None
        self.scene().sigMouseClicked.connect(self._click)

    def draw(self, clustering: Clustering, current: int) -> None:
        """Each cluster has its number under it, and the current one stands out."""
        self._clustering, c = clustering, theme.colours()
        plot = self.getPlotItem()
        plot.clear()
        for cluster, places, heights in clustering.strokes():
            colour = c.arc if cluster is None else c.accent if cluster == current else c.text
            pen = pg.mkPen(colour, width=2.5 if cluster == current else 1.2)
            plot.addItem(pg.PlotCurveItem(places, heights, pen=pen, antialias=True))
        top = max(max(join[4] for join in clustering.joins), clustering.cut, 1e-3)
        for cluster in set(clustering.leaves):
            places = [at for at, its in enumerate(clustering.leaves) if its == cluster]
            colour = c.accent if cluster == current else c.quiet
            ends = [places[0] - 0.3, places[-1] + 0.3]
            plot.addItem(pg.PlotCurveItem(ends, [-0.02 * top] * 2, pen=pg.mkPen(colour, width=3)))
            number = pg.TextItem(str(cluster + 1), colour, anchor=(0.5, 0))
            number.setPos(sum(ends) / 2, -0.02 * top)
            plot.addItem(number)
        dashed = pg.mkPen(c.doubt, width=1.5, style=Qt.PenStyle.DashLine)
        self.line = pg.InfiniteLine(clustering.cut, 0, dashed, movable=True, bounds=(0, top * 1.05))
        self.line.setCursor(Qt.CursorShape.SizeVerCursor)
        self.line.sigPositionChangeFinished.connect(self._dragged)
        plot.addItem(self.line)
        plot.setRange(xRange=(-0.5, len(clustering.leaves) - 0.5), yRange=(-0.15 * top, top * 1.02))

    def _dragged(self) -> None:
        assert self._clustering
        self.cut.emit(1 + sum(join[4] > self.line.value() for join in self._clustering.joins))

    def _click(self, event: pg.GraphicsScene) -> None:
        leaf = round(self.getPlotItem().vb.mapSceneToView(event.scenePos()).x())
        if self._clustering and 0 <= leaf < len(self._clustering.leaves):
            self.picked.emit(self._clustering.leaves[leaf])
