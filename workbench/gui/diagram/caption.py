"""The strip under the diagram: the question, or what an arc means, with the answers to hand."""

from functools import partial

from PySide6.QtWidgets import QFrame

from workbench.analysis.link_types import describe
from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.commands.arcs import ArcCommands
from workbench.gui.cursor import Cursor
from workbench.gui.diagram.picture import PictureArc, absent_arc, rivals_of
from workbench.gui.diagram.view import LinkageView
from workbench.gui.keys import with_keys
from workbench.gui.widgets.fields import ElidedLabel, button, unbroken
from workbench.gui.widgets.layout import column, row
from workbench.model.linkage import Link

_HINTS = {
    "links": "Click an arc to reject it, [Shift+click] to accept it, or drag between words to "
    "link them.",
    "trees": "Click a wrong arc, or drag from a head to its dependent. [Alt+Enter] accepts the "
    "tree and goes on.",
    "both": "Click a wrong arc, or drag between words: over them for a link, under them from a "
    "head to its dependent.",
}
_OUTDONE = " (fits the tree worse)"
"""Why a likelier rival is not the arc that is drawn."""
_FINISHED = "You can still correct any arc. [Alt+Enter] takes the acceptance back."


class Caption(QFrame):
    """Three lines on the arc in hand, or else on the sentence."""

    def __init__(self, cursor: Cursor, view: LinkageView, arcs: ArcCommands) -> None:
        super().__init__()
        self.setObjectName("caption")
        self._cursor, self._view, self._arcs = cursor, view, arcs
        self.heading, self.detail = ElidedLabel(), ElidedLabel(quiet=True, lines=2)
        self._answers = [
            button("Show", arcs.select_question),
            button("Yes", partial(arcs.answer, True)),
            button("No", partial(arcs.answer, False)),
        ]
        for answer in self._answers:
            answer.setFixedWidth(4 * self.fontMetrics().height() - 10)
        layout = row(column(self.heading, self.detail), *self._answers)
        layout.setContentsMargins(10, 3, 8, 3)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        view.pointed.connect(self._explain)

    def _explain(self) -> None:
        state, arc, arcs = self._cursor.state, self._view.arc, self._arcs
        dependent, link = arcs.trees.question, arcs.links.question
        tally = appearance.tally_of(state, link) if state and link else None
        asking = False
        if state is None or state.failure:
            lines = "", ""
        elif arc and arc.link:
            lines = _meaning(state, arc.link), _consequences(state, arc, arc.link)
            asking = not dependent and arc.link == link == self._cursor.link
        elif arc:
            lines = _dependency(state, arc), _choices(state, arc)
            asking = arc.dependent == dependent == self._cursor.dependent
        elif dependent and self._view.drawn:
            lines, asking = (
                _tree_question(state, self._view.drawn.picture.tree[dependent - 1]),
                True,
            )
        elif link and tally and max(tally.kind_p, 1 - tally.kind_p) < appearance.SURE_LINK:
            name = appearance.link_name(state, link)
            lines = (
                f"★ Is this link right?   {name}   ({wording.percent(tally.kind_p)} likely)",
                _rival(state, link) + _description(link),
            )
            asking = True
        elif state.analysis:
            layers = self._cursor.layers
            parts = [_tree_overview(state)] * (layers != "links")
            parts += [_linkage_overview(state)] * (layers != "trees")
            finished = layers == "trees" and appearance.is_tree_accepted(state)
            lines = "  ".join(parts), with_keys(_FINISHED if finished else _HINTS[layers])
        else:
            lines = "Waiting for the analysis…", ""
        self.heading.setText(lines[0])
        self.detail.setText(lines[1])
        self._view.setAccessibleDescription(" ".join(lines))
        for answer in self._answers:
            answer.setVisible(asking)


def _description(link: Link) -> str:
    kind = describe(link.label)
    return f"{wording.capitalised(kind.name)}. {kind.description}"


def _rival(state: SentenceState, link: Link) -> str:
    for arc in rivals_of(state, absent_arc(state, link)):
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
    if state.decisions_on(link, True):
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


def _statement(state: SentenceState, arc: PictureArc) -> str:
    name, p = (
        wording.RELATION_NAMES.get(arc.relation),
        appearance.tree_of(state)[arc.dependent - 1].p,
    )
    text = f"“{appearance.word(state, arc.dependent)}” is "
    text += appearance.attachment(state, arc.head, arc.relation)
    notes = [name] if name and arc.head else []
    notes += [] if p is None else [f"{wording.percent(p)} likely"]
    return f"{text}   ({', '.join(notes)})" if notes else text


def _dependency(state: SentenceState, arc: PictureArc) -> str:
    if arc.look == "rejected":
        return f"You rejected this arc of “{appearance.word(state, arc.dependent)}”."
    said = {"human": "You set this.", "human-head": "You set the head."}
    source = said.get(appearance.tree_of(state)[arc.dependent - 1].source)
    keys = "Click or [Del] rejects it. Type to relabel."
    return f"{_statement(state, arc)}   {source or with_keys(keys)}"


def _numbered_rivals(state: SentenceState, arc: PictureArc) -> str:
    drawn = appearance.tree_of(state)[arc.dependent - 1]
    rivals = drawn.rivals[: len(rivals_of(state, arc))]
    texts = [
        f"{n}: {appearance.attachment(state, r.head, r.relation)} {wording.percent(r.p)}"
        for n, r in enumerate(rivals, 1)
    ]
    if rivals and drawn.p is not None and rivals[0].p > drawn.p:
        texts[0] += _OUTDONE
    return "    ".join(map(unbroken, texts))


def _choices(state: SentenceState, arc: PictureArc) -> str:
    if arc.look == "rejected":
        return "A click takes that back."
    if rivals := _numbered_rivals(state, arc):
        return f"Or press  {rivals}"
    return "To change it, type a relation or drag from another head."


def _tree_question(state: SentenceState, arc: PictureArc) -> tuple[str, str]:
    rivals = _numbered_rivals(state, arc)
    detail = f"{with_keys('If not, [Ctrl+K] and')}  {rivals}" if rivals else ""
    return f"★ Is this right?   {_statement(state, arc)}", detail


def _tree_overview(state: SentenceState) -> str:
    if appearance.is_tree_accepted(state):
        return "You accepted this tree."
    return "No arc of the tree is in doubt."


def _linkage_overview(state: SentenceState) -> str:
    if appearance.is_accepted(state):
        return "You accepted this linkage."
    if amiss := appearance.misreading(state, appearance.misread(state)):
        return f"{amiss} Choose under Parts of speech."
    if fragment := appearance.first_fragment(state):
        words = appearance.words(
            state, fragment if len(fragment) < 7 else fragment[:3] + fragment[-2:]
        )
        return f"No sensible link attaches “{words}”. You can draw one."
    if unlinked := appearance.unlinked(state):
        return (
            f"The grammar leaves {wording.counted(len(unlinked), 'word')} unlinked, in [brackets]."
        )
    return "Every word is linked."
