"""What the diagram draws of a sentence, before it is laid out. Column 0 is the wall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from workbench.editing.rivals import rival_links
from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.appearance import SenseKeys
from workbench.model import trees
from workbench.model.decisions import (
    LinkDecision,
    NoteDecision,
    PosDecision,
    RejectedHeadDecision,
    of_kind,
)
from workbench.model.linkage import Link, link_type

if TYPE_CHECKING:
    from workbench.analysis.validation import Violation

Look = Literal["sure", "doubtful", "accepted", "own", "rejected", "guess", "invalid"]

_MOST_RIVALS = 4
_FAINTEST_RIVAL, _WORTH_DRAWING = 0.005, 0.02


@dataclass(frozen=True, slots=True)
class PictureWord:
    """A token as it is drawn."""

    text: str
    tag: str = ""
    tag_decided: bool = False
    linked: bool = True


@dataclass(frozen=True, slots=True)
class Gloss:
    """The lemma and sense under a run of words."""

    first: int
    last: int
    text: str
    certainty: appearance.Certainty = "plain"
    bulk: bool = False

    @property
    def mark(self) -> str:
        marks = {"confirmed": "✓✓" if self.bulk else "✓", "doubtful": "?", "unsure": "?"}
        return marks.get(self.certainty, "")


@dataclass(frozen=True, slots=True)
class PictureArc:
    """A link or dependency as it is drawn. With `left == right` it is a stub under one word."""

    left: int
    right: int
    text: str
    look: Look
    link: Link | None = None
    dependent: int = 0
    """In the tree, the end with the arrowhead."""
    head: int = 0
    relation: str = ""


@dataclass(frozen=True, slots=True)
class Picture:
    """The view model of one sentence's diagram, before layout."""

    words: Sequence[PictureWord]
    glosses: Sequence[Gloss]
    links: Sequence[PictureArc]
    tree: Sequence[PictureArc]


def picture_of(state: SentenceState, layers: trees.Layers, sense_keys: SenseKeys) -> Picture:
    words, glosses = list(_words(state, layers != "trees")), list(_glosses(state, sense_keys))
    links = link_arcs(state) if layers != "trees" else []
    return Picture(words, glosses, links, tree_arcs(state) if layers != "links" else [])


def _words(state: SentenceState, with_links: bool) -> Iterator[PictureWord]:
    decided = {d.token for d in of_kind(state.decisions, PosDecision) if d.accepted}
    noted = {d.token for d in of_kind(state.decisions, NoteDecision)}
    unlinked = appearance.unlinked(state) if with_links else set()
    yield PictureWord("wall" * with_links)
    for number, token in enumerate(state.sentence.tokens, 1):
        linked = number not in unlinked
        text = wording.one_line(token.text if linked else f"[{token.text}]")
        tag = state.analysis.tags[number - 1] if state.analysis else ""
        yield PictureWord(text, tag + " ✎" * (number in noted), number in decided, linked)


def _glosses(state: SentenceState, sense_keys: SenseKeys) -> Iterator[Gloss]:
    if state.analysis is None:
        return
    for target in state.targets:
        text = appearance.sense_text(target, sense_keys)
        bulk = target.decision is not None and target.decision.bulk
        for _, run in groupby(enumerate(target.tokens), key=lambda pair: pair[1] - pair[0]):
            tokens = [token for _, token in run]
            yield Gloss(tokens[0], tokens[-1], text, appearance.certainty_of(target), bulk)
    covered = {token for target in state.targets for token in target.tokens}
    pairs = zip(state.sentence.tokens, state.analysis.lemmas, strict=True)
    for number, (token, lemma) in enumerate(pairs, 1):
        if number not in covered and lemma.lower() != token.form.lower():
            yield Gloss(number, number, lemma)


def _arc(link: Link, look: Look, after: str = "") -> PictureArc:
    return PictureArc(link.left, link.right, f"{link.label or 'link'}{after}", look, link)


def link_arcs(state: SentenceState) -> list[PictureArc]:
    """The linkage, the user's own links and the ghosts of rejected ones, in reading order."""
    parse, linkage = appearance.parse_of(state), state.linkage
    if parse is None or linkage is None:
        return []
    decided = of_kind(state.decisions, LinkDecision)
    whole = appearance.is_accepted(state)
    misread = appearance.misread(state)
    probabilities = {tally.link: tally.kind_p for tally in parse.links}
    arcs = [_arc(Link(d.left, d.right, d.label), "rejected") for d in decided if not d.accepted]
    arcs += [_arc(link, "own", " ✓") for link in parse.own_links]
    for link in linkage.links:
        verdicts = [decision.accepted for decision in decided if decision.covers(link)]
        if not all(verdicts):
            continue
        if verdicts or whole:
            arcs.append(_arc(link, "accepted", " ✓"))
        elif (p := probabilities.get(link, 1)) < appearance.SURE_LINK:
            quiet = link_type(link.label) == "X"  # Punctuation follows the words.
            arcs.append(_arc(link, "sure" if quiet else "doubtful", f" {wording.percent(p)}"))
        elif misread & {link.left, link.right}:
            arcs.append(_arc(link, "doubtful", " ?"))
        else:
            arcs.append(_arc(link, "sure"))
    return sorted(arcs, key=lambda arc: (arc.right, -arc.left))


def absent_arc(state: SentenceState, link: Link) -> PictureArc:
    """A link of some other linkage than the one on show."""
    tally = appearance.tally_of(state, link)
    return _arc(link, "doubtful", f" {wording.percent(tally.kind_p)}" if tally else "")


def _dependency(token: int, head: int, relation: str, look: Look, text: str) -> PictureArc:
    left, right = sorted((token, head or token))
    return PictureArc(left, right, text, look, None, token, head, relation)


def violations(state: SentenceState) -> list["Violation"]:
    """The rules of Universal Dependencies that the tree on show breaks."""
    if state.analysis is None:
        return []
    from workbench.analysis.validation import broken_rules  # It brings numpy.

    return broken_rules(state.sentence, state.analysis)


def tree_arcs(state: SentenceState) -> list[PictureArc]:
    """Each word's arc in turn, and then the ghosts of rejected ones that are still unsettled."""
    tree, arcs = appearance.tree_of(state), []
    broken = {violation.tokens[0] for violation in violations(state) if violation.tokens}
    for token, dependency in enumerate(tree, 1):
        look: Look = "sure"
        mark = ""
        if token in broken:
            look, mark = "invalid", " !"
        elif dependency.source == "human":
            look, mark = "accepted", " ✓"
        elif dependency.p is not None and trees.is_doubtful(dependency):
            look, mark = "doubtful", f" {wording.percent(dependency.p)}"
        elif dependency.source == "human-head":
            look = "accepted"
        elif dependency.source == "guess" and dependency.relation != "punct":
            look, mark = "guess", "?"
        relation = dependency.relation
        arc = _dependency(token, dependency.head, relation, look, relation + mark)
        if relation == "punct" and look != "invalid":  # Long, dull, and they would hide the rest.
            arc = replace(arc, left=token, right=token)
        arcs.append(arc)
    for decision in of_kind(state.decisions if tree else (), RejectedHeadDecision):
        if tree[decision.token - 1].source != "human":
            text = decision.relation or ("head" if decision.head else "root")
            ghost = decision.token, decision.head, decision.relation
            arcs.append(_dependency(*ghost, "rejected", text))
    return arcs


def rivals_of(state: SentenceState, arc: PictureArc) -> list[PictureArc]:
    """What could take an arc's place, the likeliest first. In the tree they are numbered."""
    if arc.link:
        return [absent_arc(state, tally.link) for tally in rival_links(state, arc.link)]
    tree = appearance.tree_of(state)
    rivals = tree[arc.dependent - 1].rivals if tree and arc.look != "rejected" else ()
    likely = [rival for n, rival in enumerate(rivals) if n < 2 or rival.p >= _FAINTEST_RIVAL]
    return [
        _dependency(
            arc.dependent,
            rival.head,
            rival.relation,
            "doubtful" if rival.p >= _WORTH_DRAWING else "guess",
            f"{number}: {rival.relation} {wording.percent(rival.p)}",
        )
        for number, rival in enumerate(likely[:_MOST_RIVALS], 1)
    ]
