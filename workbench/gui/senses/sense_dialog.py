"""Writing a sense: its gloss and examples, and its word if that is not yet known."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QKeySequence, QShortcut, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from workbench.gui import wording
from workbench.gui.dialogs.questions import Dialog
from workbench.gui.widgets.fields import choice, choose, field, label, named
from workbench.gui.widgets.layout import row
from workbench.model.analysis import OwnSense
from workbench.model.tags import WORDNET_POS


def _examples_field(examples: Sequence[str]) -> QTextEdit:
    """Long examples wrap, so a gap shows where the next begins."""
    edit, spaced = QTextEdit(acceptRichText=False, tabChangesFocus=True), QTextBlockFormat()
    edit.setPlainText("\n".join(examples))
    spaced.setBottomMargin(edit.fontMetrics().height() / 2)
    cursor = QTextCursor(edit.document())
    cursor.select(QTextCursor.SelectionType.Document)
    cursor.mergeBlockFormat(spaced)
    edit.document().clearUndoRedoStacks()
    edit.setFixedHeight(8 * edit.fontMetrics().lineSpacing())
    return edit


class SenseDialog(Dialog):
    """The form of one sense."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        draft: OwnSense,
        remark: str,
        then: Callable[[str, str, str, Sequence[str]], object],
        any_word: bool = False,
    ) -> None:
        """`then` gets the lemma, the part of speech, the gloss and the examples."""
        super().__init__(parent, title, "Save")
        self.about_words = not any_word
        self.lemma, self.gloss = field("Word", "its dictionary form"), field("Gloss", "")
        self.lemma.setText(wording.spaced(draft.lemma))
        self.gloss.setText(draft.gloss)
        self.pos_tag = choice("Part of speech", {p: wording.POS_NAMES[p] for p in WORDNET_POS})
        choose(self.pos_tag, draft.pos)
        self.examples = named("Examples", _examples_field(draft.examples))
        QShortcut(QKeySequence("Ctrl+Return"), self, self.ok.click)
        entry = f"the {wording.POS_NAMES[draft.pos]} “{wording.spaced(draft.lemma)}”"
        self.fill(
            *[row(label("Word"), self.lemma, self.pos_tag)] * any_word,
            label(f"What does {'it' if any_word else entry} mean?", wrap=True),
            self.gloss,
            label("Examples, with Enter between them. The tagger reads them with the gloss."),
            self.examples,
            label(remark, quiet=True, wrap=True),
            ems=(60, 0),
        )
        for text in (self.lemma, self.gloss):
            text.textChanged.connect(self._allow)
        self._allow()
        (self.gloss if draft.lemma else self.lemma).setFocus()
        self.accepted.connect(
            lambda: then(
                self.lemma.text() if any_word else draft.lemma,
                self.pos_tag.currentData(),
                self.gloss.text(),
                self.examples.toPlainText().splitlines(),
            )
        )

    def _allow(self) -> None:
        self.ok.setEnabled(bool(self.lemma.text().strip() and self.gloss.text().strip()))
