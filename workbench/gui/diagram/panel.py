"""The linkage view with what is said around it: notices above, and explanations below."""

from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QFrame

from workbench.analysis.link_types import describe
from workbench.editing import choices
from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.commands.links import LinkCommands
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.picture import PictureArc, rivals_of
from workbench.gui.diagram.view import LinkageView
from workbench.gui.keys import with_keys
from workbench.gui.widgets.banner import Banner, Choice
from workbench.gui.widgets.fields import ElidedLabel, button
from workbench.gui.widgets.layout import column, row, styled
from workbench.model.decisions import (
    Decision,
    LapsedDecision,
    NoParseDecision,
    StatusDecision,
    of_kind,
)
from workbench.model.linkage import Link

_HINT = "Click an arc to reject it, [Shift+click] to accept it, or drag between words to link them."
_MOST_IN_CONFLICT = 5
"""As many as fit above the diagram. The Decisions panel has them all."""
_TREE_SOURCES = {
    "sure": "It follows from the linkage.",
    "guess": "A guess: the linkage does not attach this word.",
    "accepted": "You set this.",
}


class LinkagePanel(QFrame):
    """The linkage diagram with its notices and link explanations."""

    def __init__(self, cursor: Cursor, links: LinkCommands) -> None:
        super().__init__()
        self.setObjectName("card")
        self._cursor = cursor
        self._links = links
        self.view = LinkageView(cursor)
        self.notice = Banner("Notice about this sentence")
        self.heading, self.detail = ElidedLabel(), ElidedLabel(quiet=True)
        self._answers = [
            button("Show", links.select_question),
            button("Yes", partial(links.answer, True)),
            button("No", partial(links.answer, False)),
        ]
        caption = styled("caption", QFrame())
        for answer in self._answers:
            answer.setFixedWidth(4 * self.fontMetrics().height() - 10)
        layout = row(column(self.heading, self.detail), *self._answers)
        layout.setContentsMargins(10, 3, 8, 3)
        layout.setStretch(0, 1)
        caption.setLayout(layout)
        self.setLayout(column(self.notice, self.view, caption))
        self.setFocusProxy(self.view)

        cursor.changed.connect(self._give_notice)
        self.view.pointed.connect(self._explain)
        self.view.arc_clicked.connect(links.click)
        self.view.line_drawn.connect(links.connect_words)

    @property
    def link(self) -> Link | None:
        """The one under the pointer, else the selected one."""
        return arc.link if (arc := self.view.arc) else None

    def _give_notice(self) -> None:
        state, parse = self._cursor.state, appearance.parse_of(self._cursor.state)
        if state is None:
            self.notice.show_message("This document has no text." if self._cursor.document else "")
        elif state.failure:
            self.notice.show_message(state.failure, ("Try Again", self._cursor.desk.retry))
        elif parse and (conflict := [d for d in state.decisions if d.subject in parse.conflict]):
            drops = [
                self._drop(appearance.decision_name(state, d), d)
                for d in conflict[-_MOST_IN_CONFLICT:]
            ]
            self.notice.show_message("No linkage obeys all these decisions. Drop one:", *drops)
        elif lapsed := of_kind(state.decisions, LapsedDecision):
            listed = "; ".join(shorten(d.description, 90, placeholder="…") for d in lapsed[:4])
            more = f", and {len(lapsed) - 4} more under Decisions" * (len(lapsed) > 4)
            message = f"Since the text changed, these no longer apply: {listed}{more}."
            self.notice.show_message(message, self._drop("Dismiss", *lapsed))
        elif marks := of_kind(state.decisions, StatusDecision):
            message = f"Marked as {marks[0].status}. {wording.one_line(marks[0].note)}"
            self.notice.show_message(message, self._drop("Reopen", *marks))
        elif NoParseDecision() in state.decisions:
            self.notice.show_message(
                "Marked as having no right parse.", self._drop("Take Back", NoParseDecision())
            )
        elif parse and parse.cuts:
            self.notice.show_message(
                f"This sentence is very long, so it was parsed in {len(parse.cuts) + 1} pieces."
            )
        else:
            self.notice.show_message("")

    def _drop(self, text: str, *decisions: Decision) -> Choice:
        return text, lambda: self._cursor.decide(choices.take_back, decisions)

    def _explain(self) -> None:
        state, question = self._cursor.state, self._links.question
        arc = self.view.arc
        tally = appearance.tally_of(state, question) if state and question else None
        asking = False
        if state is None or state.failure:
            lines = "", ""
        elif arc and arc.link:
            lines = _meaning(state, arc.link), _consequences(state, arc, arc.link)
            asking = arc.link == question == self._cursor.link
        elif arc:
            lines = _dependency(state, arc)
        elif question and tally and max(tally.kind_p, 1 - tally.kind_p) < appearance.SURE_LINK:
            name = appearance.link_name(state, question)
            lines = (
                f"★ Is this link right?   {name}   ({wording.percent(tally.kind_p)} likely)",
                _rival(state, question) + _description(question),
            )
            asking = True
        elif state.linkage:
            lines = _overview(state), with_keys(_HINT)
        else:
            lines = "Waiting for the analysis…", ""
        self.heading.setText(lines[0])
        self.detail.setText(lines[1])
        self.view.setAccessibleDescription(" ".join(lines))
        for answer in self._answers:
            answer.setVisible(asking)


def _description(link: Link) -> str:
    kind = describe(link.label)
    return f"{wording.capitalised(kind.name)}. {kind.description}"


def _rival(state: SentenceState, link: Link) -> str:
    for arc in rivals_of(state, link):
        if arc.link and (tally := appearance.tally_of(state, arc.link)):
            name = appearance.link_name(state, arc.link)
            return f"If not, its likeliest rival is  {name}  ({wording.percent(tally.kind_p)}).  "
    return ""


def _meaning(state: SentenceState, link: Link) -> str:
    return f"{appearance.link_name(state, link)}:  {_description(link)}"


def _consequences(state: SentenceState, arc: PictureArc, link: Link) -> str:
    parse, tally = appearance.parse_of(state), appearance.tally_of(state, link)
    reject, accept = with_keys("click or [Del]"), with_keys("[Shift+click] or [Shift+Enter]")
    if arc.look == "rejected":
        return f"You rejected this link. To take that back, {reject}."
    if arc.look == "own":
        return f"Your own link, which the grammar does not allow. To remove it, {reject}."
    if parse is None or tally is None:
        return ""
    if appearance.decisions_on(state, link, True):
        return f"You accepted this link. To take that back, {accept}."
    rest = max(parse.count - tally.count, 0)
    amiss = appearance.misreading(state, (link.left, link.right))
    if not rest:
        advice = f"Every remaining linkage has it. Reject it ({reject}) to look for other parses."
        return f"{amiss}  {advice}".lstrip()
    return (
        f"{amiss}  {wording.percent(tally.kind_p)} likely.  "
        f"Reject ({reject}) leaves {wording.count(rest, parse.exact)}.  "
        f"Accept ({accept}) leaves {wording.count(tally.count, parse.exact)}."
    ).lstrip()


def _dependency(state: SentenceState, arc: PictureArc) -> tuple[str, str]:
    head = arc.left + arc.right - arc.dependent
    owner = appearance.word(state, head) if head else "the sentence"
    relation = arc.text.rstrip("? ✓")
    return (
        f"{appearance.word(state, arc.dependent)} is the {relation} of {owner}.",
        f"{_TREE_SOURCES[arc.look]} Click to change it, or drag from a head to its dependent.",
    )


def _overview(state: SentenceState) -> str:
    if appearance.is_accepted(state):
        return "You accepted this linkage."
    if amiss := appearance.misreading(state, appearance.misread(state)):
        return f"{amiss} Choose under Parts of speech."
    if unlinked := appearance.unlinked(state):
        return (
            f"The grammar leaves {wording.counted(len(unlinked), 'word')} unlinked, in [brackets]."
        )
    return "Every word is linked."
