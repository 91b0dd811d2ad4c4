"""Reconciling a document's decisions with those on another version: a copy's, or its file's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import takewhile

from workbench.editing.contents import ProjectReader
from workbench.editing.documents.realign import Realigner
from workbench.editing.edits import SetDecisions
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    ParseDecision,
    SenseDecision,
    Signed,
)
from workbench.model.text import DocumentEntry, Sentence
from workbench.storage.decisions import Placed
from workbench.storage.history import wording

_SUBJECTS_AN_EDIT = 200


def clashes(one: Decision, other: Decision) -> bool:
    """Whether two people's decisions on a sentence could contradict each other."""
    readings = SenseDecision | CollocationDecision
    if isinstance(one, readings) and isinstance(other, readings):
        return not set(one.tokens).isdisjoint(other.tokens)
    parses = isinstance(one, ParseDecision) and isinstance(other, ParseDecision)
    return parses or one.subject == other.subject


def common_prefix(one: Sequence[str], other: Sequence[str]) -> int:
    """How many items the two start with in common."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def aligned(one: Sequence[str], other: Sequence[str]) -> dict[int, int]:
    """For each item of `one` that `other` has unchanged, its index there, in order."""
    head = common_prefix(one, other)
    tail = common_prefix(one[head:][::-1], other[head:][::-1])
    middles = one[head : len(one) - tail], other[head : len(other) - tail]
    blocks = SequenceMatcher(None, *middles, autojunk=False).get_matching_blocks()
    runs = [(0, 0, head), *((head + a, head + b, size) for a, b, size in blocks)]
    runs.append((len(one) - tail, len(other) - tail, tail))
    return {a + i: b + i for a, b, size in runs for i in range(size)}


class Alignment:
    """Another version's sentences set against a document's, whichever has been corrected."""

    def __init__(
        self, project: ProjectReader, ours: DocumentEntry, theirs: Sequence[Sentence]
    ) -> None:
        self._ids, self._theirs = ours.sentences, theirs
        self.ours = list(map(project.sentence, ours.sentences))
        self.same = aligned(list(map(wording, theirs)), list(map(wording, self.ours)))
        """For each of theirs that we have word for word, its index here."""

    def carry(self, decisions: Iterable[tuple[int, Signed]]) -> Iterator[Placed]:
        """Decisions by the index of their sentence there, on our sentences."""
        found = by_sentence(decisions)
        a = b = 0
        for a_end, b_end in [*self.same.items(), (len(self._theirs), len(self.ours))]:
            if changed := [(i - a, s) for i in range(a, a_end) for s in found.get(i, ())]:
                homes = slice(b, b_end) if b < b_end else slice(max(b - 1, 0), max(b, 1))
                carried = Realigner(self._theirs[a:a_end], self.ours[homes]).carry(changed)
                yield from ((self._ids[homes.start + i], signed) for i, signed in carried)
            yield from ((self._ids[b_end], signed) for signed in found.get(a_end, ()))
            a, b = a_end + 1, b_end + 1


def by_sentence(decisions: Iterable[Placed]) -> dict[int, list[Signed]]:
    found: dict[int, list[Signed]] = {}
    for sentence, signed in decisions:
        found.setdefault(sentence, []).append(signed)
    return found


def slot(signed: Signed) -> tuple[str, str]:
    """A sentence has room for one decision in each."""
    return signed.decision.subject, signed.annotator


@dataclass(slots=True)
class Reconciliation:
    """The decisions that come and go, gathered into edits that each take a moment."""

    new: list[Signed] = field(default_factory=list)
    withdrawn: int = 0
    """How many went with nothing in their place."""
    _parts: list[tuple[list[tuple[int, str]], list[Placed]]] = field(default_factory=list)

    def add(
        self, sentence: int, held: Sequence[Signed], new: Sequence[Signed], gone: Sequence[Signed]
    ) -> None:
        """A new decision is in force if the one that it replaces was, or if no other objects."""
        taken = set(map(slot, new))
        kept = [s for s in held if s not in gone and slot(s) not in taken]
        stood = {slot(s) for s in held if s.standing}

        def placed(signed: Signed) -> Signed:
            rivals = (s.decision for s in kept if s.standing and s.annotator != signed.annotator)
            free = slot(signed) in stood or not any(clashes(signed.decision, d) for d in rivals)
            return replace(signed, standing=signed.standing and free)

        touched = dict.fromkeys(s.decision.subject for s in (*new, *gone))
        if not self._parts or len(self._parts[-1][0]) >= _SUBJECTS_AN_EDIT:
            self._parts.append(([], []))
        subjects, decisions = self._parts[-1]
        subjects += [(sentence, subject) for subject in touched]
        decisions += [(sentence, s) for s in kept if s.decision.subject in touched]
        decisions += [(sentence, placed(s)) for s in new]
        self.new += new
        self.withdrawn += sum(slot(s) not in taken for s in gone)

    @property
    def edits(self) -> list[SetDecisions]:
        return [SetDecisions("", *part) for part in self._parts]
