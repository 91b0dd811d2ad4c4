"""Choosing the selected word's sense: by Enter, by number, by click, or by words of its gloss."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from workbench.editing.state import SentenceState
from workbench.gui import theme, wording
from workbench.gui.cursor import Cursor
from workbench.gui.keys import key_name, with_keys
from workbench.gui.senses.rivals import choose_among, rival_rows, rivals_remark
from workbench.gui.senses.rows import SenseRow, leaders_of, remarks_on, sense_rows
from workbench.gui.senses.view import SenseList
from workbench.gui.widgets.digit_buffer import DigitBuffer, digit_of
from workbench.gui.widgets.fields import ElidedLabel, label
from workbench.gui.widgets.layout import column, row, styled
from workbench.model.analysis import Target

_KEYS = "[Enter] confirms · a number picks · letters filter"


class SensesPanel(QWidget):
    """The sense picker for the selected word."""

    highlighted = Signal()

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self._cursor = cursor
        self._state: SentenceState | None = None
        self._target: Target | None = None
        self._word: object = None
        """What tells one selected word from another."""
        self._rows: list[SenseRow] = []
        self._rivals: dict[SenseRow, Target] = {}
        self._filter = ""
        self._number = DigitBuffer(self, lambda: len(self._rows))
        self._number.begun.connect(self._await_digit)
        self._number.finished.connect(self._pick_number)
        self._number.refused.connect(cursor.desk.tell)

        self.title = ElidedLabel()
        self.title.setFont(theme.font(1.3, bold=True))
        self.title.setFixedHeight(self.title.fontMetrics().height())
        self.remark = styled("note", label(wrap=True))
        self.remark.setMargin(7)
        self.hint, self.leaders = ElidedLabel(quiet=True), ElidedLabel(quiet=True)
        self.list = SenseList()
        self.list.clicked.connect(self._click)
        self.part_of_speech, self.more = QToolButton(), QToolButton()
        self.more.setText("More ")
        self.part_of_speech.setAccessibleName("Part of speech")
        self.more.setAccessibleName("More choices for this word")
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        heading = row(self.title, self.part_of_speech, self.more, spacing=4)
        heading.setContentsMargins(8, 3, 6, 0)
        heading.setStretch(0, 1)
        leaders = row(self.leaders)
        leaders.setContentsMargins(8, 1, 6, 5)
        foot = styled("caption", QFrame())
        foot.setLayout(row(self.hint, margin=4))
        self._parts = column(heading, leaders, self.list, self.remark, foot)
        self.setLayout(self._parts)
        self.setFocusProxy(self.list)
        cursor.selected.connect(self.refresh)
        cursor.desk.closing.connect(self._number.finish)
        self.refresh()

    def put_above_list(self, widget: QWidget) -> None:
        self._parts.insertWidget(self._parts.indexOf(self.list), widget)

    def confirm(self) -> None:
        """Pick the highlighted sense. A word that already has it, among others too, keeps them."""
        current = self.list.current
        if self._take_digits() or (current and not current.confirmed):
            self._pick()
        elif current or not self._filter:
            self._cursor.step_open_word()

    def toggle(self) -> None:
        """Add the highlighted sense to the word's senses, or take it out."""
        self._take_digits()
        if current := self.list.current:
            self._choose([row.key for row in self._rows if row.confirmed != (row == current)])

    def step(self, step: int) -> None:
        self._take_digits()
        if self.list.rows:
            place = self.list.currentIndex().row() + step
            self._highlight(min(max(place, 0), len(self.list.rows) - 1))

    def clear_typing(self) -> None:
        self._take_digits()
        if self._filter:
            self._set_filter("")

    def type_key(self, event: QKeyEvent) -> bool:
        """Take a key that no widget wanted. False if it means nothing here."""
        text = event.text()
        if not self._rows:
            return False
        if (digit := digit_of(event)) is not None:
            if not event.isAutoRepeat():  # Held down, it would tag words that nobody has read.
                self._number.type(digit)
        elif event.key() == Qt.Key.Key_Backspace:
            self._take_digits()
            self._set_filter(self._filter[:-1])
        elif text.isalpha() or (text and text.isprintable() and self._filter):
            self._take_digits()
            self._set_filter(self._filter + text.lower())
        else:
            return False
        return True

    def _await_digit(self, number: int) -> None:
        self._set_filter("")
        self._highlight(number - 1)
        self.hint.setText(with_keys(f"Sense {number}…  Type a second digit, or [Enter]"))

    def _pick_number(self, number: int) -> None:
        self._give_hint()
        if self._choose([self._rows[number - 1].key]):
            self._cursor.step_open_word()

    def _pick(self) -> None:
        """Give the word the highlighted sense alone, and go on."""
        self._take_digits()
        if (current := self.list.current) and self._choose([current.key]):
            self._cursor.step_open_word()

    def _take_digits(self) -> int | None:
        self._give_hint()
        return self._number.take()

    def _choose(self, keys: Sequence[str]) -> bool:
        target = self._target
        return target is not None and self._cursor.decide(choose_among, target, self._rivals, keys)

    def _click(self, index: QModelIndex) -> None:
        self._highlight(index.row(), reveal=False)
        if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier:
            self.toggle()
        else:
            self._pick()

    def _highlight(self, place: int, reveal: bool = True) -> None:
        self.list.highlight(place, reveal)
        self.highlighted.emit()

    def _set_filter(self, text: str) -> None:
        self._filter = text
        self._list_rows(same_word=False)

    def _give_hint(self) -> None:
        found = f"{len(self.list.rows)} of {len(self._rows)}"
        filtering = f"Filter “{self._filter}”: {found} senses · {key_name('Esc')} clears"
        self.hint.setText(filtering if self._filter else with_keys(_KEYS) if self._rows else "")

    def refresh(self) -> None:
        state, target = self._cursor.state, self._cursor.target
        word = state and (state.id, self._cursor.tokens, target and (target.lemma, target.pos))
        same_word = word == self._word
        if not same_word:
            self._word, self._filter = word, ""
            self._settle_digit()
        self._state, self._target = state, target
        own = sense_rows(self._cursor.desk, target) if target else []
        self._rivals = rival_rows(self._cursor.desk, target, len(own)) if target else {}
        rows = [*own, *self._rivals]
        if rows != self._rows or not same_word:
            arriving = not self._rows
            self._rows = rows
            self._list_rows(same_word and not arriving)
            self.leaders.setText(leaders_of(own, target.no_fit if target else 0))
        self._describe()

    def _settle_digit(self) -> None:
        """The user typed a number and moved on without waiting: it still counts."""
        state, target, current = self._state, self._target, self.list.current
        desk = self._cursor.desk
        if self._take_digits() and state and target and current and desk.is_open:
            project, edit = desk.project, choose_among(state, target, self._rivals, [current.key])

            def apply() -> None:
                held = desk.is_open and desk.project is project and state.id in project
                if held and project.sentence(state.id).forms == state.sentence.forms:
                    desk.apply(edit)
                else:
                    desk.tell("The number that you typed was not taken, as the text has changed.")

            QTimer.singleShot(0, self, apply)

    def _list_rows(self, same_word: bool) -> None:
        """Highlight the confirmed sense, else the likeliest, unless the user has moved on."""
        before = self.list.current
        parts = self._filter.split()
        rows = [row for row in self._rows if all(part in row.text.lower() for part in parts)]
        self.list.show_rows(rows, keep_place=same_word)
        staying = same_word and before and (before.confirmed or not before.likeliest)
        kept = before.key if before and staying else None
        ranks = [(row.key == kept, row.confirmed, row.p or 0) for row in rows]
        decision = self._target and self._target.decision
        no_sense = decision and not decision.keys and not self._filter
        unranked = len(rows) > 1 and not self._filter and not any(map(any, ranks))
        self._highlight(ranks.index(max(ranks)) if rows and not no_sense and not unranked else -1)
        self._give_hint()

    def _describe(self) -> None:
        state, target, token = self._state, self._target, self._cursor.token
        analysis = state.analysis if state and token else None
        self.part_of_speech.setVisible(analysis is not None)
        self.more.setVisible(analysis is not None)
        lemma, remarks = "", ""
        if state and analysis:
            lemma = wording.spaced(target.lemma) if target else analysis.lemmas[token - 1]
            pos = target.pos if target else analysis.tags[token - 1]
            self.part_of_speech.setText(wording.POS_NAMES[pos])
            other = rivals_remark(target, self._rivals) if target else ""
            lines = other, *remarks_on(state, self._cursor.tokens, self._rows)
            remarks = "\n".join(filter(None, lines))
        self.title.setText(lemma)
        # Over the senses, its coming and going would move them from under the pointer.
        self._parts.removeWidget(self.remark)
        self._parts.insertWidget(self._parts.indexOf(self.list) + bool(self._rows), self.remark)
        self.remark.setText(remarks)
        self.remark.setVisible(bool(remarks))
