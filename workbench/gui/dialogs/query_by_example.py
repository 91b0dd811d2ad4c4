"""Building a query by clicking the words and arcs of a sentence."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QSizeF, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea, QWidget

from workbench.editing.state import SentenceState
from workbench.gui import theme, wording
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.geometry import DiagramGeometry, Fonts
from workbench.gui.diagram.painting import DiagramPainter, Highlight
from workbench.gui.diagram.picture import Picture, PictureArc, picture_of
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import choice, choose, field, label, named
from workbench.gui.widgets.layout import empty, row
from workbench.search.query.by_example import query_like, values_of

_HINT = (
    "Click words and arcs to choose them, and again to let go. The first word is the one to tag."
)
_BOXES_A_ROW, _BOX_ROWS = 4, 4


def _plain(arc: PictureArc) -> PictureArc:
    return replace(arc, look="sure", text=arc.link.label if arc.link else arc.relation)


class _Canvas(QWidget):
    """A diagram in which the chosen words and arcs stand out."""

    word_clicked = Signal(int)
    arc_clicked = Signal(PictureArc)

    def __init__(self, picture: Picture) -> None:
        super().__init__()
        links, tree = (
            [_plain(arc) for arc in arcs if arc.look != "rejected"]
            for arcs in (picture.links, picture.tree)
        )
        self.picture, self._fonts = replace(picture, links=links, tree=tree), Fonts()
        self._tokens: list[int] = []
        self._arcs: Collection[PictureArc] = ()
        self._lay_out()

    def show_chosen(self, tokens: Collection[int], arcs: Collection[PictureArc]) -> None:
        self._tokens, self._arcs = sorted(tokens), arcs
        self._lay_out()

    def _lay_out(self) -> None:
        links, tree = (
            [replace(arc, look="accepted") if arc in self._arcs else arc for arc in arcs]
            for arcs in (self.picture.links, self.picture.tree)
        )
        picture = replace(self.picture, links=links, tree=tree)
        self.drawn = DiagramGeometry(picture, self._fonts, QSizeF(self.size()), 1)
        self.setMinimumHeight(int(self.drawn.bounds.height()))
        self.update()

    def point_of(self, part: PictureArc | int) -> QPoint:
        """Where an arc's label or a word is."""
        if isinstance(part, int):
            box = self.drawn.word_box(part)
        else:
            box = next(shape.label for shape in self.drawn.shapes if _plain(shape.arc) == part)
        return (box.center() - QPointF(self.drawn.bounds.left(), 0)).toPoint()

    def resizeEvent(self, event: QEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().base)
            painter.translate(-self.drawn.bounds.left(), 0)
            DiagramPainter(painter, self.drawn, self.drawn.bounds).paint(Highlight(self._tokens))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position() + QPointF(self.drawn.bounds.left(), 0)
        if word := self.drawn.word_at(point):
            self.word_clicked.emit(word)
        elif arc := self.drawn.arc_at(point):
            self.arc_clicked.emit(_plain(arc))


class QueryByExampleDialog(Dialog):
    """A sentence to click in, what is asked of each chosen word, and the query that results."""

    def __init__(
        self, parent: QWidget, cursor: Cursor, state: SentenceState, then: Callable[[str], object]
    ) -> None:
        super().__init__(parent, "Find Like This", "Search")
        self._state = state
        self._words: dict[int, list[str]] = {}
        self._arcs: set[PictureArc] = set()
        self.canvas = _Canvas(picture_of(state, cursor.layers, cursor.desk.sense_keys))
        self.canvas.word_clicked.connect(self._toggle_word)
        self.canvas.arc_clicked.connect(self._toggle_arc)
        scrolled = named("Sentence", QScrollArea(widgetResizable=True))
        scrolled.setWidget(self.canvas)
        words = {n: wording.one_line(form) for n, form in enumerate(state.sentence.forms, 1)}
        self.word, self._boxes = choice("Word", words), QGridLayout()
        self.word.activated.connect(self._offer_attributes)
        self.query = field("Query", "The query appears here")
        self.query.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        asked = row(label("Ask of"), self.word, self._boxes, None, spacing=12)
        self.fill(label(_HINT, quiet=True), scrolled, asked, self.query, ems=(100, 64))
        self.accepted.connect(lambda: then(self.query.text()))
        self._toggle_word(cursor.token or 1)
        QTimer.singleShot(0, self, lambda: self._reveal(scrolled))

    def _reveal(self, scrolled: QScrollArea) -> None:
        """The chosen word may be on a later row of a long sentence."""
        point = self.canvas.point_of(self.word.currentData())
        scrolled.ensureVisible(point.x(), point.y(), 0, scrolled.height() // 2)

    def _toggle_word(self, token: int) -> None:
        if self._words.pop(token, None) is None:
            self._words[token] = ["lemma"]
        choose(self.word, token)
        self._offer_attributes()

    def _toggle_arc(self, arc: PictureArc) -> None:
        self._arcs ^= {arc}
        self._write()

    def _offer_attributes(self) -> None:
        assert self._state.analysis
        token = self.word.currentData()
        empty(self._boxes)
        values = values_of(self._state.sentence, self._state.analysis, token)
        for at, (name, value) in enumerate(values.items()):
            box = QCheckBox(wording.menu_text(f"{name}: {value[:24]}"))
            box.setChecked(name in self._words.get(token, ()))
            box.toggled.connect(partial(self._ask, token, name))
            self._boxes.addWidget(box, *divmod(at, _BOXES_A_ROW))
        for at in range(_BOX_ROWS):  # So that the diagram keeps its size from word to word.
            self._boxes.setRowMinimumHeight(at, self.word.sizeHint().height())
        self._write()

    def _ask(self, token: int, name: str, wanted: bool) -> None:
        others = [other for other in self._words.get(token, ()) if other != name]
        self._words[token] = [*others, *[name] * wanted]
        self._write()

    def _write(self) -> None:
        state, text = self._state, ""
        if state.analysis and (self._words or self._arcs):
            tree = [arc.dependent for arc in self._arcs if not arc.link]
            links = [arc.link for arc in self._arcs if arc.link]
            text = query_like(state.sentence, state.analysis, self._words, tree, links)
        self.query.setText(text)
        self.ok.setEnabled(bool(text))
        self.canvas.show_chosen(self._words, self._arcs)
