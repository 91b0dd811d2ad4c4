"""What the linkage view draws of a sentence, before it is laid out. Column 0 is the wall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from workbench.editing.state import SentenceState
from workbench.gui import appearance, wording
from workbench.gui.appearance import SenseKeys
from workbench.model.decisions import (
    LinkDecision,
    NoteDecision,
    PosDecision,
    of_kind,
)
from workbench.model.linkage import Link, LinkTally

Look = Literal["sure", "doubtful", "accepted", "own", "rejected", "guess"]

_TREE_LOOKS: dict[str, tuple[Look, str]] = {
    "linkage": ("sure", ""),
    "guess": ("guess", "?"),
    "human": ("accepted", " ✓"),
}
_RIVALS = 3
_FAINTEST_RIVAL = 0.02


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
    standing: appearance.Certainty = "plain"


@dataclass(frozen=True, slots=True)
class PictureArc:
    """A link or dependency as it is drawn."""

    left: int
    right: int
    text: str
    look: Look
    link: Link | None = None
    dependent: int = 0
    """In the tree, the end with the arrowhead."""


@dataclass(frozen=True, slots=True)
class Picture:
    """The view model of one sentence's diagram, before layout."""

    words: Sequence[PictureWord]
    glosses: Sequence[Gloss]
    links: Sequence[PictureArc]
    tree: Sequence[PictureArc]


def picture_of(state: SentenceState, with_tree: bool, sense_keys: SenseKeys) -> Picture:
    tree = list(_tree(state)) if with_tree else []
    return Picture(list(_words(state)), list(_glosses(state, sense_keys)), link_arcs(state), tree)


def _words(state: SentenceState) -> Iterator[PictureWord]:
    decided = {d.token for d in of_kind(state.decisions, PosDecision) if d.accepted}
    noted = {d.token for d in of_kind(state.decisions, NoteDecision)}
    unlinked = appearance.unlinked(state)
    yield PictureWord("wall")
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
        for _, run in groupby(enumerate(target.tokens), key=lambda pair: pair[1] - pair[0]):
            tokens = [token for _, token in run]
            yield Gloss(tokens[0], tokens[-1], text, appearance.certainty_of(target))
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
    chances = {tally.link: tally.kind_p for tally in parse.links}
    arcs = [_arc(Link(d.left, d.right, d.label), "rejected") for d in decided if not d.accepted]
    arcs += [_arc(link, "own", " ✓") for link in parse.own_links]
    for link in linkage.links:
        verdicts = [decision.accepted for decision in decided if decision.covers(link)]
        if not all(verdicts):
            continue
        if verdicts or whole:
            arcs.append(_arc(link, "accepted", " ✓"))
        elif (p := chances.get(link, 1)) < appearance.SURE_LINK:
            arcs.append(_arc(link, "doubtful", f" {wording.percent(p)}"))
        elif misread & {link.left, link.right}:
            arcs.append(_arc(link, "doubtful", " ?"))
        else:
            arcs.append(_arc(link, "sure"))
    return sorted(arcs, key=lambda arc: (arc.right, -arc.left))


def absent_arc(state: SentenceState, link: Link) -> PictureArc:
    """A link of some other linkage than the one on show."""
    tally = appearance.tally_of(state, link)
    return _arc(link, "doubtful", f" {wording.percent(tally.kind_p)}" if tally else "")


def rivals_of(state: SentenceState, link: Link) -> list[PictureArc]:
    """The likeliest links that share a word with `link` and could be taking its place.

    Those of a drawn link are from other linkages, and those of any other link are drawn.
    """
    parse, linkage = appearance.parse_of(state), state.linkage
    tally = appearance.tally_of(state, link)
    if parse is None or linkage is None or tally is None:
        return []

    def competes(other: LinkTally) -> bool:
        rival = other.link
        if rival.right == link.right and rival.label[:1] == link.label[:1]:
            return True  # The same word attached elsewhere, which one linkage can do twice.
        # Two links that exclude each other have probabilities that add up to at most 1.
        return other.kind_p + tally.kind_p < 1.01 and bool(
            {link.left, link.right} & {rival.left, rival.right}
        )

    drawn = set(linkage.links)
    others = (other for other in parse.links if other.kind_p >= _FAINTEST_RIVAL and competes(other))
    rivals = [other for other in others if (other.link in drawn) != (link in drawn)]
    rivals.sort(key=lambda other: other.p)
    kinds = {appearance.choice_of(other): other for other in rivals}
    kinds.pop(appearance.choice_of(tally), None)
    likeliest = sorted(kinds.values(), key=lambda other: -other.kind_p)[:_RIVALS]
    return [absent_arc(state, other.link) for other in likeliest]


def _tree(state: SentenceState) -> Iterator[PictureArc]:
    for token, dependency in enumerate((state.analysis and state.analysis.tree) or (), 1):
        look, mark = _TREE_LOOKS[dependency.source]
        left, right = sorted((token, dependency.head))
        yield PictureArc(left, right, dependency.relation + mark, look, dependent=token)
