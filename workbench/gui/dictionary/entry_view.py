"""One sense in full, as a dictionary would print it."""

from html import escape

from PySide6.QtWidgets import QFrame, QTextBrowser

from workbench.gui import theme, wording
from workbench.search.entries import CountedSense


class EntryView(QTextBrowser):
    """A sense's name, gloss and examples."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Entry")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(8)

    def show_sense(self, sense: CountedSense | None) -> None:
        if sense is None:
            self.clear()
            return
        quiet = f'style="color:{theme.colours().quiet}"'
        pos = f"<span {quiet}>{wording.POS_NAMES[sense.pos]}</span>"
        head = f"<p><b>{escape(sense.name)}</b>&ensp;{pos}<br>{escape(sense.gloss)}</p>"
        self.setHtml(head + "".join(f"<p {quiet}><i>{escape(e)}</i></p>" for e in sense.examples))
