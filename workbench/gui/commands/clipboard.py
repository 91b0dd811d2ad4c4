"""Taking the visible diagram to another program."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from workbench.formats.diagrams.display_list import Drawing
from workbench.formats.diagrams.svg import as_svg

_SCALE = 2.5
_LONGEST = 16_000


def copy_drawing(picture: Drawing) -> None:
    """As an image, and as SVG for programs that take it."""
    svg = as_svg([picture]).encode()
    scale = min(_SCALE, _LONGEST / max(picture.width, picture.height))
    size = round(picture.width * scale), round(picture.height * scale)
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)
    contents = QMimeData()
    contents.setImageData(image)
    contents.setData("image/svg+xml", svg)
    QGuiApplication.clipboard().setMimeData(contents)
