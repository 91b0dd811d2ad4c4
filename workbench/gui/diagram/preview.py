"""A picture on the screen, just as it would be saved."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QScrollArea

from workbench.formats.diagrams.display_list import Drawing
from workbench.formats.diagrams.options import NARROWEST
from workbench.formats.diagrams.svg import as_svg

_SCALE, _SMALLEST = 1.3, 0.9
"""Pixels to a point."""


class DrawingView(QScrollArea):
    """Shows a drawing on white paper in either theme, and scrolls if it must."""

    def __init__(self, name: str = "Picture") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.viewport().setStyleSheet("background: white")
        self.drawing: Drawing | None = None
        self._draw: Callable[[float], Drawing] | None = None
        self._paper = QSvgWidget()
        self.setWidget(self._paper)

    def show_drawing(self, draw: Callable[[float], Drawing] | None) -> None:
        """`draw` is given the width that there is, in centimetres, and again when that changes."""
        self._draw = draw
        self._paper.setVisible(draw is not None)
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 2 * self.frameWidth()
        self.drawing = draw(max(room / _SCALE / 72 * 2.54, NARROWEST)) if draw else None
        if picture := self.drawing:
            scale = max(min(room / picture.width, _SCALE), _SMALLEST)
            self._paper.load(QByteArray(as_svg([picture]).encode()))
            self._paper.resize(QSize(int(picture.width * scale), int(picture.height * scale)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.show_drawing(self._draw)
