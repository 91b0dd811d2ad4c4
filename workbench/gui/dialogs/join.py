"""Choosing any of a sentence's words, side by side or not, to be one unit."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QWidget

from workbench.gui import theme
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import label, named
from workbench.model.text import Sentence


class JoinDialog(Dialog):
    """The choice of tokens, adjacent or not, for one multiword expression."""

    def __init__(self, parent: QWidget, sentence: Sentence, chosen: Sequence[int]) -> None:
        super().__init__(parent, "Join Words", "Join")
        self.words = named("Words", QListWidget())
        self.words.setFont(theme.font(1.2))
        self.words.setFlow(QListWidget.Flow.LeftToRight)
        self.words.setWrapping(True)
        self.words.setSpacing(3)
        self.words.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.words.addItems([token.text for token in sentence.tokens])
        self.words.setCurrentRow(chosen[0] - 1)
        self.words.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self.words.itemSelectionChanged.connect(lambda: self.ok.setEnabled(len(self.tokens) > 1))
        for token in chosen:
            self.words.item(token - 1).setSelected(True)
        self.ok.setEnabled(len(chosen) > 1)
        self.lemma = named("Lemma", QLineEdit(placeholderText="as the words spell it"))
        form = QFormLayout()
        form.addRow("&Lemma", self.lemma)
        about = label("Click the words, or move with the arrow keys and press Space.", quiet=True)
        self.fill(about, self.words, form, ems=(52, 22))
        self.words.setFocus()

    @property
    def tokens(self) -> list[int]:
        return sorted(index.row() + 1 for index in self.words.selectedIndexes())
