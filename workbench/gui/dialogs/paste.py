"""Making a document of typed or pasted text."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from workbench.gui.dialogs.questions import Dialog
from workbench.gui.keys import with_keys
from workbench.gui.widgets.fields import named
from workbench.model.text import SentenceMode

_NAME = "Pasted text"


class TextEditor(QPlainTextEdit):
    """A plain text editor from which a key submits its dialog."""

    entered = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("Text")
        QShortcut(QKeySequence("Ctrl+Return"), self, self.entered.emit)

    @property
    def text(self) -> str:
        """Raw, as `toPlainText` would turn no-break spaces into spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")


class PasteDialog(Dialog):
    """The form that makes a document of typed or pasted text."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Paste Text", "Add")
        self._name = named("Name", QLineEdit(_NAME))
        self.editor = TextEditor()
        self.editor.setPlaceholderText(
            with_keys("Paste or type English text. [Ctrl+Enter] adds it.")
        )
        self.editor.textChanged.connect(self._check)
        self.editor.setPlainText(QGuiApplication.clipboard().text())
        self.editor.selectAll()
        self.lines = QCheckBox("One sentence per &line, as in verse, transcripts or examples")
        form = QFormLayout()
        form.addRow("&Name", self._name)
        self.fill(form, self.editor, self.lines, ems=(52, 34))
        self.editor.entered.connect(self.ok.click)
        self.editor.setFocus()
        self._check()

    @property
    def name(self) -> str:
        return self._name.text().strip() or _NAME

    @property
    def sentences(self) -> SentenceMode:
        return "lines" if self.lines.isChecked() else "auto"

    def _check(self) -> None:
        self.ok.setEnabled(not self.editor.document().isEmpty())
