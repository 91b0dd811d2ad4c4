"""The tables under the diagram. Each lists one kind of thing about the current sentence."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent

from workbench.editing import choices
from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.commands.links import LinkCommands
from workbench.gui.commands.trees import TreeCommands
from workbench.gui.cursor import Cursor
from workbench.gui.keys import DELETE, ENTER
from workbench.gui.senses.rows import sense_rows
from workbench.gui.widgets.table import Column, TableView
from workbench.model.analysis import Dependency, Target
from workbench.model.decisions import Decision, PosDecision, SenseDecision, Signed
from workbench.model.linkage import LinkTally, TagTally
from workbench.model.trees import doubt_of


class Checker(TableView):
    """The base of the tables about the current sentence. It is filled only while in view."""

    nothing = ""
    """What to say of a sentence that gives it no rows."""

    def __init__(self, name: str, cursor: Cursor, columns: Sequence[Column]) -> None:
        super().__init__(name, columns)
        self._cursor = cursor
        self._state: SentenceState | None = None
        cursor.selected.connect(self._refresh)

    def rows_of(self, state: SentenceState) -> Sequence[Any]:
        raise NotImplementedError

    def is_selected(self, row: Any) -> bool:
        """Whether the row is about what the cursor is on."""
        return False

    @property
    def shown(self) -> SentenceState:
        assert self._state
        return self._state

    def showEvent(self, event: QEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        state, earlier = self._cursor.state, self._state
        if not self.isVisible():
            return
        if state is not earlier:
            self._state = state
            same_sentence = state and earlier and state.id == earlier.id
            place, scrolled = self.currentIndex().row(), self.verticalScrollBar().value()
            self.placeholder = self.nothing if state and state.analysis else ""
            self.show_rows(self.rows_of(state) if state and state.analysis else [])
            self.verticalScrollBar().setValue(scrolled if same_sentence else 0)
            if same_sentence and self.rows and self.hasFocus() and place >= 0:
                self.make_current(self.rows[min(place, len(self.rows) - 1)])
        if self.current is None or not (self.hasFocus() or self.is_selected(self.current)):
            first = self.rows[0] if self.rows and self.hasFocus() else None
            self.make_current(next(filter(self.is_selected, self.rows), first))

    def _tally_columns(self, judge: Callable[[Any, bool], object]) -> list[Column]:
        def count(tally: LinkTally | TagTally) -> str:
            parse = appearance.parse_of(self.shown)
            return wording.count(tally.count, parse is None or parse.exact)

        def likely(tally: LinkTally | TagTally) -> str:
            return wording.percent(_p(tally)) if tally.count else ""

        return [
            Column("Linkages", count, 7.4, numeric=True, order=lambda tally: -tally.count),
            Column("Likely", likely, 5, True, order=lambda t: -_p(t)),
            button_column("✓ Accept", lambda tally: judge(tally, True), True),
            button_column("✗ Reject", lambda tally: judge(tally, False), False),
        ]


def _p(tally: LinkTally | TagTally) -> float:
    return tally.kind_p if isinstance(tally, LinkTally) else tally.p


def button_column(text: str, action: Callable[[Any], object], accepting: bool) -> Column:
    colour, keys = ("accepted", ENTER) if accepting else ("rejected", DELETE)
    width = 0.55 * len(text) + 2
    return Column("", lambda row: text, width, True, colour, action=action, keys=keys)


class LinkChecker(Checker):
    """The contested links of the sentence, the least certain first, to accept or reject."""

    nothing = "No link is contested."

    def __init__(self, cursor: Cursor, links: LinkCommands) -> None:
        self._links = links
        columns = [
            Column("", self._mark, 7, colour="accent", whole=True),
            Column("Link", lambda tally: appearance.link_name(self.shown, tally.link)),
            *self._tally_columns(lambda tally, accept: links.judge(tally.link, accept)),
        ]
        super().__init__("Link checker", cursor, columns)
        self.chosen.connect(lambda tally: cursor.select_link(tally.link))

    def rows_of(self, state: SentenceState) -> list[LinkTally]:
        parse = appearance.parse_of(state)
        if parse is None:
            return []
        contested = (t for t in parse.links if t.count < parse.count or t.link == parse.question)
        # Of the links that make one choice, the question or the drawn one stands for all.
        drawn = set(state.linkage.links if state.linkage else ())
        ranked = sorted(contested, key=lambda t: (t.link == parse.question, t.link in drawn))
        distinct = {appearance.choice_of(t): t for t in ranked}
        return sorted(
            distinct.values(),
            key=lambda t: (t.link != parse.question, abs(t.kind_p - 0.5), -t.count),
        )

    def is_marked(self, row: LinkTally) -> bool:
        return row.link == self._links.question

    def is_selected(self, row: LinkTally) -> bool:
        return row.link == (self._cursor.link or self._links.question)

    def _mark(self, tally: LinkTally) -> str:
        if self.is_marked(tally):
            return "★ ask next"
        return "drawn" if self.shown.linkage and tally.link in self.shown.linkage.links else ""


class TreeChecker(Checker):
    """The tree's undecided arcs, the least likely first. A row is a word's number."""

    nothing = "No arc of the tree is left to decide."

    def __init__(self, cursor: Cursor, trees: TreeCommands) -> None:
        self._trees = trees
        columns = [
            Column("Word", lambda token: appearance.word(self.shown, token), 9, whole=True),
            Column("Is", self._attachment),
            Column("Likely", self._likely, 5, True, order=lambda t: -doubt_of(self._arc(t))),
            Column("Or else", self._rival, colour="quiet", ends=True),
            button_column("✓ Accept", lambda token: trees.judge(token, True), True),
            button_column("✗ Reject", lambda token: trees.judge(token, False), False),
        ]
        super().__init__("Tree checker", cursor, columns)
        self.chosen.connect(cursor.select_dependency)

    def rows_of(self, state: SentenceState) -> list[int]:
        doubts = {n: doubt_of(arc) for n, arc in enumerate(appearance.tree_of(state), 1)}
        return sorted(filter(doubts.__getitem__, doubts), key=lambda token: -doubts[token])

    def is_marked(self, row: int) -> bool:
        return row == self._trees.question

    def is_selected(self, row: int) -> bool:
        return row == (self._cursor.dependent or self._trees.question)

    def _arc(self, token: int) -> Dependency:
        return appearance.tree_of(self.shown)[token - 1]

    def _attachment(self, token: int) -> str:
        return appearance.attachment(self.shown, self._arc(token).head, self._arc(token).relation)

    def _likely(self, token: int) -> str:
        return wording.percent(1 - doubt_of(self._arc(token)))

    def _rival(self, token: int) -> str:
        return "".join(
            f"{appearance.attachment(self.shown, r.head, r.relation)}  {wording.percent(r.p)}"
            for r in self._arc(token).rivals[:1]
        )


class PosChecker(Checker):
    """The words whose part of speech is still ambiguous."""

    nothing = "Every word has one part of speech left."

    def __init__(self, cursor: Cursor) -> None:
        columns = [
            Column("Word", lambda tally: appearance.word(self.shown, tally.token), 9, whole=True),
            Column("Part of speech", self._name),
            *self._tally_columns(self._judge),
        ]
        super().__init__("Part-of-speech checker", cursor, columns)
        self.chosen.connect(lambda tally: cursor.select_word(tally.token))

    def rows_of(self, state: SentenceState) -> list[TagTally]:
        parse = appearance.parse_of(state)
        tallies = list(parse.tags if parse else ())
        allowed = {(tally.token, tally.pos) for tally in tallies}
        tallied = {tally.token for tally in tallies}
        for token, pos in enumerate(state.analysis.tags if state.analysis else (), 1):
            if token in tallied and (token, pos) not in allowed:
                tallies.append(TagTally(token, pos, 0, 0.0))
        rivals = Counter(tally.token for tally in tallies)
        contested = (tally for tally in tallies if rivals[tally.token] > 1)
        return sorted(contested, key=lambda tally: (tally.token, -tally.p))

    def is_marked(self, row: TagTally) -> bool:
        return bool(self.shown.analysis and self.shown.analysis.tags[row.token - 1] == row.pos)

    def is_selected(self, row: TagTally) -> bool:
        return row.token == self._cursor.token

    def _name(self, tally: TagTally) -> str:
        tick = " ✓" * (PosDecision(tally.token, tally.pos) in self.shown.decisions)
        if not tally.count:
            return f"{tally.pos}{tick}: its tag, but no linkage left allows it"
        return f"{tally.pos}, {wording.POS_NAMES[tally.pos]}{tick}"

    def _judge(self, tally: TagTally, accept: bool) -> None:
        self._cursor.select_word(tally.token)
        choice = choices.set_pos if accept else choices.reject_pos
        self._cursor.decide(choice, tally.token, tally.pos)


class ContextsPanel(Checker):
    """The local context of each content word."""

    nothing = "This sentence has no content words."

    def __init__(self, cursor: Cursor) -> None:
        columns = [
            Column(
                "Word", lambda target: appearance.words(self.shown, target.tokens), 9, whole=True
            ),
            Column(
                "Lemma",
                lambda target: f"{target.lemma}, {wording.POS_NAMES[target.pos]}",
                12,
                whole=True,
            ),
            Column("Local context", self._context),
        ]
        super().__init__("Local contexts", cursor, columns)
        self.chosen.connect(lambda target: cursor.select_word(target.tokens[0]))

    def rows_of(self, state: SentenceState) -> Sequence[Target]:
        return state.targets

    def is_selected(self, row: Target) -> bool:
        return self._cursor.token in row.tokens

    def _context(self, target: Target) -> str:
        members = [f"{relation.name}({relation.lemma})" for relation in target.context]
        if not target.senses and not self._cursor.desk.sense_keys(target.lemma, target.pos):
            members.insert(0, "WordNet lacks this word.")
        return "   ".join(members)


class DecisionsPanel(Checker):
    """The annotator's decisions on the sentence."""

    nothing = "You have decided nothing about this sentence yet."

    def __init__(self, cursor: Cursor) -> None:
        columns = [
            Column("Decision", lambda signed: self._name(signed.decision)),
            Column("By", lambda signed: signed.annotator, 10, colour="quiet"),
            button_column(
                "Take back", lambda s: cursor.decide(choices.take_back, [s.decision]), False
            ),
        ]
        super().__init__("Decisions", cursor, columns)

    def _name(self, decision: Decision) -> str:
        """With senses as the rest of the window numbers them, and not by their keys."""
        if not (isinstance(decision, SenseDecision) and decision.keys):
            return appearance.decision_name(self.shown, decision)
        rows = sense_rows(self._cursor.desk, appearance.target_of(decision))
        senses = "; ".join(f"{row.name}, {row.gloss}" for row in rows if row.confirmed)
        words = appearance.words(self.shown, decision.tokens)
        return f"“{words}” as {senses or ', '.join(decision.keys)}"

    def rows_of(self, state: SentenceState) -> Sequence[Signed]:
        return self._cursor.desk.project.signed(state.id)[::-1]
