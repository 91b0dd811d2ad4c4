"""Changes to a project. Each is one transaction and one undo step, and gives back its inverse."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Protocol, Self

from workbench.editing.stored_senses import as_stored
from workbench.model.analysis import OwnSense
from workbench.model.decisions import Decision, SenseDecision, Signed
from workbench.model.steps import finished
from workbench.storage.decisions import Placed
from workbench.storage.project_file import Change, ProjectFile


class Edit(Protocol):
    """An undoable command. `apply` changes the project file, and gives back the inverse edit."""

    @property
    def label(self) -> str:
        """What the user did, for the Undo menu: "reject link"."""

    def apply(self, file: ProjectFile, annotator: str) -> tuple["Edit", Change]:
        """Write the change, and give back the edit that undoes it."""


Steps = Generator[None, None, tuple[Edit, Change]]


class LongEdit(ABC):
    """An edit that may be large, and so is written in steps, between which a window can draw."""

    __slots__ = ()

    @abstractmethod
    def applying(self, file: ProjectFile, annotator: str) -> Steps: ...

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        return finished(self.applying(file, annotator))


def steps_of(edit: Edit, file: ProjectFile, annotator: str) -> Steps:
    if isinstance(edit, LongEdit):
        return (yield from edit.applying(file, annotator))
    done = edit.apply(file, annotator)
    yield
    return done


@dataclass(frozen=True, slots=True)
class PickledEdit:
    """A part of a large edit from another process, which is unpickled only when its turn comes."""

    label: str
    pickled: bytes

    @classmethod
    def of(cls, edit: Edit) -> Self:
        return cls(edit.label, pickle.dumps(edit))

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        edit: Edit = pickle.loads(self.pickled)
        return edit.apply(file, annotator)


def sign(decisions: Iterable[Decision], annotator: str) -> list[Signed]:
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    return [Signed(decision, annotator, now) for decision in decisions]


def lemmas_in(decisions: Iterable[Placed]) -> tuple[str, ...]:
    found = (signed.decision for _, signed in decisions)
    return tuple({decision.lemma for decision in found if isinstance(decision, SenseDecision)})


@dataclass(frozen=True, slots=True)
class Decide:
    """Make decisions and take others back.

    The annotator's own earlier decision on each subject goes. Other people's stay, out of force.
    """

    label: str
    made: Sequence[tuple[int, Decision]] = ()
    """Each with the id of its sentence."""
    dropped: Sequence[tuple[int, str]] = ()
    """Sentence ids and subjects."""
    token: int | None = None
    annotator: str | None = None
    """Whose they are, if not the user's own."""

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        annotator = self.annotator or annotator
        made = [(sentence, decision.subject) for sentence, decision in self.made]
        subjects = list(dict.fromkeys([*made, *self.dropped]))
        others = [
            (sentence, replace(signed, standing=False))
            for sentence, subject in subjects
            for signed in file.decisions.on(sentence, subject)
            if signed.annotator != annotator
        ]
        signed = sign(as_stored(file, self.made, annotator), annotator)
        own = [(sentence, s) for (sentence, _), s in zip(made, signed, strict=True)]
        file.history.log_decisions((sentence, s.time) for sentence, s in own)
        return SetDecisions(self.label, subjects, others + own, self.token).apply(file, annotator)


@dataclass(frozen=True, slots=True)
class SetDecisions:
    """Make these all the decisions, of all annotators, on some subjects."""

    label: str
    subjects: Sequence[tuple[int, str]]
    decisions: Sequence[Placed]
    token: int | None = None

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = [
            (id_, s) for id_, subject in self.subjects for s in file.decisions.on(id_, subject)
        ]
        file.decisions.drop(self.subjects)
        file.decisions.put(self.decisions)
        sentences = tuple(dict.fromkeys(sentence for sentence, _ in self.subjects))
        change = Change(sentences, self.token, lemmas=lemmas_in([*before, *self.decisions]))
        return replace(self, decisions=before), change


@dataclass(frozen=True, slots=True)
class SetOwnSenses:
    """Add or reword senses of the project's own, and remove others."""

    label: str
    senses: Sequence[OwnSense] = ()
    removed: Sequence[str] = ()
    order: Sequence[str] = ()
    """All the keys as they stood before a removal, so that undoing it keeps senses' numbers."""

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        held, keys = {s.key: s for s in file.own_senses()}, [sense.key for sense in self.senses]
        before = [held[key] for key in dict.fromkeys([*keys, *self.removed]) if key in held]
        file.drop_own_senses(self.removed)
        file.put_own_senses(self.senses)
        if places := {key: at for at, key in enumerate(self.order)}:
            whole = sorted(file.own_senses(), key=lambda s: places.get(s.key, len(places)))
            file.drop_own_senses(sense.key for sense in whole)
            file.put_own_senses(whole)
        added, order = [key for key in keys if key not in held], [*held] if self.removed else []
        lemmas = tuple({sense.lemma for sense in (*before, *self.senses)})
        return SetOwnSenses(self.label, before, added, order), Change(lemmas=lemmas)


def combined(changes: Sequence[Change]) -> Change:
    return Change(
        tuple(dict.fromkeys(sentence for change in changes for sentence in change.sentences)),
        next((change.token for change in changes if change.sentences), None),
        tuple(dict.fromkeys(document for change in changes for document in change.documents)),
        tuple({lemma for change in changes for lemma in change.lemmas}),
        inventory=any(change.inventory for change in changes),
    )


@dataclass(frozen=True, slots=True)
class CompoundEdit(LongEdit):
    """Edits that make one undo step."""

    label: str
    edits: Sequence[Edit]

    def applying(self, file: ProjectFile, annotator: str) -> Steps:
        done = []
        for edit in self.edits:
            done.append((yield from steps_of(edit, file, annotator)))
        inverses = [inverse for inverse, _ in reversed(done)]
        return CompoundEdit(self.label, inverses), combined([change for _, change in done])
