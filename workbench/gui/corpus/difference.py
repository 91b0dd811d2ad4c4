"""One difference between two annotators: their answers side by side, and both analyses."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from workbench.editing.annotators.adjudication import Disagreement
from workbench.editing.annotators.syntax import topic
from workbench.formats.diagrams.display_list import Drawing
from workbench.formats.diagrams.drawing import comparison
from workbench.formats.diagrams.options import Drawn, PictureOptions
from workbench.gui import wording
from workbench.gui.corpus.kwic import SentenceLabel
from workbench.gui.diagram.preview import DrawingView
from workbench.gui.widgets.fields import button, label
from workbench.gui.widgets.layout import card, column, row
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import SenseDecision, of_kind
from workbench.model.descriptions import describe_decision
from workbench.model.text import Sentence


def _drawer(
    difference: Disagreement, sentence: Sentence, names: tuple[str, str]
) -> Callable[[float], Drawing] | None:
    """Both analyses on one diagram, in the layer that is in question."""
    pair = difference.syntax
    if not (pair and pair.one.shown and pair.other.shown):
        return None
    one, other = (AnalysedSentence("", 0, sentence, a) for a in (pair.one.shown, pair.other.shown))
    layers: Drawn = "links" if topic(difference.one[0])[0].startswith("link") else "tree"

    def draw(width: float) -> Drawing:
        options = PictureOptions(layers, senses=False, caption=False, width=width)
        return comparison(one, other, options, names, difference.tokens)

    return draw


class DifferenceView(QWidget):
    """One disagreement, with the two annotators' answers and notes side by side."""

    def __init__(self, take: Callable[[int], object], ask_for_sense: Callable[[], object]) -> None:
        """`take` is given 0 for the left answer and 1 for the right."""
        super().__init__()
        self.sentence, self.answers = SentenceLabel(), (label(wrap=True), label(wrap=True))
        self.notes = label(quiet=True, wrap=True), label(quiet=True, wrap=True)
        for text in (*self.answers, *self.notes):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
            text.setMaximumHeight(3 * text.fontMetrics().lineSpacing())
        self.diagram = DrawingView("Both analyses", themed=True)
        self._takes = [button("Agree", partial(take, side)) for side in (0, 1)]
        self._other = button("Another Sense…", ask_for_sense)
        sides = row(
            *(
                card(column(answer, notes, None, row(agree, None), margin=6, spacing=4))
                for answer, notes, agree in zip(self.answers, self.notes, self._takes, strict=True)
            )
        )
        for side in (0, 1):
            sides.setStretch(side, 1)
        answers = column(sides, row(self._other, None), margin=8, spacing=6)
        layout = column(self.diagram, self.sentence, answers)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def describe(
        self,
        difference: Disagreement,
        sentence: Sentence,
        names: tuple[str, str],
        answers: Sequence[str],
    ) -> None:
        draw = _drawer(difference, sentence, names)
        self.diagram.setVisible(draw is not None)
        self.diagram.show_drawing(draw)
        self.sentence.setVisible(draw is None)
        self.sentence.show_sentence(sentence, difference.tokens)
        for side, (name, answer) in enumerate(zip(names, answers, strict=True)):
            remarks = (describe_decision(d, sentence) for d in difference.remarks[side])
            notes = "\n".join(map(wording.capitalised, remarks))
            for field, text in ((self.answers[side], answer), (self.notes[side], notes)):
                field.setText(text)
                field.setToolTip(wording.tooltip(text))
                field.setVisible(bool(text))
            self._takes[side].setText(wording.menu_text(f"Agree with {name} ({side + 1})"))
        self._other.setVisible(bool(of_kind(difference.one, SenseDecision)))
