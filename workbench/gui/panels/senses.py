"""Choosing the selected word's sense: by Enter, by number, by click, or by words of its gloss."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from workbench.editing import choices
from workbench.editing.state import SentenceState
from workbench.gui import appearance, theme, wording
from workbench.gui.cursor import Cursor
from workbench.gui.panels.sense_list import SenseList, SenseRow
from workbench.gui.widgets import Line, column, label, row, styled
from workbench.model.analysis import Target
from workbench.model.decisions import NoteDecision, of_kind
from workbench.model.tags import WORDNET_POS

_SECOND_DIGIT_MS = 700
_KEYS = "Enter confirms · a number picks · letters filter"


def _leaders(rows: Sequence[SenseRow]) -> str:
    """The likeliest few, which in WordNet's order may be far out of view."""
    ranked = sorted(((row.p or 0, row.number) for row in rows), reverse=True)[:3]
    leaders = [f"#{number} {wording.percent(p)}" for p, number in ranked if p >= 0.02]
    return "  ·  ".join([wording.counted(len(rows), "sense"), *leaders]) if rows else ""


class SensesPanel(QWidget):
    highlighted = Signal()

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self._cursor = cursor
        self._state: SentenceState | None = None
        self._target: Target | None = None
        self._word: object = None
        """What tells one selected word from another."""
        self._rows: list[SenseRow] = []
        self._filter = ""
        self._digits = ""
        self._second_digit = QTimer(self, singleShot=True, interval=_SECOND_DIGIT_MS)
        self._second_digit.timeout.connect(self.confirm)

        self.title = Line()
        self.title.setFont(theme.font(1.3, bold=True))
        self.title.setFixedHeight(self.title.fontMetrics().height())
        self.remark = label(wrap=True)
        self.remark.setContentsMargins(8, 4, 8, 8)
        self.hint, self.leaders = Line(quiet=True), Line(quiet=True)
        self.list = SenseList()
        self.list.clicked.connect(self._click)
        self.part_of_speech, self.more = QToolButton(), QToolButton()
        self.more.setText("Other")
        self.part_of_speech.setAccessibleName("Part of speech")
        self.more.setAccessibleName("Other choices for this word")
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        heading = row(column(self.title, self.leaders), self.part_of_speech, self.more, spacing=4)
        heading.setContentsMargins(8, 3, 6, 5)
        heading.setStretch(0, 1)
        foot = styled("caption", QFrame())
        foot.setLayout(row(self.hint, margin=4))
        self.setLayout(column(heading, self.remark, self.list, foot))
        self.setFocusProxy(self.list)
        cursor.selected.connect(self.refresh)
        self.refresh()

    def confirm(self) -> None:
        """Give the word the highlighted sense, and go on."""
        target, current = self._target, self.list.current
        self._take_digits()
        changing = target and current and not current.confirmed
        if (current is None and self._filter) or (changing and not self._choose([current.key])):  # type: ignore[union-attr]
            return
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
        if text.isascii() and text.isdigit():
            self._type_digit(text)
        elif event.key() == Qt.Key.Key_Backspace:
            self._take_digits()
            self._set_filter(self._filter[:-1])
        elif text.isalpha() or (text and text.isprintable() and self._filter):
            self._take_digits()
            self._set_filter(self._filter + text.lower())
        else:
            return False
        return True

    def _type_digit(self, digit: str) -> None:
        number = int(self._digits + digit)
        if number > len(self._rows) and self._digits.strip("0"):
            self.confirm()  # The first digit was the whole number, and this is the next word's.
            self._type_digit(digit)
        elif number > len(self._rows):
            self._take_digits()
            self._cursor.desk.tell(f"There is no sense {number} here.")
        elif number == 0:
            self._digits = "0"
        else:
            self._set_filter("")
            self._highlight(number - 1)
            if self._digits or number * 10 > len(self._rows):
                self._pick()
            else:
                self._digits = digit
                self._second_digit.start()
                self.hint.setText(f"Sense {digit}…  Type a second digit, or Enter")

    def _pick(self) -> None:
        """As `confirm`, but a word with several senses is left with this one alone."""
        self._take_digits()
        if (current := self.list.current) and self._choose([current.key]):
            self._cursor.step_open_word()

    def _take_digits(self) -> str:
        digits, self._digits = self._digits, ""
        self._second_digit.stop()
        self._give_hint()
        return digits

    def _choose(self, keys: Sequence[str]) -> bool:
        target = self._target
        return target is not None and self._cursor.decide(choices.choose_senses, target, keys)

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
        filtering = f"Filter “{self._filter}”: {found} senses · Esc clears"
        self.hint.setText(filtering if self._filter else _KEYS if self._rows else "")

    def refresh(self) -> None:
        state, target = self._cursor.state, self._cursor.target
        word = state and (state.id, self._cursor.tokens, target and (target.lemma, target.pos))
        same_word = word == self._word
        if not same_word:
            self._word, self._filter = word, ""
            self._settle_digit()
        self._state, self._target = state, target
        self._describe()
        rows = self._senses_of(target) if target else []
        if rows != self._rows or not same_word:
            arriving = not self._rows
            self._rows = rows
            self._list_rows(same_word and not arriving)
            self.leaders.setText(_leaders(rows))

    def _settle_digit(self) -> None:
        """The user typed a number and moved on without waiting: it still counts."""
        state, target, current = self._state, self._target, self.list.current
        desk = self._cursor.desk
        if self._take_digits().strip("0") and state and target and current and desk.is_open:
            edit = choices.choose_senses(state, target, [current.key])
            QTimer.singleShot(0, self, lambda: desk.apply(edit))

    def _senses_of(self, target: Target) -> list[SenseRow]:
        wordnet = self._cursor.desk.wordnet
        if wordnet is None:
            return []
        chances, best = dict(target.senses), target.likeliest
        confirmed = target.decision.keys if target.decision else ()
        rows = []
        for sense in wordnet.senses(target.lemma, target.pos):
            synset = wordnet.synset(sense.synset)
            synonyms = (word for word in synset.words if word.lower() != sense.lemma)
            # The synset's examples may be about its other words.
            examples = sorted(synset.examples, key=lambda text: sense.lemma[:4] not in text)
            rows.append(
                SenseRow(
                    sense.key,
                    sense.number,
                    f"{sense.lemma}#{sense.number}",
                    wording.spaced(", ".join(synonyms)),
                    synset.definition,
                    f"“{examples[0]}”" if examples else "",
                    chances.get(sense.key),
                    best is not None and best[0] == sense.key,
                    sense.key in confirmed,
                )
            )
        return rows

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
        self._highlight(ranks.index(max(ranks)) if rows and not no_sense else -1)
        self._give_hint()

    def _describe(self) -> None:
        state, target, token = self._state, self._target, self._cursor.token
        analysis = state.analysis if state and token else None
        self.part_of_speech.setVisible(analysis is not None)
        self.more.setVisible(analysis is not None)
        remarks = []
        if state is None or analysis is None:
            self.title.setText("")
        else:
            lemma = wording.spaced(target.lemma) if target else analysis.lemmas[token - 1]
            pos = target.pos if target else analysis.tags[token - 1]
            self.title.setText(lemma)
            self.part_of_speech.setText(wording.POS_NAMES[pos] if pos in WORDNET_POS else pos)
            if target and target.decision and not target.decision.keys:
                remarks.append(f"✓ Marked: {wording.VERDICTS[target.decision.verdict]}.")
            elif target is None:
                remarks.append(
                    f"As {wording.POS_NAMES[pos]}, “{appearance.words(state, [token])}” takes no "
                    "sense here. To give it one, change its part of speech."
                )
            elif not target.senses and not target.decision:
                remarks.append(
                    f"WordNet lacks the {wording.POS_NAMES[pos]} “{lemma}”. Correct its part of "
                    "speech or its lemma, or mark it."
                )
            notes = of_kind(state.decisions, NoteDecision)
            remarks += [f"✎ {note.text}" for note in notes if note.token in self._cursor.tokens]
        self.remark.setText("\n".join(remarks))
        self.remark.setVisible(bool(remarks))
