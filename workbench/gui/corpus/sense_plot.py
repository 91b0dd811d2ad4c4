"""A word's senses in each document, as stacked bars."""

from collections import Counter
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, qGray

from workbench.formats.charts.chart import INKS
from workbench.gui import theme, wording
from workbench.search.profiles import ProfileRow

_REST = "#8d96a3"
"""For the rarer senses, and for names and multiwords."""
_DARK = 110
_DOCUMENTS = 20
_NAME = 14
"""Ems."""


def _legible_on(ground: QColor) -> str:
    return "#000000" if qGray(ground.rgb()) > _DARK else "#ffffff"


class SensePlot(pg.PlotWidget):
    """A stacked bar chart of a word's sense distribution in each document."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName("Senses by document")
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.invertY()
        self.getPlotItem().setContentsMargins(6, 6, 12, 2)
        self._inks: dict[str, str] = {}

    def ink(self, name: str) -> str:
        return self._inks.get(name, _REST)

    def show_senses(self, senses: Sequence[ProfileRow]) -> None:
        """They come commonest first. Only the documents with the most uses get a bar."""
        c = theme.colours()
        self._inks = dict(zip((sense.name for sense in senses if sense.key), INKS, strict=False))
        totals = sum((sense.confirmed + sense.suggested for sense in senses), Counter[int]())
        busiest = dict(totals.most_common(_DOCUMENTS))
        documents = sorted(busiest)
        longest = max(busiest.values(), default=1)

        self.clear()
        self.getPlotItem().setVisible(bool(senses))
        starts, widths, places, brushes = [], [], [], []
        for place, document in enumerate(documents):
            x = 0
            for sense in senses:
                start = x
                for uses, strength in ((sense.confirmed, 1), (sense.suggested, 0.45)):
                    if count := uses[document]:
                        starts.append(x)
                        widths.append(count)
                        places.append(place)
                        brushes.append(c.tint(self.ink(sense.name), strength))
                        x += count
                mark = "".join(sense.name.split("#")[1:]) or sense.name.removeprefix("in ")
                if x - start > longest * len(mark) / 32:
                    number = pg.TextItem(mark, _legible_on(brushes[-1]), anchor=(0.5, 0.5))
                    number.textItem.document().setDocumentMargin(0)
                    number.setFont(theme.font(0.85))
                    number.setPos((start + x) / 2, place)
                    number.setZValue(1)
                    self.addItem(number)
        if starts:
            bars = {"x0": starts, "width": widths, "y": places, "height": 0.8, "brushes": brushes}
            self.addItem(pg.BarGraphItem(pen=QColor(c.base), **bars))

        self.setBackground(c.base)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(c.border)
            self.getAxis(side).setTextPen(c.quiet)
            self.getAxis(side).setStyle(hideOverlappingLabels=False)
        metrics = self.fontMetrics()
        room = _NAME * metrics.horizontalAdvance("M")
        names = (senses[0].lines.corpus.documents[at].name for at in documents)
        labels = [
            metrics.elidedText(wording.document_stem(name), Qt.TextElideMode.ElideMiddle, room)
            for name in names
        ]
        self.getAxis("left").setWidth(max(map(metrics.horizontalAdvance, labels), default=0) + 12)
        self.getAxis("left").setTicks([list(enumerate(labels))])
        step = max(longest // 5, 1)
        self.getAxis("bottom").setTicks([[(x, f"{x:,}") for x in range(0, longest + 1, step)]])
        part = f", in the {_DOCUMENTS} documents with the most" * (len(totals) > _DOCUMENTS)
        self.setLabel("bottom", f"Uses{part}", color=c.quiet)
        self.setXRange(0, longest, padding=0.01)
        self.setYRange(-0.6, max(len(documents), 10) - 0.4, padding=0)
