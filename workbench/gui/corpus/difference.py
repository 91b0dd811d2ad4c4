"""One difference between two annotators, with their answers side by side."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.gui import theme, wording
from workbench.gui.widgets.fields import button, label
from workbench.gui.widgets.layout import card, column, row


class DifferenceView(QWidget):
    """One disagreement, with the two annotators' answers side by side."""

    def __init__(self, take: Callable[[int], object], ask_for_sense: Callable[[], object]) -> None:
        """`take` is given 0 for the left answer and 1 for the right."""
        super().__init__()
        self.sentence, self.answers = label(wrap=True), (label(wrap=True), label(wrap=True))
        self.sentence.setFont(theme.font(1.15))
        for text, lines in ((self.sentence, 3), *((answer, 4) for answer in self.answers)):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            text.setFixedHeight(lines * text.fontMetrics().height())
        self._takes = [button("Agree", partial(take, side)) for side in (0, 1)]
        self._other = button("Another Sense…", ask_for_sense)
        sides = [
            card(column(answer, row(agree, None), margin=6))
            for answer, agree in zip(self.answers, self._takes, strict=True)
        ]
        parts = self.sentence, row(*sides), row(self._other, None)
        self.setLayout(column(*parts, margin=8, spacing=6))

    def describe(
        self, sentence: str, names: Sequence[str], answers: Sequence[str], of_senses: bool
    ) -> None:
        self.sentence.setText(sentence)
        for side, (name, answer) in enumerate(zip(names, answers, strict=True)):
            self.answers[side].setText(answer)
            self.answers[side].setToolTip(wording.tooltip(answer))
            self._takes[side].setText(wording.menu_text(f"Agree with {name} ({side + 1})"))
        self._other.setEnabled(of_senses)
