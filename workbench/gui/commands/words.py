"""Correcting and marking the selected word."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.editing import choices
from workbench.gui import appearance, wording
from workbench.gui.commands.readings import readings_of
from workbench.gui.cursor import Cursor
from workbench.gui.dialogs.features import FeaturesDialog
from workbench.gui.dialogs.join import JoinDialog
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.dialogs.questions import ask_for_text
from workbench.model.decisions import NoteDecision, Verdict, of_kind


class WordCommands:
    """The commands that edit the selected word's lemma, tag, collocation or sense."""

    def __init__(self, cursor: Cursor, window: QWidget) -> None:
        self._cursor = cursor
        self._window = window

    def confirm_rest(self) -> None:
        if self._cursor.decide(choices.confirm_rest):
            self._cursor.step_open_word()

    def give_verdict(self, verdict: Verdict) -> None:
        target = self._cursor.target
        if target and self._cursor.decide(choices.give_verdict, target, verdict):
            self._cursor.step_open_word()

    def clear_sense(self) -> None:
        if target := self._cursor.target:
            self._cursor.decide(choices.choose_senses, target, ())

    def step_collocation(self) -> None:
        """Go to the word's next longer reading, and from the longest back to the word alone."""
        cursor, state = self._cursor, self._cursor.state
        if state is None:
            return
        readings = [
            reading
            for reading in readings_of(state)
            if any(
                cursor.token in c.tokens
                for c in ([reading.entry] if reading.entry else reading.group)
            )
        ]
        if readings:
            current = next((n for n, reading in enumerate(readings) if reading.holds_in(state)), 0)
            cursor.decide(readings[(current + 1) % len(readings)].choose)
        else:
            cursor.desk.tell("WordNet has no multiword entry here.")

    def ask_to_join(self) -> None:
        if state := self._cursor.state:
            dialog = JoinDialog(self._window, state.sentence, self._cursor.tokens)

            def join() -> None:
                if self._cursor.decide(choices.join_tokens, dialog.tokens, dialog.lemma.text()):
                    self._cursor.select_word(dialog.tokens[0])

            dialog.accepted.connect(join)
            dialog.open()

    def split(self) -> None:
        if target := self._cursor.target:
            self._cursor.decide(choices.split_collocation, target)

    def ask_for_gloss(self) -> None:
        from workbench.gui.commands.own_senses import ask_to_add_sense

        state, target = self._cursor.state, self._cursor.target
        if state and target:
            places = [(state.id, target.tokens)]
            ask_to_add_sense(self._window, self._cursor.desk, target.lemma, target.pos, places)

    def ask_for_pos(self) -> None:
        state, token = self._cursor.state, self._cursor.token
        if state and state.analysis:
            title = f"Part of speech of “{appearance.word(state, token)}”"
            dialog = PickDialog(
                self._window, title, wording.POS_NAMES, state.analysis.tags[token - 1]
            )
            dialog.accepted.connect(
                lambda: self._cursor.decide(choices.set_pos, token, dialog.picked)
            )
            dialog.open()

    def ask_for_lemma(self) -> None:
        state, token = self._cursor.state, self._cursor.token
        if state and state.analysis:
            question = f"Lemma of “{appearance.word(state, token)}” (empty for the suggested one):"
            ask_for_text(
                self._window,
                "Lemma",
                question,
                state.analysis.lemmas[token - 1],
                lambda text: self._cursor.decide(choices.set_lemma, token, text),
                about_words=True,
            )

    def ask_for_features(self) -> None:
        state, token = self._cursor.state, self._cursor.token
        found = state.analysis if state else None
        if not (state and found and found.xpos and found.feats):
            self._cursor.desk.tell("Features come with the sentence's tree, and it has none yet.")
            return
        tags = (column[token - 1] for column in (found.tags, found.xpos, found.feats))
        dialog = FeaturesDialog(self._window, appearance.word(state, token), *tags)

        def decide() -> None:
            if dialog.cleared:
                self._cursor.decide(choices.clear_morphology, token)
            else:
                self._cursor.decide(choices.set_morphology, token, *dialog.changes)

        dialog.accepted.connect(decide)
        dialog.open()

    def ask_for_note(self) -> None:
        state, token = self._cursor.state, self._cursor.token
        if state:
            notes = (n.text for n in of_kind(state.decisions, NoteDecision) if n.token == token)
            question = f"Note on “{appearance.word(state, token)}” (empty for none):"
            ask_for_text(
                self._window,
                "Note",
                question,
                next(notes, ""),
                lambda text: self._cursor.decide(choices.set_note, token, text),
                about_words=True,
            )

    def copy_sentence(self) -> None:
        """Copy what is selected in the focused text, else the sentence."""
        focused = self._window.focusWidget()
        if isinstance(focused, QPlainTextEdit) and focused.textCursor().hasSelection():
            focused.copy()
        elif self._cursor.state:
            QGuiApplication.clipboard().setText(self._cursor.state.sentence.text)
            self._cursor.desk.tell("Copied the sentence.")
