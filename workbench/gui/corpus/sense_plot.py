"""A word's senses in each document, as stacked bars."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtGui import QColor

from workbench.gui import theme
from workbench.gui.senses.rows import SenseRow
from workbench.search.profiles import Profile

_INKS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
"""Okabe and Ito's, which colour-blind readers can tell apart. Rarer senses are grey."""
_REST = "#8d96a3"
_DOCUMENTS = 20
_NAME = 24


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

    def ink(self, key: str) -> str:
        return self._inks.get(key, _REST)

    def show_profile(
        self, profile: Profile, senses: Sequence[SenseRow], names: Mapping[int, str]
    ) -> None:
        """`senses` come commonest first. Only the documents with the most uses get a bar."""
        c = theme.colours()
        self._inks = dict(zip((sense.key for sense in senses), _INKS, strict=False))
        totals: Counter[int] = Counter()
        for (document, _), count in (profile.confirmed + profile.suggested).items():
            totals[document] += count
        busiest = dict(totals.most_common(_DOCUMENTS))
        documents = [document for document in names if document in busiest]
        longest = max(busiest.values(), default=1)

        self.clear()
        starts, widths, places, brushes = [], [], [], []
        for place, document in enumerate(documents):
            x = 0
            for sense in senses:
                start = x
                for uses, strength in ((profile.confirmed, 1), (profile.suggested, 0.45)):
                    if count := uses[document, sense.key]:
                        starts.append(x)
                        widths.append(count)
                        places.append(place)
                        brushes.append(c.tint(self.ink(sense.key), strength))
                        x += count
                if x - start > longest / 30:
                    number = pg.TextItem(f"#{sense.number}", c.text, anchor=(0.5, 0.5), fill=c.base)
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
        labels = [names[document][-_NAME:] for document in documents]
        self.getAxis("left").setTicks([list(enumerate(labels))])
        step = max(longest // 8, 1)
        self.getAxis("bottom").setTicks([[(x, str(x)) for x in range(0, longest + 1, step)]])
        part = f", in the {_DOCUMENTS} documents with the most" * (len(totals) > _DOCUMENTS)
        self.setLabel("bottom", f"uses{part}", color=c.quiet)
        self.setXRange(0, longest, padding=0.01)
        self.setYRange(-0.6, max(len(documents), 8) - 0.4, padding=0)
