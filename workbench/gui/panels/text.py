"""The running text. Confirmed words are shaded, and the rest underlined by how unsure they are.

It holds an excerpt that follows the reader, and marks only what is in view.
"""

from collections.abc import Collection

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QResizeEvent,
    QShowEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QTextEdit

from workbench.editing.edits import Change
from workbench.gui import theme
from workbench.gui.appearance import certainty_of
from workbench.gui.cursor import Cursor
from workbench.gui.panels.excerpt import Excerpt

_STYLE = QTextCharFormat.UnderlineStyle


def _formats() -> dict[str, QTextCharFormat]:
    c = theme.colours()
    formats = {}
    for name, background, underline, colour in (
        ("sentence", c.tint(c.accent, 0.1), None, ""),
        ("word", c.tint(c.accent, 0.38), None, ""),
        ("confirmed", c.tint(c.accepted, 0.2), None, ""),
        ("sure", None, _STYLE.DotLine, c.arc),
        ("doubtful", None, _STYLE.SingleUnderline, c.doubt),
        ("unsure", None, _STYLE.WaveUnderline, c.rejected),
    ):
        formats[name] = made = QTextCharFormat()
        if background:
            made.setBackground(background)
        if underline:
            made.setUnderlineStyle(underline)
            made.setUnderlineColor(QColor(colour))
    return formats


class TextPanel(QPlainTextEdit):
    """The running text, with each word marked by the certainty of its sense."""

    def __init__(self, cursor: Cursor) -> None:
        super().__init__(readOnly=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._formats = _formats()
        self._marks: dict[int, list[QTextEdit.ExtraSelection]] = {}
        """By sentence id, for those in view."""
        self.setAccessibleName("Text")
        self.setFont(theme.font(1.15))
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(8)
        self._cursor, self._desk = cursor, cursor.desk
        self._text = ""
        self._excerpt: Excerpt | None = None
        self._revealed: tuple[int, int] | None = None
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._mark)
        cursor.moved.connect(self._follow)
        self._desk.restyled.connect(self._restyle)
        cursor.selected.connect(self._soon.start)
        self._desk.analysed.connect(self._forget)
        self._desk.edited.connect(self._follow_edit)
        self.verticalScrollBar().valueChanged.connect(lambda: self._soon.start())
        self.verticalScrollBar().sliderReleased.connect(self._soon.start)
        self._follow()

    def point_of(self, index: int, token: int) -> QPoint:
        """Where the middle of a token of the document's sentence `index` is in the viewport."""
        assert self._excerpt
        start, end = self._token_spans(self._excerpt, index)[token - 1]
        return self.cursorRect(self._range((start + end) // 2)).center()

    def dragged_over(self, most: int) -> dict[int, list[int]]:
        """The tokens that the text's selection touches, by sentence id, in `most` sentences."""
        excerpt, dragged = self._excerpt, self.textCursor()
        if excerpt is None or not dragged.hasSelection():
            return {}
        first, last = dragged.selectionStart(), dragged.selectionEnd()
        return {
            excerpt.document.sentences[index]: [
                token
                for token, (start, end) in enumerate(self._token_spans(excerpt, index), 1)
                if start < last and first < end
            ]
            for index in range(excerpt.index_at(first), excerpt.index_at(last) + 1)[:most]
        }

    def _token_spans(self, excerpt: Excerpt, index: int) -> list[tuple[int, int]]:
        sentence = self._desk.project.sentence(excerpt.document.sentences[index])
        return excerpt.token_spans(index, sentence)

    def _range(self, start: int, end: int | None = None) -> QTextCursor:
        made = QTextCursor(self.document())
        made.setPosition(start)
        made.setPosition(end or start, QTextCursor.MoveMode.KeepAnchor)
        return made

    def _follow(self) -> None:
        document, excerpt = self._cursor.document, self._excerpt
        self._revealed = None
        if document is None or not document.sentences:
            self._load(None)
        elif excerpt is None or excerpt.document is not document:
            self._text = self._desk.project.text(document.id)
            self._load(Excerpt(document, self._text, self._cursor.index))
        elif self._cursor.index not in excerpt.indexes:
            self._load(Excerpt(document, self._text, self._cursor.index))

    def _load(self, excerpt: Excerpt | None) -> None:
        self._excerpt = excerpt
        self._marks.clear()
        self.setExtraSelections([])
        self.setPlainText(excerpt.text if excerpt else "")

    def _follow_edit(self, change: Change) -> None:
        self._forget(change.sentences)

    def _forget(self, sentences: Collection[int]) -> None:
        for sentence in [sentence for sentence in self._marks if sentence in sentences]:
            del self._marks[sentence]
            self._soon.start()

    def _in_view(self) -> tuple[int, int]:
        corners = (QPoint(0, 0), self.viewport().rect().bottomRight())
        first, last = (self.cursorForPosition(corner).position() for corner in corners)
        return first, last

    def _scroll_to(self, position: int) -> None:
        """Put the line with `position` at the top."""
        block = self.document().findBlock(position)
        self.blockBoundingRect(block)  # Lays it out, which its lines need.
        line = block.layout().lineForTextPosition(position - block.position())
        self.verticalScrollBar().setValue(block.firstLineNumber() + line.lineNumber())

    def _reveal(self, excerpt: Excerpt) -> None:
        """Bring a newly selected word into view, with its sentence where that fits."""
        index, token = self._cursor.index, self._cursor.token
        if (index, token) == self._revealed or index not in excerpt.indexes:
            return
        word = self._token_spans(excerpt, index)[max(token, 1) - 1]
        new_sentence = self._revealed is None
        self._revealed = index, token
        for start, end in [excerpt.span(index), word] if new_sentence else [word]:
            top, bottom = self.cursorRect(self._range(start)), self.cursorRect(self._range(end))
            if top.top() < 0 or bottom.bottom() > self.viewport().height() or not top.height():
                self._scroll_to(start)

    def _slide(self, excerpt: Excerpt) -> Excerpt:
        """At either end of the excerpt, take another around what is in view."""
        first, last = self._in_view()
        top, bottom = excerpt.index_at(first), excerpt.index_at(last)
        more_after = excerpt.indexes.stop < len(excerpt.document.sentences)
        if not (top == excerpt.indexes[0] > 0 or (bottom == excerpt.indexes[-1] and more_after)):
            return excerpt
        moved = Excerpt(excerpt.document, self._text, top)
        if moved.indexes == excerpt.indexes or self.verticalScrollBar().isSliderDown():
            return excerpt
        self._load(moved)
        self._scroll_to(moved.span(top)[0] + max(first - excerpt.span(top)[0], 0))
        return moved

    def _selection(self, span: tuple[int, int], name: str) -> QTextEdit.ExtraSelection:
        made = QTextEdit.ExtraSelection()
        made.cursor, made.format = self._range(*span), self._formats[name]
        return made

    def _marks_of(self, excerpt: Excerpt, index: int) -> list[QTextEdit.ExtraSelection]:
        state = self._desk.session.state(excerpt.document.sentences[index])
        spans = excerpt.token_spans(index, state.sentence)
        return [
            self._selection(spans[token - 1], name)
            for target in state.targets
            if (name := certainty_of(target)) != "plain"
            for token in target.tokens
        ]

    def _mark(self) -> None:
        state = self._cursor.state
        if self._excerpt is None or state is None or not self.isVisible():
            return
        self._reveal(self._excerpt)
        excerpt = self._slide(self._excerpt)
        first, last = map(excerpt.index_at, self._in_view())
        ids = excerpt.document.sentences
        self._marks = {
            ids[i]: self._marks[ids[i]] if ids[i] in self._marks else self._marks_of(excerpt, i)
            for i in range(first, last + 1)
        }
        marks = [mark for found in self._marks.values() for mark in found]
        if first <= (index := self._cursor.index) <= last:
            spans = excerpt.token_spans(index, state.sentence)
            marks.insert(0, self._selection(excerpt.span(index), "sentence"))
            marks += [self._selection(spans[token - 1], "word") for token in self._cursor.tokens]
        self.setExtraSelections(marks)

    def _restyle(self) -> None:
        self._formats = _formats()
        self._marks.clear()
        self._soon.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._soon.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        excerpt = self._excerpt
        dragged = self.textCursor().hasSelection()
        if excerpt is None or dragged or event.button() != Qt.MouseButton.LeftButton:
            return
        point = event.position().toPoint()
        nearest = self.cursorForPosition(point)
        # That is the nearest gap between characters. The one clicked may be before it.
        position = nearest.position() - (self.cursorRect(nearest).left() > point.x())
        index = excerpt.index_at(position)
        starts = [start for start, _ in self._token_spans(excerpt, index)]
        token = max(sum(start <= position for start in starts), 1)
        self._cursor.go(excerpt.document.sentences[index], token)
        self._revealed = index, token
