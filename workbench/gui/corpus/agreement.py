"""How far two annotators agree, and settling their differences side by side."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from workbench.editing.annotators.adjudication import (
    ADJUDICATED,
    Comparison,
    Disagreement,
    adjudicate,
    comparison,
)
from workbench.editing.annotators.agreement_table import export_agreement
from workbench.editing.edits import Change
from workbench.evaluation.agreement import Agreement, AgreementReport
from workbench.execution.background_tasks import BackgroundTask
from workbench.gui import appearance, wording
from workbench.gui.background.runner import TaskRunner
from workbench.gui.corpus.difference import DifferenceView
from workbench.gui.corpus.kwic import document_column
from workbench.gui.dialogs.pick import PickDialog
from workbench.gui.keys import with_keys
from workbench.gui.page_stack import AGREEMENT
from workbench.gui.senses.rows import SenseRow, sense_rows
from workbench.gui.shell import Shell
from workbench.gui.widgets.digit_buffer import digit_of
from workbench.gui.widgets.fields import ElidedLabel, choice, choose, label
from workbench.gui.widgets.layout import card, column, fill_page, row, side_by_side
from workbench.gui.widgets.table import Column, TableView
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LinkDecision,
    PosDecision,
    SenseDecision,
    of_kind,
)
from workbench.model.descriptions import describe_decision
from workbench.model.text import DocumentEntry, Sentence

_ALONE = "Agreement needs two annotators. Hand out a copy, and merge it back when it is done."
_KEYS = "1 or 2 takes an answer, and both originals are kept. [Enter] opens the sentence."
_FIRST_ANSWER = 3
"""The place of its column."""

_Figures = tuple[str, Agreement]


def _fraction(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}".replace("-", "\N{MINUS SIGN}")


def _interval(row: _Figures) -> str:
    return f"{_fraction(row[1].low)}–{_fraction(row[1].high)}"


def _short(decision: Decision, sentence: Sentence) -> str:
    """For a cell, beside the words that it is about."""
    match decision:
        case HeadDecision(_, head, relation):
            return (
                f"{relation or 'dependent'} of {sentence.tokens[head - 1].text}" if head else "root"
            )
        case LinkDecision(label=name, accepted=accepted):
            return " ".join(filter(None, ["no" * (not accepted), name, "link"]))
        case PosDecision(_, pos):
            return pos
    return describe_decision(decision, sentence)


class AgreementPage(QWidget):
    """Inter-annotator agreement, and the adjudication of each disagreement."""

    def __init__(self, window: Shell) -> None:
        super().__init__()
        self._window, self._desk = window, window.desk
        self._differences: list[Disagreement] = []
        self.report: AgreementReport | None = None
        self._settling = False
        self.runner = TaskRunner(self)
        self.names = choice("First annotator", {}), choice("Second annotator", {})
        for box in self.names:
            box.setMinimumContentsLength(12)
            box.activated.connect(self._compare)
        self.figures = TableView(
            "Agreement",
            [
                Column("On", lambda row: wording.spaced(row[0])),
                Column(
                    "Items", lambda r: f"{r[1].items:,}", 4.8, True, order=lambda r: -r[1].items
                ),
                Column("Observed", lambda r: _fraction(r[1].observed), 7.2, True, order=_worst),
                Column("95% CI", _interval, 7.8, True, colour="quiet"),
                Column("Kappa", lambda row: _fraction(row[1].kappa), 4.6, True),
            ],
        )
        self.table = TableView(
            "Differences",
            [
                document_column(lambda n: self._place(n)[0].name),
                Column("#", lambda n: f"{self._place(n)[1] + 1:,}", 4.2, True, "quiet"),
                Column("Words", self._words, 10, colour="accent", tooltip=self._words),
                Column("First", lambda n: self._brief(n, self._differences[n].one)),
                Column("Second", lambda n: self._brief(n, self._differences[n].other)),
                Column("Settled as", self._outcome, colour="accepted"),
            ],
        )
        self.table.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.table.chosen.connect(self._describe)
        self.table.opened.connect(self._visit)
        self.status = ElidedLabel(quiet=True)
        self.detail = DifferenceView(self.take, self._ask_for_sense)
        self._desk.restyled.connect(self.detail.diagram.redraw)

        window.toolbars.fill(
            AGREEMENT,
            ("Your Name", "Your name…"),
            ("Hand Out a Copy", "Hand out a copy…"),
            ("Merge a Copy", "Merge a copy…"),
            None,
            ("Export Agreement", "Export table…"),
        )
        top = row(label("Compare"), self.names[0], label("with"), self.names[1], None)
        self._shares = column(self.table, self.detail)
        self._shares.setStretch(0, 1)
        body = side_by_side((card(self.figures), 34), (card(self._shares), 66))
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
            arguments = self._desk.project.path, one, other, self._desk.session.settings
            task = BackgroundTask(comparison, arguments, self._show, self._clear)
            self.runner.ask("", task)
        else:
            self._clear("Choose two different annotators." if self.names[0].count() > 1 else _ALONE)

    def _clear(self, placeholder: str) -> None:
        self.runner.tasks.forget("")
        self._list(None, [], placeholder)

    def _show(self, found: Comparison) -> None:
        self._list(*found, "They differ on nothing that both decided.")

    def _list(
        self, report: AgreementReport | None, found: list[Disagreement], placeholder: str
    ) -> None:
        place, self._differences = self.table.current, found
        self.report = report
        self._window.actions_outdated.emit()
        for side, box in enumerate(self.names):
            box.setEnabled(box.count() > 1)
            self.table.retitle(_FIRST_ANSWER + side, box.currentText() if report else "")
        rows = report.rows() if report else []
        self.figures.show_rows([(name.replace("all ", "All ", 1), row) for name, row in rows])
        self.table.placeholder = placeholder
        self.table.show_rows(range(len(found)))
        self.table.make_current(place if place in self.table.rows else 0)
        self._describe()

    def _place(self, place: int) -> tuple[DocumentEntry, int]:
        return self._desk.project.place(self._differences[place].sentence)

    def _words(self, place: int) -> str:
        difference = self._differences[place]
        tokens = self._desk.project.sentence(difference.sentence).tokens
        return " ".join(tokens[token - 1].text for token in difference.tokens) or "(the parse)"

    def _senses(self, decision: SenseDecision) -> list[SenseRow]:
        return sense_rows(self._desk, appearance.target_of(decision))

    def _brief(self, place: int, decisions: Sequence[Decision]) -> str:
        if senses := of_kind(decisions, SenseDecision):
            return appearance.sense_text(appearance.target_of(senses[0]), self._desk.sense_keys)
        sentence = self._desk.project.sentence(self._differences[place].sentence)
        return "; ".join(_short(decision, sentence) for decision in decisions)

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
            sentence = self._desk.project.sentence(found.sentence)
            # What differs comes first.
            sides = (
                sorted(found.one, key=found.other.__contains__),
                sorted(found.other, key=found.one.__contains__),
            )
            answers = ["\n".join(self._in_full(place, side)) for side in sides]
            names = self.names[0].currentText(), self.names[1].currentText()
            self.detail.describe(found, sentence, names, answers)
            self._shares.setStretch(1, 3 if found.syntax else 0)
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
            project = self._desk.project
            project.apply(adjudicate(project, difference, outcome))
            # Another difference of the sentence may have been unsettled by this one.
            settled = [s.decision for s in project.signed(difference.sentence, ADJUDICATED)]
            self._differences = [
                found.settled_by(settled) if found.sentence == difference.sentence else found
                for found in self._differences
            ]
            self.table.make_current(min(place + 1, len(self._differences) - 1))
        self._settling = False
        self.table.viewport().update()
        self._describe()

    def ask_to_export(self) -> None:
        report = self.report

        def write(path: Path) -> None:
            if report:
                export_agreement(report, path, self._desk.project.own_files)
                self._desk.exported.emit(path)

        self._window.files.ask_for_destination(
            "Export Agreement", "-agreement.csv", "CSV (*.csv)", write
        )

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
