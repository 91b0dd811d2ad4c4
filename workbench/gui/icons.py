"""Line icons, drawn in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_PATHS = {
    "open": "M3 18V6h6l2 2h8v3M3 18l3-7h16l-3 7z",
    "paste": "M9 5H6v16h12V5h-3M9 3h6v4H9zM9 12h6M9 16h6",
    "sample": "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1c2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
    "export": "M12 15V4M8 8l4-4l4 4M5 13v7h14v-7",
    "undo": "M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
    "redo": "M16 5l4 4l-4 4M20 9H10a5 5 0 0 0 0 10h4",
    "previous": "M15 6l-6 6l6 6",
    "next": "M9 6l6 6l-6 6",
    "up": "M6 15l6-6l6 6",
    "down": "M6 9l6 6l6-6",
    "accept": "M5 13l5 5L19 7",
    "reject": "M6 6l12 12M18 6L6 18",
    "all": "M2 13l5 5L16 7M12 17l1 1L22 7",
    "tree": "M4 6v7a3 3 0 0 0 3 3h2a3 3 0 0 0 3-3V6M12 13a3 3 0 0 0 3 3h2a3 3 0 0 0 3-3V6"
    "M2 9l2-3l2 3M18 9l2-3l2 3",
    "links": "M4 18v-7a3 3 0 0 1 3-3h2a3 3 0 0 1 3 3v7M12 11a3 3 0 0 1 3-3h2a3 3 0 0 1 3 3v7",
    "picture": "M3 5h18v14H3zM3 16l5-5l5 5l3-3l5 5",
    "add": "M12 5v14M5 12h14",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "merge": "M3 6h5l5 6h8M3 18h5l5-6M18 9l3 3l-3 3",
    "split": "M3 12h7l5-6h6M10 12l5 6h6",
    "import": "M12 4v11M8 11l4 4l4-4M5 13v7h14v-7",
    "lines": "M3 6h18M3 12h18M3 18h18M12 3v18",
    "table": "M3 5h18v14H3zM3 10h18M10 5v14",
    "plot": "M4 4v16h17M9 16v-5M14 16V6M19 16V9",
    "random": "M4 4h16v16H4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
    "filter": "M3 5h18l-7 8v7l-4-2v-5z",
    "person": "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M4 21c1-8 15-8 16 0",
    "wide": "M7 8l-4 4l4 4M17 8l4 4l-4 4M3 12h18",
}


@cache
def icon(name: str, colour: str) -> QIcon:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    renderer = QSvgRenderer(svg.encode())
    drawn = QIcon()
    for mode, opacity in ((QIcon.Mode.Normal, 1), (QIcon.Mode.Disabled, 0.3)):
        pixmap = QPixmap(96, 96)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setOpacity(opacity)
            renderer.render(painter)
        drawn.addPixmap(pixmap, mode)
    return drawn
