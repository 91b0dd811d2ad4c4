"""What every list of a word's uses has in common: its columns, and a sentence with its word."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from workbench.gui import theme, wording
from workbench.gui.widgets.table import Column
from workbench.model.text import Sentence

_LINES = 3
_MARGIN = 8


def document_column(name: Callable[[Any], str]) -> Column:
    def stem(row: Any) -> str:
        return wording.document_stem(name(row))

    return Column("Document", stem, 13, colour="quiet", tooltip=name, ends=True)


def kwic_columns(texts: Callable[[Any], Sequence[str]], whole: bool = True) -> list[Column]:
    """`texts` gives a row's left context, word and right context. `whole` never cuts the word."""
    return [
        Column("Left", lambda row: texts(row)[0], numeric=True, tail=True),
        Column("Word", lambda row: texts(row)[1], 4, colour="accent", whole=whole, ends=True),
        Column("Right", lambda row: texts(row)[2]),
    ]


class SentenceLabel(QLabel):
    """A sentence with some words in bold. A long one loses its ends, and never those words."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True, margin=_MARGIN)
        self.setObjectName("caption")
        self.setFont(theme.font(1.1))
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(_LINES * self.fontMetrics().lineSpacing() + 2 * _MARGIN + 4)
        self._parts = "", "", ""

    def show_sentence(self, sentence: Sentence | None, tokens: Sequence[int] = ()) -> None:
        text, start, end = sentence.text if sentence else "", 0, 0
        if sentence and tokens:
            start = sentence.tokens[tokens[0] - 1].start - sentence.start
            end = sentence.tokens[tokens[-1] - 1].end - sentence.start
        self._parts = text[:start], text[start:end], text[end:]
        self._lay_out()

    def _lay_out(self) -> None:
        metrics, mode = self.fontMetrics(), Qt.TextElideMode
        before, words, after = (part.replace("\n", " ") for part in self._parts)
        # Wrapping wastes the end of each line.
        room = int(0.85 * _LINES * self.contentsRect().width()) - metrics.horizontalAdvance(words)
        kept = min(metrics.horizontalAdvance(after), room // 2)
        before = metrics.elidedText(before, mode.ElideLeft, room - kept)
        after = metrics.elidedText(after, mode.ElideRight, room - metrics.horizontalAdvance(before))
        bold = f'<b style="color:{theme.colours().accent}">{escape(words)}</b>' * bool(words)
        self.setText(escape(before) + bold + escape(after))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.PaletteChange) and self.text():
            self._lay_out()
        return super().event(event)
