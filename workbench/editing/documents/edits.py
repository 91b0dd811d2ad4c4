"""Edits to the list of documents, and to a document's text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from workbench.editing.edits import (
    CompoundEdit,
    Edit,
    LongEdit,
    SetOwnSenses,
    Steps,
    combined,
    lemmas_in,
)
from workbench.model.decisions import Signed
from workbench.model.text import Sentence
from workbench.storage.database import Row
from workbench.storage.document_rows import DocumentRows
from workbench.storage.documents import sentence_row
from workbench.storage.history import HistoryRows
from workbench.storage.project_file import Change, ProjectFile


@dataclass(frozen=True, slots=True)
class StoredSentences:
    """Consecutive sentences with all that the file holds of them."""

    sentences: Sequence[Sentence]
    decisions: Sequence[tuple[int, Signed]]
    """Each with the index of its sentence."""
    ids: Sequence[int | None]
    """None for a sentence that has had no id yet."""

    @classmethod
    def read(cls, file: ProjectFile, ids: Sequence[int]) -> "StoredSentences":
        decisions = [(index, s) for index, id_ in enumerate(ids) for s in file.decisions.of(id_)]
        return cls([file.documents.sentence(id_) for id_ in ids], decisions, ids)

    def write(self, file: ProjectFile, document: int) -> list[int]:
        ids = file.documents.add_sentences(document, [*map(sentence_row, self.sentences)], self.ids)
        file.decisions.put((ids[index], signed) for index, signed in self.decisions)
        return ids


@dataclass(frozen=True, slots=True)
class AddDocuments(LongEdit):
    """The edit that adds documents, with their sentences and decisions."""

    documents: Sequence[DocumentRows]
    label: str = "add document"

    def applying(self, file: ProjectFile, annotator: str) -> Steps:
        added = []
        for rows in self.documents:
            added.append((yield from rows.putting_in(file)))
        inverse, change = RemoveDocuments(added, self.label), _change(added, self.documents)
        senses = {sense.key: sense for rows in self.documents for sense in rows.own_senses}
        for held in file.own_senses():  # The project's own wording stays.
            senses.pop(held.key, None)
        if not senses:
            return inverse, change
        undo, glossed = SetOwnSenses("", [*senses.values()]).apply(file, annotator)
        return CompoundEdit(self.label, [inverse, undo]), combined([change, glossed])


def _change(ids: Sequence[int], documents: Sequence[DocumentRows]) -> Change:
    lemmas = {lemma for rows in documents for lemma in rows.lemmas}
    return Change(documents=tuple(ids), lemmas=tuple(lemmas))


@dataclass(frozen=True, slots=True)
class RemoveDocuments:
    """The edit that removes documents, by id."""

    documents: Sequence[int]
    label: str = "remove document"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        removed = [DocumentRows.take_out(file, document) for document in self.documents]
        return AddDocuments(removed, self.label), _change(self.documents, removed)


@dataclass(frozen=True, slots=True)
class RenameDocument:
    """The edit that renames a document."""

    document: int
    name: str
    label: str = "rename document"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = file.documents.entry(self.document).name
        file.documents.rename(self.document, self.name)
        return RenameDocument(self.document, before), Change(documents=(self.document,))


@dataclass(frozen=True, slots=True)
class ReorderDocuments:
    """The edit that puts the documents in a new order."""

    documents: Sequence[int]
    """Ids in the order wanted. They share out the places that they held."""
    label: str = "reorder documents"

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        positions = file.documents.positions()
        before = sorted(self.documents, key=positions.__getitem__)
        moves = {new: old for new, old in zip(self.documents, before, strict=True) if new != old}
        file.documents.place({new: positions[old] for new, old in moves.items()})
        return ReorderDocuments(before), Change(documents=tuple(moves))


@dataclass(frozen=True, slots=True)
class SetHistory:
    """Replace parts of what a document remembers of its imports and corrections."""

    document: int
    rows: HistoryRows
    label: str = ""

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = file.history.rows(self.document)
        file.history.put_rows(self.document, self.rows)
        inverse = replace(self, rows={table: before[table] for table in self.rows})
        return inverse, Change(documents=(self.document,))


@dataclass(frozen=True, slots=True)
class SetCorpusFields:
    """Renew the ids, targets, columns and attributes that a document has from its file."""

    document: int
    original: bytes | None
    fields: str
    sentences: Mapping[int, Row]
    """By their ids. Each has the wording of the one that is stored."""
    label: str = ""

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        original, fields = file.documents.set_origin(self.document, self.original, self.fields)
        before = {}
        for id_, row in self.sentences.items():
            if (held := file.documents.row(id_))[2:] != row[2:]:
                before[id_] = held
                file.documents.update(id_, row)
        inverse = SetCorpusFields(self.document, original, fields, before)
        return inverse, Change(tuple(before), documents=(self.document,))


@dataclass(frozen=True, slots=True)
class Rewrite:
    """Replace a stretch of a document's text, and the sentences in and around it."""

    label: str
    document: int
    start: int
    end: int
    text: str
    replaced: Sequence[int]
    content: StoredSentences
    focus: int = 0
    """The index, among the new sentences, of the one to show."""
    logged: bool = True
    """False for another copy's correction, which keeps the entry that it has in that one's log."""

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        before = StoredSentences.read(file, self.replaced)
        file.documents.remove_sentences(self.replaced)
        was = file.documents.replace_text(self.document, self.start, self.end, self.text)
        ids = self.content.write(file, self.document)
        if self.logged:
            file.history.log_correction(self.document, before.sentences, self.content.sentences)
        inverse = replace(
            self, end=self.start + len(self.text), text=was, replaced=ids, content=before
        )
        focus = min(self.focus, max(len(ids) - 1, 0))
        lemmas = lemmas_in([*before.decisions, *self.content.decisions])
        return inverse, Change((*ids[focus:], *ids[:focus]), None, (self.document,), lemmas)
