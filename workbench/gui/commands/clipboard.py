"""Taking the visible diagram to another program."""

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from workbench.gui.cursor import Cursor
from workbench.model.corpus import AnalysedSentence

_SCALE = 2.5
_WIDEST = 16_000


def copy_diagram(cursor: Cursor) -> None:
    """As a picture, and as SVG for programs that take it."""
    from workbench.formats.diagrams.drawing import drawing
    from workbench.formats.diagrams.svg import as_svg

    state, project = cursor.state, cursor.desk.project
    if not (state and state.analysis and cursor.document and project):
        return
    place, signed = (cursor.document.name, cursor.index + 1), project.signed(state.id)
    picture = drawing(AnalysedSentence(*place, state.sentence, state.analysis, signed))
    svg, scale = as_svg([picture]).encode(), min(_SCALE, _WIDEST / picture.width)
    size = round(picture.width * scale), round(picture.height * scale)
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)
    contents = QMimeData()
    contents.setImageData(image)
    contents.setData("image/svg+xml", svg)
    QGuiApplication.clipboard().setMimeData(contents)
    cursor.desk.tell("Copied the diagram.")
