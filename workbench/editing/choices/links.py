"""Choices about a sentence's links and linkages."""

from collections.abc import Iterable, Sequence

from workbench.editing.choices.sentences import sentence_edit
from workbench.editing.edits import Decide
from workbench.editing.state import SentenceState
from workbench.model.decisions import (
    Decision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    of_kind,
)
from workbench.model.errors import WorkbenchError
from workbench.model.linkage import Link, Linkage
from workbench.parsing.contradictions import contradict, overlap


def _link_decision(state: SentenceState, link: Link, accepted: bool) -> LinkDecision:
    tallies = state.parse.links if state.parse else ()
    label = next((tally.label for tally in tallies if tally.link == link), link.label)
    return LinkDecision(link.left, link.right, label, accepted)


def _accepted_linkages(state: SentenceState) -> list[LinkageDecision]:
    return [d for d in of_kind(state.decisions, LinkageDecision) if d.accepted]


def _own_links(state: SentenceState) -> Sequence[Link]:
    return state.parse.own_links if state.parse else ()


def _accepted_links(state: SentenceState) -> list[LinkDecision]:
    return [d for d in of_kind(state.decisions, LinkDecision) if d.accepted]


def _replacing(
    state: SentenceState, name: str, made: Sequence[Decision], undone: Iterable[Decision]
) -> Decide:
    subjects = {decision.subject for decision in made}
    return sentence_edit(state, name, made, [d for d in undone if d.subject not in subjects])


def reject_link(state: SentenceState, link: Link) -> Decide:
    undone = [d for d in _accepted_linkages(state) if link in d.links]
    made = _link_decision(state, link, False)
    return sentence_edit(state, "reject link", [made], [*undone, *state.decisions_on(link, True)])


def accept_link(state: SentenceState, link: Link) -> Decide:
    """Keep only linkages with `link`, and so with no other attachment of its phrase."""
    undone: list[Decision] = [d for d in _accepted_linkages(state) if link not in d.links]
    own = [k for k in _own_links(state) if k != link and overlap(k, link)]
    undone += [d for d in _accepted_links(state) if d.link in own]
    made = [_link_decision(state, link, True)]
    return sentence_edit(state, "accept link", made, [*undone, *state.decisions_on(link, False)])


def draw_link(state: SentenceState, one: int, other: int, label: str = "") -> Decide:
    """Ask for a link between two tokens, in place of those that it contradicts.

    If the grammar has no sensible linkage with it, it is kept as the user's own.
    """
    link = Link(min(one, other), max(one, other), label)
    undone: list[Decision] = [*_accepted_linkages(state), *state.decisions_on(link, False)]
    undone += [d for d in _accepted_links(state) if contradict(link, d.link)]
    made: list[Decision] = [LinkDecision(link.left, link.right, label, True)]
    for whole in _accepted_linkages(state) if label else ():
        rest = (k for k in whole.links if not contradict(link, k))
        made.append(LinkageDecision(tuple(sorted([*rest, link])), True))
    return _replacing(state, "draw link", made, undone)


def add_link(state: SentenceState, one: int, other: int, label: str) -> Decide:
    """Add one link to the linkage on show. Only links that it would cross or cover go."""
    return _edit_linkage(state, "add link", Link(min(one, other), max(one, other), label), True)


def relabel_link(state: SentenceState, link: Link, label: str) -> Decide:
    """Change one link's label, and nothing else."""
    return _edit_linkage(state, "relabel link", Link(link.left, link.right, label), True)


def delete_link(state: SentenceState, link: Link) -> Decide:
    """Take one link out of the linkage on show, and put no other in its place."""
    return _edit_linkage(state, "delete link", Link(link.left, link.right, ""), False)


def _edit_linkage(state: SentenceState, name: str, link: Link, present: bool) -> Decide:
    """An accepted linkage stays accepted. Any other is recorded by how it differs from the best."""
    parse, shown = state.parse, state.linkage
    if not parse or shown is None:
        raise WorkbenchError("The sentence has no linkage to edit yet.")
    if present and not link.label:
        raise WorkbenchError("A single link needs a label, such as MV or MVp.")
    pair = link.left, link.right

    def stays(other: Link) -> bool:
        return not overlap(link, other) if present else (other.left, other.right) != pair

    made: list[Decision] = [LinkDecision(*pair, link.label, present, True)]
    undone: list[Decision] = [d for d in _accepted_links(state) if not stays(d.link)]
    undone += state.decisions_on(link, False) if present else ()
    wholes = _accepted_linkages(state)
    for whole in wholes:
        links = [*filter(stays, whole.links), *[link] * present]
        made.append(LinkageDecision(tuple(sorted(links)), True))
    best = parse.linkages[0].links
    for other in filter(stays, sorted(set(best) ^ set(shown.links))):
        made.append(LinkDecision(other.left, other.right, other.label, other not in best, True))
    return _replacing(state, name, made, undone)


def accept_linkage(state: SentenceState, linkage: Linkage) -> Decide:
    """Accept the linkage as it is drawn, with those of the user's own links that have a label."""
    own = [link for link in _own_links(state) if link.label]
    links = tuple(sorted({*linkage.links, *own}))
    undone: list[Decision] = [LinkageDecision(links, False), NoParseDecision()]
    return sentence_edit(state, "accept linkage", [LinkageDecision(links, True)], undone)


def invalidate_linkage(state: SentenceState, linkage: Linkage) -> Decide:
    undone = [d for d in _accepted_linkages(state) if d.links == linkage.links]
    return sentence_edit(
        state, "invalidate linkage", [LinkageDecision(linkage.links, False)], undone
    )


def mark_no_parse(state: SentenceState) -> Decide:
    return sentence_edit(
        state, "mark no right parse", [NoParseDecision()], _accepted_linkages(state)
    )
