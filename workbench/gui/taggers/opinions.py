"""Several taggers' senses for the selected word, side by side, and why one chose as it did."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.analysis.taggers.catalogue import every_tagger, title_of
from workbench.analysis.taggers.tagger import Opinion, Reason, ranked
from workbench.gui import wording
from workbench.gui.keys import LIST_KEYS, keep_keys
from workbench.gui.shell import Shell
from workbench.gui.taggers.model_switcher import ModelSwitcher
from workbench.gui.taggers.selection import TaggerSelection
from workbench.gui.widgets.fields import button, label, named
from workbench.gui.widgets.layout import column, row
from workbench.gui.widgets.table import Column, TableView

WHY = "Why this sense?"
_ASKING, _NONE = "Asking…", "This word is not analysed yet."


def _word(window: Shell) -> object:
    """What an opinion depends on, or None where there is no word to have one of."""
    state, target = window.place.state, window.place.target
    if state is None or target is None or state.pending:
        return None
    done, total = window.desk.session.analysed
    return window.desk.project.path, state.id, target, state.decisions, done == total


class TaggerComparison(TableView):
    """Each compared tagger's two best senses. It sits in the sense panel."""

    def __init__(self, window: Shell, taggers: TaggerSelection) -> None:
        def sense(title: str, place: int, colour: str) -> Column:
            return Column(title, lambda o: self._sense(o, place), 7.4, colour=colour)

        name = Column("Tagger", lambda opinion: title_of(opinion.model))
        why = Column("", lambda _: "why?", 4.4, colour="accent", action=self._explain)
        super().__init__(
            "Taggers", [name, sense("Best", 0, "text"), sense("Next", 1, "quiet"), why]
        )
        self._window, self._taggers = window, taggers
        self._requested: object = None
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()
        window.place.selected.connect(self.refresh)
        taggers.changed.connect(lambda: self.refresh(force=True))

    def _sense(self, opinion: Opinion, place: int) -> str:
        target = opinion.target
        keys = self._window.desk.sense_keys(target.lemma, target.pos) if self._requested else []
        for key in ranked(target)[place : place + 1]:
            name = f"#{keys.index(key) + 1}" if key in keys else key
            return f"{name}  {wording.percent(dict(target.confidences)[key])}"
        return ""

    def is_marked(self, row: Opinion) -> bool:
        """The taggers that disagree with the one in use."""
        return ranked(row.target)[:1] != ranked(self.rows[0].target)[:1]

    def _explain(self, opinion: Opinion) -> None:
        panel = self._window.docks.panel(WHY)
        assert isinstance(panel, WhyPanel)
        panel.switch_to(opinion.model)
        self._window.docks.present(WHY)
        self._window.diagram.setFocus()

    def _show_message(self, text: str, rows: Sequence[Opinion] = ()) -> None:
        self.placeholder = text
        self.show_rows(rows)

    def refresh(self, force: bool = False) -> None:
        taggers = self._taggers
        word = _word(self._window) if taggers.compared else None
        models = list(dict.fromkeys([taggers.model, *taggers.compared]))
        # Always as tall as its rows will be, so that the senses never move under the pointer.
        heading = self.horizontalHeader().sizeHint().height()
        self.setFixedHeight(heading + len(models) * self.verticalHeader().defaultSectionSize() + 6)
        self.setVisible(bool(taggers.compared))
        if word != self._requested or force:
            self._requested = word
            self._show_message(_ASKING if word else "")
            taggers.runner.tasks.forget("compare")
            if word:
                taggers.ask_for_opinions(
                    "compare", models, lambda o: self._show_message(_NONE, o), self._show_message
                )


class WhyPanel(QWidget):
    """A tagger's explanation of its prediction, as weighted evidence."""

    def __init__(
        self, window: Shell, taggers: TaggerSelection, export_features: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._window, self._taggers = window, taggers
        self._requested: object = None
        self.choice = named("Tagger", QComboBox())
        self.choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        keep_keys(self.choice, *LIST_KEYS)
        self.summary = label(wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary.setMinimumHeight(1)

        def weight(reason: Reason) -> str:
            return "" if reason.weight is None else f"{reason.weight:+.2f}".replace("-", "−")

        columns = [
            Column("Weight", weight, 5.8, numeric=True),
            Column("Evidence", lambda r: r.text),
        ]
        self.reasons = TableView("Evidence", columns)
        export = button("Export Features…", lambda: export_features(self.model))
        side = column(row(self.choice, export), self.summary, margin=6, spacing=6)
        side.setStretch(1, 1)
        layout = row(side, self.reasons)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        self.setFocusProxy(self.reasons)
        self.switch_to(taggers.model)
        self.choice.activated.connect(self.refresh)
        window.place.selected.connect(self.refresh)
        taggers.changed.connect(lambda: self.switch_to(taggers.model))

    @property
    def model(self) -> str:
        return self.choice.currentData()

    def switch_to(self, model: str) -> None:
        self.choice.clear()
        ready = filter(self._window.component(ModelSwitcher).is_ready, every_tagger())
        for each in dict.fromkeys([*ready, self._taggers.model, model]):
            self.choice.addItem(title_of(each), each)
        self.choice.setCurrentIndex(self.choice.findData(model))
        self._requested = None
        self.refresh()

    def showEvent(self, event: QEvent) -> None:
        self.refresh()

    def _show(self, summary: str, reasons: Sequence[Reason] = ()) -> None:
        self.summary.setText(summary)
        self.summary.setToolTip(wording.tooltip(summary))
        self.reasons.show_rows(reasons)

    def _take(self, opinions: Sequence[Opinion]) -> None:
        found = opinions[0].explanation if opinions else None
        self._show(*((found.summary, found.reasons) if found else ("",)))

    def refresh(self) -> None:
        word = _word(self._window) if self.isVisible() else None
        if (word, self.model) != self._requested:
            self._requested = word, self.model
            self._show(_ASKING if word else "Select a word that takes a sense.")
            self._taggers.runner.tasks.forget("why")
            if word:
                self._taggers.ask_for_opinions("why", [self.model], self._take, self._show)
