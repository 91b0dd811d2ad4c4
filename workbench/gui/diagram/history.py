"""The parses of the sentence that the user has looked at, for a picture to compare."""

from dataclasses import replace

from workbench.gui.cursor import Cursor
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import ParseDecision


class ParseHistory:
    """Each linkage that was on show, as first suggested or under the decisions now in force."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.seen: dict[str, AnalysedSentence] = {}
        """By a name for the picture's key."""
        self._decisions: list[ParseDecision] = []
        self.name = ""
        """Of the one on show."""
        cursor.moved.connect(self.seen.clear)
        cursor.changed.connect(self._record)

    def parses(self) -> dict[str, AnalysedSentence]:
        """Those seen, after the first suggestion, which may be from an earlier visit."""
        first, shown = self._cursor.shown.undecided(), self.seen[self.name]
        if first and first.analysis and self._decisions:
            return {"Suggested": replace(shown, analysis=first.analysis, decisions=())} | self.seen
        return dict(self.seen)

    def _record(self) -> None:
        cursor, state = self._cursor, self._cursor.state
        if not (state and state.analysis and cursor.document) or state.pending:
            return
        decisions = [d for d in state.decisions if isinstance(d, ParseDecision)]
        if decisions != self._decisions:
            for name in [name for name in self.seen if name.startswith("Corrected")]:
                del self.seen[name]
        self._decisions = decisions
        place = cursor.document.name, cursor.index + 1
        project = cursor.desk.project
        signed = project.signed(state.id) if state.decisions else ()
        linkage = f", linkage {state.analysis.linkage + 1}" * bool(state.analysis.linkage)
        self.name = f"{'Corrected' if decisions else 'Suggested'}{linkage}"
        self.seen[self.name] = AnalysedSentence(
            *place,
            state.sentence,
            state.analysis,
            signed,
            cursor.shown.backlog.states.adapter.offered(state.analysis),
            inventory=project.inventory,
            grain=project.grain,
        )
