"""A picture on the screen, laid out just as it would be saved."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QScrollArea

from workbench.formats.diagrams import display_list as inks
from workbench.formats.diagrams.display_list import Drawing
from workbench.formats.diagrams.options import NARROWEST
from workbench.formats.diagrams.svg import as_svg
from workbench.gui import theme

_SCALE, _SMALLEST = 1.3, 0.9
"""Pixels to a point."""


def _in_colours(picture: Drawing, c: theme.Palette) -> Drawing:
    colours = {
        inks.INK: c.text, inks.QUIET: c.quiet, inks.DECIDED: c.accepted, inks.PAPER: c.base,
        inks.FIRST: c.accent, inks.SECOND: c.doubt, inks.MARKER: c.tint(c.doubt, 0.3).name(),
    }  # fmt: skip

    def ink(colour: str) -> str:
        return colours.get(colour, colour)

    strokes = (k._replace(pen=k.pen._replace(colour=ink(k.pen.colour))) for k in picture.strokes)
    labels = (k._replace(colour=ink(k.colour), backing=ink(k.backing)) for k in picture.labels)
    return replace(picture, strokes=tuple(strokes), labels=tuple(labels))


class DrawingView(QScrollArea):
    """Shows a drawing, and scrolls if it must. It is on white paper, unless it is `themed`."""

    def __init__(self, name: str = "Picture", themed: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._themed = themed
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
        c = theme.colours() if self._themed else theme.LIGHT
        self.viewport().setStyleSheet(f"background: {c.base}")
        if picture := self.drawing:
            picture = picture if c is theme.LIGHT else _in_colours(picture, c)
            scale = max(min(room / picture.width, _SCALE), _SMALLEST)
            self._paper.load(QByteArray(as_svg([picture], c.base).encode()))
            self._paper.resize(QSize(int(picture.width * scale), int(picture.height * scale)))

    def redraw(self) -> None:
        self.show_drawing(self._draw)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.redraw()
