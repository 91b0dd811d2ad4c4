"""Where two annotators' syntax differs, arc by arc, and what settling one difference decides."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from workbench.evaluation.annotations import Annotation
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LinkageDecision,
    LinkDecision,
    NoParseDecision,
    PosDecision,
    RejectedHeadDecision,
    TreeDecision,
    head_decisions,
    of_kind,
)
from workbench.parsing.contradictions import overlap

Topic = tuple[str, tuple[int, ...]]
_Answers = tuple[Decision, Decision]
_Parts = tuple[Sequence[Decision], Decision | None]
"""Arcs or links that can hold together, and the tree or linkage that they make if they are all."""


def topic(decision: Decision) -> Topic:
    """The layer and the words of the question that a decision answers."""
    match decision:
        case HeadDecision(token) | RejectedHeadDecision(token):
            return "tree", (token,)
        case LinkDecision(left, right):
            return "links", (left, right)
        case PosDecision(token):
            return "pos", (token,)
        case LinkageDecision(accepted=True) | NoParseDecision():
            return "linkage", ()
    return decision.subject, ()


def _forest(arcs: Iterable[HeadDecision]) -> dict[int, HeadDecision]:
    """Each word's first arc, unless that would make a cycle or a second root."""
    kept: dict[int, HeadDecision] = {}
    for arc in arcs:
        above = arc.head
        while above in kept:
            above = kept[above].head
        second_root = not arc.head and any(not other.head for other in kept.values())
        if arc.token not in kept and above != arc.token and not second_root:
            kept[arc.token] = arc
    return kept


def _planar(links: Iterable[LinkDecision]) -> list[LinkDecision]:
    """Each link, unless it overlaps an earlier one."""
    kept: list[LinkDecision] = []
    for link in links:
        if not any(overlap(link.link, other.link) for other in kept):
            kept.append(link)
    return kept


@dataclass(frozen=True)
class SyntaxPair:
    """Two annotators' syntax of one sentence of `length` words."""

    one: Annotation
    other: Annotation
    length: int

    @cached_property
    def differences(self) -> list[_Answers]:
        """What only follows from a difference between accepted linkages is not listed again."""
        words = [*self._tags(), *self._arcs()]
        return [*self._linkages(), *self._links(), *sorted(words, key=lambda d: topic(d[0])[1])]

    @property
    def _decisions(self) -> tuple[Decision, ...]:
        return self.one.decisions + self.other.decisions

    def _tags(self) -> Iterator[_Answers]:
        decided = {d.token for d in of_kind(self._decisions, PosDecision)}
        every = bool(of_kind(self._decisions, TreeDecision))
        for token in sorted(self.one.tags.keys() & self.other.tags.keys()):
            one, other = (PosDecision(token, side.tags[token]) for side in (self.one, self.other))
            if one != other and (every or token in decided):
                yield one, other

    def _arcs(self) -> Iterator[_Answers]:
        def answer(side: Annotation, rival: HeadDecision) -> Decision | None:
            rejected = of_kind(side.decisions, RejectedHeadDecision)
            against = (d for d in rejected if d.token == rival.token)
            found = next((d for d in against if d.covers(rival.head, rival.relation)), None)
            return side.arcs.get(rival.token, found)

        decided = {d.token for d in head_decisions(self._decisions)}
        for token in sorted(
            decided.union(d.token for d in of_kind(self._decisions, RejectedHeadDecision))
        ):
            a, b = self.one.arcs.get(token), self.other.arcs.get(token)
            one, other = b and answer(self.one, b), a and answer(self.other, a)
            if a and b and a.head == b.head and not (a.relation and b.relation):
                continue
            if (one := one or a) and (other := other or b) and one != other:
                yield one, other

    def _linkages(self) -> Iterator[_Answers]:
        """One found no right parse, and the other accepted one."""
        one, other = (
            next((d for d in side.decisions if topic(d)[0] == "linkage"), None)
            for side in (self.one, self.other)
        )
        if one and other and type(one) is not type(other):
            yield one, other

    def _links(self) -> Iterator[_Answers]:
        one, other = sides = self.one, self.other
        judged = *one.judged_by(other), *other.judged_by(one)
        disputed = {(d.left, d.right) for d, shared in judged if not shared}
        if one.whole_linkage and other.whole_linkage:  # Then subscripts must be settled too.
            disputed |= {ends for ends, d in one.links.items() if other.links.get(ends) != d}
        for ends in sorted(disputed):
            answers = []
            for side in sides:
                rejected = (d for d in side.rejected if (d.left, d.right) == ends)
                answers.append(
                    side.links.get(ends) or next(rejected, LinkDecision(*ends, "", False))
                )
            yield answers[0], answers[1]

    def _tree(self, outcomes: Sequence[Decision], disputed: set[Topic]) -> _Parts:
        decided = head_decisions(self.other.decisions + self.one.decisions)
        rest = (d for d in decided if topic(d) not in disputed)
        arcs = [
            arc for _, arc in sorted(_forest([*of_kind(outcomes, HeadDecision), *rest]).items())
        ]
        complete = len(arcs) == self.length and all(arc.relation for arc in arcs)
        return arcs, TreeDecision(tuple((a.head, a.relation) for a in arcs)) if complete else None

    def _linkage(self, outcomes: Sequence[Decision], disputed: set[Topic]) -> _Parts:
        sides = sorted((self.one, self.other), key=lambda side: not side.whole_linkage)
        rest = (d for side in sides for d in side.links.values() if topic(d) not in disputed)
        links = _planar([*(d for d in of_kind(outcomes, LinkDecision) if d.accepted), *rest])
        complete = sides[0].whole_linkage and all(link.label for link in links)
        whole = LinkageDecision(tuple(sorted(d.link for d in links)), True)
        return links, whole if complete else None

    def settle(
        self, outcome: Decision, earlier: Sequence[Decision], in_force: Sequence[Decision]
    ) -> tuple[list[Decision], list[Decision]]:
        """The decisions to make, and those to put out of force. `earlier` ones come latest first.

        A disputed tree or linkage gives way to its undisputed and settled parts. Once its last
        difference is settled they make a whole again. An earlier outcome that would make a cycle, a
        second root or crossing links with this one is unsettled.
        """
        layer, asked = topic(outcome)[0], topic(outcome)
        if layer not in ("tree", "links"):
            return [outcome], [d for d in in_force if topic(d) == asked]
        disputed = {topic(one) for one, _ in self.differences if topic(one)[0] == layer}
        outcomes = [outcome, *(d for d in earlier if topic(d) in disputed - {asked})]
        parts, whole = (self._tree if layer == "tree" else self._linkage)(outcomes, disputed)
        settled = [d for d in outcomes if d in parts or not _is_part(d)]
        if whole and set(map(topic, settled)) == disputed:
            wanted = [*settled, whole]
        else:
            wanted = [*settled, *(part for part in parts if part not in settled)]
        kind = TreeDecision if layer == "tree" else LinkageDecision
        standing = [d for d in in_force if isinstance(d, kind) or topic(d)[0] == layer]
        kept = [d for d in standing if topic(d) not in disputed and not _is_part(d)]
        kept = [d for d in kept if not isinstance(d, kind)]  # Rejections that nobody disputes.
        made = [d for d in wanted if d == outcome or d not in in_force]
        return made, [d for d in (*standing, *outcomes) if d not in wanted and d not in kept]


def _is_part(decision: Decision) -> bool:
    accepted_link = isinstance(decision, LinkDecision) and decision.accepted
    return accepted_link or isinstance(decision, HeadDecision)
