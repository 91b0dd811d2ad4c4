"""Short questions and messages. None blocks, so analysis carries on behind them."""

import sys
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLayout,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from workbench.gui.dialogs.subject import HasSubject, clear_of
from workbench.gui.theme import TITLE
from workbench.gui.widgets.fields import label, named
from workbench.gui.widgets.layout import column, fit, styled
from workbench.model.errors import WorkbenchError

_MOST_LINES = 8


class Dialog(QDialog):
    """A modal form over a pair of buttons. It is deleted once it has closed."""

    about_words = False
    """Whether it is about the selected words. It then opens clear of them. It quotes them too,
    as Wayland, GNOME and macOS choose a dialog's place themselves."""

    def __init__(self, parent: QWidget, title: str, verb: str = "OK") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window = parent.window()
        self._subject = window.subject() if isinstance(window, HasSubject) else None
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.ok = self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)

    def fill(self, *parts: QWidget | QLayout, ems: tuple[int, int] = (34, 0)) -> None:
        subject = self._subject if self.about_words else None
        if subject and subject.quote:
            parts = styled("quote", label(subject.quote, wrap=True)), *parts
        self.setLayout(column(*parts, self._buttons, margin=12, spacing=8))
        self.ok.setDefault(True)
        # On some desktops Enter would only open or tick these.
        for box in [*self.findChildren(QComboBox), *self.findChildren(QCheckBox)]:
            enter = QShortcut(QKeySequence("Return"), box, self.ok.click)
            enter.setContext(Qt.ShortcutContext.WidgetShortcut)
        fit(self, *ems)
        if subject and (parent := self.parentWidget()):
            size = self.size().expandedTo(self.minimumSizeHint())
            self.move(clear_of(subject, size, parent.window().geometry()))


def ask_for_text(
    parent: QWidget,
    title: str,
    question: str,
    text: str,
    then: Callable[[str], object],
    about_words: bool = False,
) -> QLineEdit:
    dialog, field = Dialog(parent, title), named(question, QLineEdit(text))
    field.selectAll()
    dialog.about_words = about_words
    dialog.fill(label(question, wrap=True), field)
    dialog.accepted.connect(lambda: then(field.text()))
    field.setFocus()
    dialog.open()
    return field


def message_box(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, TITLE, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def ask_to_confirm(parent: QWidget, question: str, verb: str, then: Callable[[], object]) -> None:
    box = message_box(parent, question, QMessageBox.Icon.Question)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    box.accepted.connect(then)
    box.open()


class ErrorReporter:
    """Shows errors in one message box. Those that come while it is open join it."""

    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self._box: QMessageBox | None = None
        self.messages: list[str] = []

    def report(self, message: str) -> None:
        if message not in self.messages:
            self.messages.append(message)
        if self._box is None:
            self._box = message_box(self._parent, message, QMessageBox.Icon.Warning)
            self._box.finished.connect(self._forget)
            self._box.open()
        self._box.setText("\n\n".join(self.messages[:_MOST_LINES]))
        self._box.setDetailedText("\n".join(self.messages[_MOST_LINES:]))

    def report_uncaught(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """A window has no console to fail in, so say it here."""
        if isinstance(error, WorkbenchError):
            self.report(str(error))
        else:
            sys.__excepthook__(kind, error, trace)
            self.report(f"That did not work ({kind.__name__}: {error}). Your decisions are safe.")

    def _forget(self, *result: int) -> None:
        self._box, self.messages = None, []
