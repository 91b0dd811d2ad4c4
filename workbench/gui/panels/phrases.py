"""The linkage's constituent tree, in indented Penn brackets."""

import re

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from workbench.gui.cursor import Cursor
from workbench.gui.keys import LIST_KEYS, keep_keys
from workbench.gui.widgets.fields import button
from workbench.gui.widgets.layout import column, row

_PARTS = re.compile(r"\([^()]*\)|\([^()\s]*|\)|[^()]+")
"""A phrase with no other inside, the opening of any other, its end, or bare words."""


def indented(brackets: str) -> str:
    """A phrase that holds other phrases gives each of its parts a line, one under another."""
    lines = [""]
    margins = [0]
    for part in filter(None, map(str.strip, _PARTS.findall(brackets))):
        if part.startswith(")"):
            lines[-1] += part
            margins.pop()
            continue
        if len(lines[-1]) > margins[-1]:
            lines.append(" " * margins[-1])
        lines[-1] += part
        if part.startswith("(") and not part.endswith(")"):
            lines[-1] += " "
            margins.append(len(lines[-1]))
    return "\n".join(lines)


class PhrasesPanel(QWidget):
    """The constituent tree of the linkage, in Penn brackets."""

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self._cursor = cursor
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setFrameShape(QFrame.Shape.NoFrame)
        self.text.setAccessibleName("Phrase structure")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        keep_keys(self.text, *LIST_KEYS)
        self.setFocusProxy(self.text)
        self.setLayout(row(self.text, column(button("Copy", self.copy), None, margin=4), spacing=0))
        cursor.changed.connect(self._refresh)

    @property
    def _brackets(self) -> str:
        state = self._cursor.state
        return (state.analysis.phrases or "") if state and state.analysis else ""

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self._brackets)
        self._cursor.desk.tell("Copied the phrase structure.")

    def showEvent(self, event: QEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self.text.setPlainText(indented(self._brackets))
