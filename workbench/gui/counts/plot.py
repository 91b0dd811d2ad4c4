"""A count's chart, drawn with pyqtgraph. A click on a bar or a point opens its lines."""

from collections.abc import Sequence
from html import escape

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from workbench.formats.charts.chart import INKS, ChartSpec, Series
from workbench.gui import theme, wording
from workbench.gui.widgets.fields import label
from workbench.gui.widgets.layout import column

_SYMBOLS = "o", "s", "t1", "d", "t", "p"
_MARKS = "●■▲◆▼⬟"
_REACH = 12
"""Pixels from a point within which a click is on it."""
_NAME = 34
_OVERHANG = 60
"""Pixels by which a name may pass the end of its axis. One that passes further is not drawn."""


def _ends(series: Series) -> np.ndarray:
    return np.concatenate([series.values, *(series.interval or ())])


class _Canvas(pg.PlotWidget):
    picked = Signal(int, int)

    def __init__(self) -> None:
        self.chart: ChartSpec | None = None
        super().__init__(enableMenu=False)
        self.setAccessibleName("Plot of the counts")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.getPlotItem().setContentsMargins(6, 8, 24, 4)

    def show_chart(self, chart: ChartSpec | None) -> None:
        c, self.chart = theme.colours(), chart
        self.clear()
        self.setBackground(c.base)
        self.getPlotItem().setVisible(bool(chart and chart.series and chart.categories))
        if not (chart and chart.series and chart.categories):
            return
        upright = chart.kind != "bars"
        for place in chart.places[list(chart.empty)]:
            ends, wash = (place - chart.step / 2, place + chart.step / 2), c.tint(c.arc, 0.16)
            way = "vertical" if upright else "horizontal"
            band = pg.LinearRegionItem(ends, way, brush=wash, pen=pg.mkPen(None), movable=False)
            band.setZValue(-10)
            self.addItem(band)
        for at in range(len(chart.series)):
            self._draw(chart, at)
        along, across = ("bottom", "left") if upright else ("left", "bottom")
        for side, title in ((along, chart.category_title * upright), (across, chart.value_title)):
            axis = self.getAxis(side)
            axis.setPen(c.border)
            axis.setTextPen(c.quiet if side == across else c.text)
            axis.setTicks(None)
            axis.setStyle(maxTickLevel=0, hideOverlappingLabels=_OVERHANG)
            axis.setTickDensity(1.6)
            axis.enableAutoSIPrefix(False)
            axis.setGrid(110 if side == across else False)
            axis.setZValue(-5)
            axis.setLabel(escape(title), color=c.quiet)
            axis.showLabel(bool(title))
            axis.resizeEvent()  # Only this centres a new label.
        values = np.nan_to_num(np.concatenate([[0], *map(_ends, chart.series)]))
        reach = values.min() * 1.05, values.max() * 1.05 or (0 if values.min() else 1)
        last = chart.places[-1] if upright else max(chart.places[-1], 7 // len(chart.series))
        span = chart.places[0] - 0.6 * chart.step, last + 0.6 * chart.step
        self.invertY(not upright)
        self.setRange(
            xRange=span if upright else reach, yRange=reach if upright else span, padding=0
        )
        self._name_categories()

    def _draw(self, chart: ChartSpec, at: int) -> None:
        series, ink, places = chart.series[at], INKS[at], chart.places_of(at)
        known = ~np.isnan(series.values)
        if not known.any():
            return
        values, size = series.values[known], chart.thickness
        if chart.kind == "lines":
            line = pg.PlotCurveItem(places, series.values, connect="finite", antialias=True)
            line.setPen(ink, width=1.5)
            self.addItem(line)
            points = {"symbol": _SYMBOLS[at], "size": 7, "brush": ink, "pen": None}
            self.addItem(pg.ScatterPlotItem(places[known], values, **points))
        elif chart.kind == "columns":
            bars = {"x": places[known], "height": values, "width": size}
            self.addItem(pg.BarGraphItem(brush=ink, pen=pg.mkPen(None), **bars))
        else:
            bars = {"x0": 0, "y": places[known], "width": values, "height": size}
            self.addItem(pg.BarGraphItem(brush=ink, pen=pg.mkPen(None), **bars))
        if series.interval:
            below, above = (abs(end[known] - values) for end in series.interval)
            errors = {"x": places[known], "y": values, "bottom": below, "top": above}
            if chart.kind == "bars":
                errors = {"y": places[known], "x": values, "left": below, "right": above}
            pen = pg.mkPen(ink if chart.kind == "lines" else theme.colours().text)
            self.addItem(pg.ErrorBarItem(pen=pen, beam=size / 3, **errors))

    def _name_categories(self) -> None:
        if not (chart := self.chart) or not chart.categories:
            return
        metrics, room = self.fontMetrics(), max(self.width() - 80, 40)
        if chart.kind == "bars":
            names = chart.bar_names(_NAME)
            self.getAxis("bottom").setHeight(None)
            self.getAxis("left").setTicks([list(zip(chart.places, names, strict=True))])
            self.getAxis("left").setWidth(max(map(metrics.horizontalAdvance, names)) + 12)
            return
        self.getAxis("left").setWidth(None)
        widest = max(map(metrics.horizontalAdvance, chart.categories)) + 12
        if chart.kind == "columns":  # Names are cut short before any is left out.
            widest = min(widest, max(room // len(chart.categories), 44))

        def cut(line: str) -> str:
            return metrics.elidedText(line, Qt.TextElideMode.ElideRight, widest - 6)

        ticks = [
            (place, "\n".join(map(cut, name.split("\n"))))
            for place, name in chart.ticks(max(room // widest, 1))
        ]
        self.getAxis("bottom").setTicks([ticks])
        lines = max(name.count("\n") for _, name in ticks) + 2
        self.getAxis("bottom").setHeight(lines * metrics.lineSpacing() + 14)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._name_categories()

    def point_of(self, series: int, category: int) -> QPointF:
        """Where a value is drawn, in the widget's pixels."""
        assert self.chart
        place = self.chart.places_of(series)[category]
        value = self.chart.series[series].values[category]
        at = QPointF(value, place) if self.chart.kind == "bars" else QPointF(place, value)
        return self.getViewBox().mapViewToScene(at)

    def _under(self, point: QPointF) -> tuple[int, int] | None:
        chart, view = self.chart, self.getViewBox()
        if not (chart and chart.series and chart.categories):
            return None
        at = view.mapSceneToView(point)
        places = np.array([chart.places_of(n) for n in range(len(chart.series))])
        values = np.array([series.values for series in chart.series])
        if chart.kind == "lines":
            width, height = view.viewPixelSize()
            distances = np.hypot((places - at.x()) / width, (values - at.y()) / height) / _REACH
        else:
            place = at.y() if chart.kind == "bars" else at.x()
            distances = abs(places - place) / chart.thickness * 2 + 0 * values
        distances = np.nan_to_num(distances, nan=np.inf)
        series, category = np.unravel_index(distances.argmin(), distances.shape)
        return (int(series), int(category)) if distances.min() <= 1 else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        found, tip = self._under(event.position()), ""
        if found and self.chart:
            series, at = self.chart.series[found[0]], found[1]
            value = f"{series.values[at]:,.1f}".removesuffix(".0")
            if series.interval:
                value += " ({:.1f}–{:.1f})".format(*(end[at] for end in series.interval))
            tip = wording.tooltip(f"{series.name}\n{self.chart.categories[at]}: {value}".strip())
        self.setToolTip(tip)
        self.setCursor(Qt.CursorShape.PointingHandCursor if found else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (found := self._under(event.position())):
            self.picked.emit(*found)


class ChartView(QWidget):
    """The plot, under its legend."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas, self._legend = _Canvas(), QLabel(wordWrap=True, margin=6)
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self._legend.setMinimumWidth(1)
        self.picked = self.canvas.picked
        """With a series and a category."""
        self._remark = label(quiet=True, wrap=True)
        self._remark.setMargin(6)
        layout = column(self._legend, self.canvas, self._remark)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_chart(self, chart: ChartSpec | None, remarks: Sequence[str]) -> None:
        """`remarks` say what the plot leaves out."""
        self._remark.setText(" ".join(remarks))
        self._remark.setVisible(bool(remarks))
        self._draw(chart)

    def _draw(self, chart: ChartSpec | None) -> None:
        c, entries = theme.colours(), []
        for at, series in enumerate(chart.series if chart else ()):
            mark = _MARKS[at] if chart and chart.kind == "lines" else "■"
            entry = f'<span style="color:{INKS[at]}">{mark}</span>&nbsp;{escape(series.name)}'
            entries += [entry] * bool(series.name)
        if chart and chart.empty:
            entries.append(f'<span style="color:{c.tint(c.arc, 0.4).name()}">■</span>&nbsp;no uses')
        long = any(len(series.name) > _NAME for series in chart.series) if chart else False
        self._legend.setText(("<br>" if long else "&emsp; ").join(entries))
        self._legend.setVisible(bool(entries))
        self.canvas.show_chart(chart)

    def restyle(self) -> None:
        self._draw(self.canvas.chart)
