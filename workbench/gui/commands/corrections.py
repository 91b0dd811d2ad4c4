"""Correcting the text, and the boundaries of its sentences and words."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QTextCursor

from workbench.editing.documents import corrections
from workbench.editing.documents.edits import Rewrite
from workbench.editing.documents.reconciling import common_prefix
from workbench.gui import wording
from workbench.gui.dialogs.paste import TextEditor
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.dialogs.questions import Dialog, ask_for_text
from workbench.gui.keys import with_keys
from workbench.gui.panels.excerpt import units
from workbench.gui.shell import Shell
from workbench.gui.widgets.fields import label
from workbench.model.descriptions import describe_decision


class CorrectionCommands:
    """The commands that correct text, tokenisation and sentence boundaries."""

    def __init__(self, window: Shell) -> None:
        cursor = window.place
        self._cursor, self._desk = cursor, cursor.desk
        self._window = window

    def _correct(self, correction: Callable[..., Rewrite], *arguments: Any) -> None:
        if state := self._cursor.state:
            project = self._desk.project
            with self._desk.reporting():
                before = len(project.lapsed_decisions())
                project.apply(correction(project, state.id, *arguments))
                if (lapsed := len(project.lapsed_decisions()) - before) > 0:
                    self._desk.tell(
                        f"{wording.counted(lapsed, 'decision')} lapsed with this change."
                    )

    def ask_for_text(self) -> None:
        state = self._cursor.state
        if state is None:
            return
        sentence = state.sentence
        dialog, editor = Dialog(self._window, "Correct the Text", "Correct"), TextEditor()
        editor.setPlainText(sentence.text)
        editor.entered.connect(dialog.accept)
        token, selection = sentence.tokens[max(self._cursor.token, 1) - 1], editor.textCursor()
        start, end = (
            units(sentence.text[: at - sentence.start].replace("\r\n", "\n"))
            for at in (token.start, token.end)
        )
        selection.setPosition(start)
        selection.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        editor.setTextCursor(selection)
        about = (
            "[Ctrl+Enter] corrects it. Other words keep their decisions. Your file is untouched."
        )
        dialog.fill(editor, label(with_keys(about), quiet=True), ems=(52, 16))

        def correct() -> None:
            typed = editor.text.replace("\n", "\r\n") if "\r\n" in sentence.text else editor.text
            if typed != sentence.text:
                self._correct(corrections.retype_sentence, typed)

        dialog.accepted.connect(correct)
        editor.setFocus()
        dialog.open()

    def split_sentence(self) -> None:
        if self._cursor.token:
            self._correct(corrections.split_sentence, self._cursor.token)
        else:
            cause = (
                "set-up is still going on" if self._desk.session.preparing else "it is not analysed"
            )
            self._desk.tell(
                f"No word of the sentence is selected yet, as {cause}. Click one first."
            )

    def merge_sentences(self) -> None:
        self._correct(corrections.merge_sentences)

    def merge_tokens(self) -> None:
        self._correct(corrections.merge_tokens, self._cursor.token)

    def ask_where_to_split(self) -> None:
        state, token = self._cursor.state, self._cursor.token
        if state and token:
            text = state.sentence.tokens[token - 1].text

            def split(typed: str) -> None:
                first = common_prefix(text, typed.strip().partition(" ")[0])
                self._correct(corrections.split_token, token, first)

            question = "Put a space where the token is to be cut. The text itself stays as it is."
            field = ask_for_text(
                self._window, "Split Token", question, text, split, about_words=True
            )
            field.setCursorPosition(units(text[: len(text) // 2]))

    def list_lapsed(self) -> None:
        project = self._desk.project
        places, meanings = {}, {}
        for number, (sentence, signed) in enumerate(project.lapsed_decisions(), 1):
            document, index = project.place(sentence)
            name = f"{number}. {document.name}, {index + 1}"
            places[name] = sentence
            meanings[name] = describe_decision(signed.decision, project.sentence(sentence))
        if not places:
            self._desk.tell("Every decision still applies.")
            return
        dialog = PickDialog(self._window, "Decisions That No Longer Apply", meanings, wide=True)
        dialog.accepted.connect(lambda: self._cursor.go(places[dialog.picked]))
        dialog.open()
