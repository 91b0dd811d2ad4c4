"""Carrying decisions from sentences over to a changed version of them.

A decision follows its words. One that cannot is kept as a `LapsedDecision`, never dropped.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    FeatsDecision,
    HeadDecision,
    LapsedDecision,
    LemmaDecision,
    LinkageDecision,
    LinkDecision,
    NoteDecision,
    PosDecision,
    RejectedHeadDecision,
    SenseDecision,
    Signed,
    TreeDecision,
    XposDecision,
    head_decisions,
)
from workbench.model.descriptions import describe_decision
from workbench.model.text import Sentence

Place = tuple[int, int]
"""The index of a sentence, and the number of a token in it."""


def _places(sentences: Sequence[Sentence]) -> list[Place]:
    return [(i, n + 1) for i, sentence in enumerate(sentences) for n in range(len(sentence.tokens))]


def _forms(sentences: Sequence[Sentence]) -> list[str]:
    return [form.lower() for sentence in sentences for form in sentence.forms]


class Realigner:
    """A token alignment of old sentences with new ones, by a diff, to project decisions across."""

    def __init__(
        self, old: Sequence[Sentence], new: Sequence[Sentence], head: int = 0, tail: int = 0
    ) -> None:
        """`head` and `tail` count the tokens at either end that are known to be the same."""
        self._old, self._new = old, new
        before, after = _forms(old), _forms(new)
        pairs = [(i, i) for i in range(head)]
        middles = before[head : len(before) - tail], after[head : len(after) - tail]
        for kind, a, a_end, b, b_end in SequenceMatcher(None, *middles).get_opcodes():
            if kind == "equal" or a_end - a == b_end - b:  # Or respelt, word for word.
                pairs += [(head + a + i, head + b + i) for i in range(a_end - a)]
        pairs += [(len(before) - i, len(after) - i) for i in range(tail, 0, -1)]
        olds, news = _places(old), _places(new)
        self._moves = {olds[a]: news[b] for a, b in pairs}
        self._respelt = {olds[a] for a, b in pairs if before[a] != after[b]}
        self.homes = {was[0]: now[0] for was, now in reversed(self._moves.items())}
        """For each old sentence, the new one that has the first of its surviving words."""
        self.origins = {now[0]: was[0] for was, now in reversed(self._moves.items())}
        """For each new sentence, the old one that gave it the first of its words."""

    def follow(
        self, index: int, tokens: Iterable[int], exactly: bool = False
    ) -> tuple[int, tuple[int, ...]] | None:
        """The one new sentence that has all these tokens, and their numbers there."""
        places = [(index, token) for token in tokens]
        moved = [self._moves.get(place) for place in places if place[1]]
        homes = {place and place[0] for place in moved}
        home = homes.pop() if len(homes) == 1 else None
        if home is None or (exactly and not self._respelt.isdisjoint(places)):
            return None
        if len(moved) < len(places) and self.origins[home] != index:
            return None  # Another sentence's words now stand between it and its wall.
        return home, tuple(self._moves[place][1] if place[1] else 0 for place in places)

    def _intact(self, index: int) -> bool:
        numbers = tuple(range(1, len(self._old[index].tokens) + 1))
        found = self.follow(index, numbers)
        return bool(
            found and found[1] == numbers and len(self._new[found[0]].tokens) == len(numbers)
        )

    def _moved(self, index: int, decision: Decision) -> tuple[int, Decision] | None:
        match decision:
            case LinkDecision(left, right):
                if found := self.follow(index, (left, right)):
                    return found[0], replace(decision, left=found[1][0], right=found[1][1])
            case HeadDecision(token, head) | RejectedHeadDecision(token, head):
                if found := self.follow(index, (token, head)):
                    return found[0], replace(decision, token=found[1][0], head=found[1][1])
            case PosDecision(token) | NoteDecision(token):
                if found := self.follow(index, (token,)):
                    return found[0], replace(decision, token=found[1][0])
            case LemmaDecision(token) | XposDecision(token) | FeatsDecision(token):
                if found := self.follow(index, (token,), exactly=True):
                    return found[0], replace(decision, token=found[1][0])
            case SenseDecision(tokens) | CollocationDecision(tokens):
                if found := self.follow(index, tokens, exactly=True):
                    return found[0], replace(decision, tokens=found[1])
            case LapsedDecision():
                return self._nearest(index), decision
            case _ if self._intact(index):
                return self.homes[index], decision
        return None

    def _nearest(self, index: int) -> int:
        return self.homes.get(index, min(index, len(self._new) - 1))

    def _carried(self, index: int, decision: Decision) -> Iterator[tuple[int, Decision]]:
        if moved := self._moved(index, decision):
            yield moved
            return
        yield self._lapsed(index, decision)
        if isinstance(decision, LinkageDecision) and decision.accepted:
            # Its links that still have both their words are replayed one by one.
            links = (LinkDecision(k.left, k.right, k.label, True) for k in decision.links)
            yield from filter(None, (self._moved(index, link) for link in links))
        if isinstance(decision, TreeDecision):  # And so are a tree's arcs.
            yield from filter(None, (self._moved(index, a) for a in head_decisions([decision])))

    def _lapsed(self, index: int, decision: Decision) -> tuple[int, Decision]:
        return self._nearest(index), LapsedDecision(describe_decision(decision, self._old[index]))

    def carry(self, decisions: Iterable[tuple[int, Signed]]) -> list[tuple[int, Signed]]:
        """Decisions by the index of their old sentence, as decisions on the new ones."""
        kept: dict[tuple[int, str, str], Signed] = {}
        in_force: set[tuple[int, str]] = set()
        for index, signed in decisions:
            for home, decision in self._carried(index, signed.decision):
                if isinstance(decision, LapsedDecision):  # Two alike are still two.
                    while (home, decision.subject, signed.annotator) in kept:
                        decision = LapsedDecision(f"{decision.description} (again)")
                subject = home, decision.subject
                standing = signed.standing and subject not in in_force
                new = replace(signed, decision=decision, standing=standing)
                if kept.setdefault((*subject, signed.annotator), new).standing:
                    in_force.add(subject)
        return [(home, signed) for (home, _, _), signed in kept.items()]
