"""How far two annotators agree, and settling their differences side by side."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from workbench.editing.annotators.adjudication import (
    ADJUDICATED,
    Disagreement,
    adjudicate,
    comparison,
)
from workbench.editing.edits import Change
from workbench.evaluation.agreement import Agreement, AgreementReport
from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import appearance, wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.corpus.difference import DifferenceView
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.keys import with_keys
from workbench.gui.senses.rows import SenseRow, sense_rows
from workbench.gui.shell import Shell
from workbench.gui.widgets.digit_buffer import digit_of
from workbench.gui.widgets.fields import ElidedLabel, button_for, choice, choose, label
from workbench.gui.widgets.layout import card, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.model.decisions import Decision, SenseDecision, of_kind
from workbench.model.descriptions import describe_decision

_ALONE = "Agreement needs two annotators. Hand out a copy, and merge it back when it is done."
_KEYS = (
    "1 takes the left answer and 2 the right. Both originals are kept. [Enter] opens the sentence."
)

_Figures = tuple[str, Agreement]


def _fraction(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


class AgreementPage(QWidget):
    """Inter-annotator agreement, and the adjudication of each disagreement."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._differences: list[Disagreement] = []
        self._settling = False
        self.runner = TaskRunner(self)
        self.names = choice("First annotator", {}), choice("Second annotator", {})
        for box in self.names:
            box.setMinimumContentsLength(12)
            box.activated.connect(self._compare)
        self.figures = TableView(
            "Agreement",
            [
                Column("On", lambda row: row[0]),
                Column(
                    "Items", lambda r: f"{r[1].items:,}", 5.4, True, order=lambda r: -r[1].items
                ),
                Column("Observed", lambda r: _fraction(r[1].observed), 7.4, True, order=_worst),
                Column("Kappa", lambda row: _fraction(row[1].kappa), 5, True),
            ],
        )
        self.table = TableView(
            "Differences",
            [
                Column("Where", self._where, 11, colour="quiet"),
                Column("Words", self._words, 10),
                Column("Left", lambda n: self._brief(n, self._differences[n].one)),
                Column("Right", lambda n: self._brief(n, self._differences[n].other)),
                Column("Settled as", self._outcome, colour="accepted"),
            ],
        )
        self.table.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.table.chosen.connect(self._describe)
        self.table.opened.connect(self._visit)
        self.status = ElidedLabel(quiet=True)
        self.detail = DifferenceView(self.take, self._ask_for_sense)

        actions = window.named_actions
        top = row(
            *(label("Compare"), self.names[0], label("with"), self.names[1], None),
            *(button_for(actions[n]) for n in ("Your Name", "Hand Out a Copy", "Merge a Copy")),
        )
        body = side_by_side((card(self.figures), 27), (card(self.table, self.detail), 73))
        fill_page(self, top, body, self.status)
        self.setFocusProxy(self.table)
        self._desk.opened.connect(self._start_afresh)
        self._desk.edited.connect(self._follow_edit)

    def _start_afresh(self) -> None:
        self._clear("")
        self._refresh()

    def _follow_edit(self, change: Change) -> None:
        """Settling changes no figure and no other row, but an answer on its way would lack it."""
        if change.documents:
            self._start_afresh()
        elif not self._settling or self.runner.tasks.busy:
            self._refresh()

    def showEvent(self, event: QEvent) -> None:
        if not event.spontaneous() and not self.figures.rows:
            self._refresh()

    def _refresh(self) -> None:
        live = self.isVisible() and self._desk.is_open
        names = [n for n in self._desk.project.annotators() if n != ADJUDICATED] if live else []
        names.sort(key=lambda name: name != self._desk.project.annotator)
        for place, box in enumerate(self.names if live else ()):
            earlier = box.currentData()
            box.clear()
            for name in names:
                box.addItem(name, name)
            choose(box, earlier if earlier in names else names[place:] and names[place])
        if live and len(names) > 1 and self.names[0].currentIndex() == self.names[1].currentIndex():
            self.names[1].setCurrentIndex(int(self.names[0].currentIndex() == 0))
        self._compare()

    def _compare(self, *chosen: int) -> None:
        one, other = (box.currentData() for box in self.names)
        if self.isVisible() and self._desk.is_open and one and other and one != other:
            if chosen or not self.figures.rows:
                self._clear("Comparing…")
            arguments = self._desk.project.path, one, other
            task = BackgroundTask(comparison, arguments, self._show, self._clear)
            self.runner.ask("", task)
        else:
            self._clear(_ALONE)

    def _clear(self, placeholder: str) -> None:
        self.runner.tasks.forget("")
        self._list([], [], placeholder)

    def _show(self, found: tuple[AgreementReport, list[Disagreement]]) -> None:
        report, differences = found
        figures = [("All senses", report.senses), ("All links", report.links)]
        figures += report.lemmas.items()
        self._list(figures, differences, "They differ on nothing that both decided.")

    def _list(self, figures: list[_Figures], found: list[Disagreement], placeholder: str) -> None:
        place, self._differences = self.table.current, found
        self.figures.show_rows(figures)
        self.table.placeholder = placeholder
        self.table.show_rows(range(len(found)))
        self.table.make_current(place if place in self.table.rows else 0)
        self._describe()

    def _where(self, place: int) -> str:
        document, index = self._desk.project.place(self._differences[place].sentence)
        return f"{document.name}, {index + 1}"

    def _words(self, place: int) -> str:
        difference = self._differences[place]
        tokens = self._desk.project.sentence(difference.sentence).tokens
        return " ".join(tokens[token - 1].text for token in difference.tokens) or "(the parse)"

    def _senses(self, decision: SenseDecision) -> list[SenseRow]:
        return sense_rows(self._desk, appearance.target_of(decision))

    def _brief(self, place: int, decisions: Sequence[Decision]) -> str:
        if senses := of_kind(decisions, SenseDecision):
            return appearance.sense_text(appearance.target_of(senses[0]), self._desk.sense_keys)
        return "; ".join(self._in_full(place, decisions))

    def _outcome(self, place: int) -> str:
        outcome = self._differences[place].outcome
        return f"✓ {self._brief(place, outcome)}" if outcome else ""

    def _in_full(self, place: int, decisions: Sequence[Decision]) -> list[str]:
        sentence = self._desk.project.sentence(self._differences[place].sentence)
        lines = []
        for decision in decisions:
            if isinstance(decision, SenseDecision) and decision.keys:
                lines += [sense.text for sense in self._senses(decision) if sense.confirmed]
            else:
                lines.append(describe_decision(decision, sentence))
        return lines

    def _describe(self, *chosen: int) -> None:
        place = self.table.current
        found = None if place is None else self._differences[place]
        self.detail.setVisible(found is not None)
        if found:
            text = appearance.marked(self._desk.project.sentence(found.sentence), found.tokens)
            # What differs comes first.
            sides = (
                sorted(found.one, key=found.other.__contains__),
                sorted(found.other, key=found.one.__contains__),
            )
            answers = ["\n".join(self._in_full(place, side)) for side in sides]
            names = [box.currentText() for box in self.names]
            self.detail.describe(text, names, answers, bool(of_kind(found.one, SenseDecision)))
        settled, total = sum(bool(d.outcome) for d in self._differences), len(self._differences)
        progress = (
            f"{settled:,} of {wording.counted(total, 'difference')} settled. {with_keys(_KEYS)}"
        )
        self.status.setText(progress if total else "")

    def take(self, side: int) -> None:
        if (place := self.table.current) is not None:
            difference = self._differences[place]
            self._settle(place, (difference.one, difference.other)[side])

    def _ask_for_sense(self) -> None:
        place = self.table.current
        answer = self._differences[place].one
        sense = of_kind(answer, SenseDecision)[0]
        senses = {row.name: row for row in self._senses(sense)}
        glosses = {name: row.gloss for name, row in senses.items()}
        dialog = PickDialog(self, "Another Sense", glosses, wide=True)

        def settle() -> None:
            keys = (senses[dialog.picked].key,)
            chosen = replace(sense, verdict="senses", keys=keys, bulk=False)
            self._settle(place, [chosen if d is sense else d for d in answer])

        dialog.accepted.connect(settle)
        dialog.open()

    def _settle(self, place: int, outcome: Sequence[Decision]) -> None:
        difference, self._settling = self._differences[place], True
        with self._desk.reporting():
            self._desk.project.apply(adjudicate(difference, outcome))
            self._differences[place] = replace(difference, outcome=tuple(outcome))
            self.table.make_current(min(place + 1, len(self._differences) - 1))
        self._settling = False
        self.table.viewport().update()
        self._describe()

    def _visit(self, place: int) -> None:
        difference = self._differences[place]
        self._window.visit(difference.sentence, next(iter(difference.tokens), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (digit := digit_of(event)) and digit <= 2:
            self.take(digit - 1)
        else:
            super().keyPressEvent(event)


def _worst(row: _Figures) -> float:
    return row[1].observed or 0
