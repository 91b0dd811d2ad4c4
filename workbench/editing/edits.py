"""Changes to a project. Each is one transaction and one undo step, and gives back its inverse."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol

from workbench.model.decisions import Decision, Signed
from workbench.storage.project_file import ProjectFile, StoredDocument


@dataclass(frozen=True, slots=True)
class Change:
    """What an edit touched, so that views can refresh and undo can go there."""

    sentences: tuple[int, ...] = ()
    """Those whose decisions changed."""
    token: int | None = None
    """The word to select in the first of them."""
    documents: tuple[int, ...] = ()
    """Those added, removed or renamed."""


class Edit(Protocol):
    @property
    def label(self) -> str:
        """What the user did, for the Undo menu: "reject link"."""

    def apply(self, file: ProjectFile, annotator: str) -> tuple["Edit", Change]:
        """Write the change, and give back the edit that undoes it."""


def sign(decisions: Iterable[Decision], annotator: str) -> list[Signed]:
    now = datetime.now(UTC).isoformat(timespec="microseconds")
    return [Signed(decision, annotator, now) for decision in decisions]


@dataclass(frozen=True, slots=True)
class Decide:
    """Make decisions, each in place of any earlier one on its subject, and take others back."""

    label: str
    made: Sequence[tuple[int, Decision]] = ()
    """Each with the id of its sentence."""
    dropped: Sequence[tuple[int, str]] = ()
    """Sentence ids and subjects."""
    token: int | None = None

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        signed = sign((decision for _, decision in self.made), annotator)
        made = [(sentence, s) for (sentence, _), s in zip(self.made, signed, strict=True)]
        return _Replace(self.label, made, self.dropped, self.token).apply(file, annotator)


@dataclass(frozen=True, slots=True)
class _Replace:
    """`Decide`, with the names and times kept."""

    label: str
    made: Sequence[tuple[int, Signed]]
    dropped: Sequence[tuple[int, str]]
    token: int | None

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        subjects = [(sentence, s.decision.subject) for sentence, s in self.made]
        touched = [*subjects, *self.dropped]
        before = [(id_, s) for id_, subject in touched for s in file.drop_decisions(id_, subject)]
        file.put_decisions(self.made)
        sentences = tuple(dict.fromkeys(sentence for sentence, _ in touched))
        return _Replace(self.label, before, subjects, self.token), Change(sentences, self.token)


@dataclass(frozen=True, slots=True)
class AddDocuments:
    documents: Sequence[StoredDocument]
    label: str = "add document"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        added = tuple(map(file.add_document, self.documents))
        return RemoveDocuments(added, self.label), Change(documents=added)


@dataclass(frozen=True, slots=True)
class RemoveDocuments:
    documents: Sequence[int]
    label: str = "remove document"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        removed = [file.remove_document(document) for document in self.documents]
        return AddDocuments(removed, self.label), Change(documents=tuple(self.documents))


@dataclass(frozen=True, slots=True)
class RenameDocument:
    document: int
    name: str
    label: str = "rename document"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = file.entry(self.document).name
        file.rename_document(self.document, self.name)
        return RenameDocument(self.document, before), Change(documents=(self.document,))
