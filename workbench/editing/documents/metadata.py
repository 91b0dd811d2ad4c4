"""Edits to the metadata of documents and sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from workbench.editing.contents import ProjectReader
from workbench.editing.documents.edits import SetHistory
from workbench.editing.edits import CompoundEdit, Edit
from workbench.formats.metadata import metadata_of
from workbench.model.text import DocumentEntry, Metadata
from workbench.storage.project_file import Change, ProjectFile


def laid_over(metadata: Metadata, values: Mapping[str, object]) -> Metadata:
    """With these values in place of its own. An empty one clears its field.

    >>> laid_over((("a", "1"), ("b", "2")), {"a": "", "c": 3})
    (('b', '2'), ('c', '3'))
    """
    return metadata_of({**dict(metadata), **values}.items())


@dataclass(frozen=True, slots=True)
class SetMetadata:
    """Replace all the metadata of some documents and sentences, by their ids."""

    label: str
    documents: Mapping[int, Metadata]
    sentences: Mapping[int, Metadata] = field(default_factory=dict)

    def apply(self, file: ProjectFile, annotator: str) -> tuple[Edit, Change]:
        documents = file.documents.set_metadata("document", self.documents)
        sentences = file.documents.set_metadata("sentence", self.sentences)
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        for id_, before in documents.items():
            changed = {name for name, _ in set(before) ^ set(self.documents[id_])}
            file.history.log_described(id_, sorted(changed), now)
        homes = (file.row("SELECT document FROM sentence WHERE id = ?", s)[0] for s in sentences)
        change = Change(documents=tuple(dict.fromkeys([*documents, *homes])))
        return replace(self, documents=documents, sentences=sentences), change


def describe_documents(
    project: ProjectReader, values: Iterable[tuple[int, Mapping[str, object]]]
) -> SetMetadata:
    """Set some fields of each document, and keep its others."""
    new = {id_: laid_over(project.document(id_).metadata, its) for id_, its in values}
    changed = {id_: its for id_, its in new.items() if its != project.document(id_).metadata}
    return SetMetadata("edit metadata", changed)


def rename_field(project: ProjectReader, name: str, new: str) -> SetMetadata:
    """In every document and sentence. With "" for `new`, remove it."""

    def renamed(held: Iterable[tuple[int, Metadata]]) -> dict[int, Metadata]:
        having = ((id_, pairs) for id_, pairs in held if name in dict(pairs))
        return {i: metadata_of((new if k == name else k, v) for k, v in its) for i, its in having}

    documents = project.documents
    sentences = (s for d in documents for s in zip(d.sentences, d.sentence_metadata, strict=False))
    label = "rename field" if new else "remove field"
    return SetMetadata(label, renamed((d.id, d.metadata) for d in documents), renamed(sentences))


def merged_metadata(
    ours: ProjectReader, theirs: ProjectReader, mine: DocumentEntry, other: DocumentEntry
) -> Edit | None:
    """Takes the fields of a document that another copy edited later than we did."""
    here, there = ours.file.history.described(mine.id), theirs.file.history.described(other.id)
    later = {name: time for name, time in there.items() if time > here.get(name, "")}
    new = laid_over(mine.metadata, {name: dict(other.metadata).get(name) for name in later})
    if new == mine.metadata:
        return None
    times = SetHistory(mine.id, {"described": list((here | later).items())})
    return CompoundEdit("", [SetMetadata("", {mine.id: new}), times])
