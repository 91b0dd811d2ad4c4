"""Importing files whose documents a project may have already.

Such a document is updated, never doubled. It gets what has changed in the file since the last
import, and keeps what people have done to it in the project.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from workbench.editing.documents.edits import AddDocuments, SetCorpusFields, SetHistory
from workbench.editing.documents.importing import PreparedDocument, described_hash, tag_hash
from workbench.editing.documents.metadata import SetMetadata, laid_over
from workbench.editing.documents.reconciling import Alignment, Reconciliation, by_sentence, slot
from workbench.editing.edits import CompoundEdit, Edit, SetOwnSenses
from workbench.editing.project import Project
from workbench.model.decisions import Signed
from workbench.model.steps import finished
from workbench.model.text import DocumentEntry
from workbench.storage.database import to_json
from workbench.storage.decisions import placed_of
from workbench.storage.document_rows import DocumentRows
from workbench.storage.documents import sentence_of, text_digest
from workbench.storage.history import ImportRecord

_ALIKE = 0.8
"""The share of words by which a document from format 1, perhaps corrected, is still its file's."""


def _twins(project: Project, documents: Sequence[DocumentRows]) -> dict[int, DocumentEntry]:
    """By their index, the project's documents that were read from the same text of one file."""
    sources = {rows.source for rows in documents if rows.source}
    free = {entry.id: entry for entry in project.documents if entry.source in sources}
    originals = project.file.documents.originals() if free else {}
    twins: dict[int, DocumentEntry] = {}

    def pair(ours: Callable[[int], Hashable], named: bool) -> None:
        alike = defaultdict(list)
        for entry in free.values():
            alike[entry.source, entry.name * named, ours(entry.id)].append(entry.id)
        for index, rows in enumerate(documents):
            found = alike[rows.source, rows.name * named, rows.original]
            if found and index not in twins:
                twins[index] = free.pop(found.pop(0))

    for named in (True, False):
        pair(originals.get, named)
        pair(lambda id_: text_digest(project.text(id_)), named)
    unknown = {(e.source, e.name): e for e in free.values() if originals[e.id] is None}
    for index, rows in enumerate(documents):
        if index not in twins and (entry := unknown.pop((rows.source, rows.name), None)):
            words = project.text(entry.id).split(), rows.text.split()
            if SequenceMatcher(None, *words).quick_ratio() >= _ALIKE:
                twins[index] = entry
    return twins


def _take_tags(
    project: Project,
    entry: DocumentEntry,
    alignment: Alignment,
    document: PreparedDocument,
    name: str,
    last: ImportRecord | None,
    into: Reconciliation,
) -> frozenset[str]:
    """Gives the times that the file's tags will then carry."""
    tags, fresh = [], []
    for row in document.rows.decisions:
        index, signed = placed_of(row)
        if signed.annotator == document.annotator:
            signed = replace(signed, annotator=name)
        tags.append((index, signed))
        if last is None or tag_hash(row, document.annotator) not in last.tags:
            fresh.append((index, signed))
    incoming = by_sentence(alignment.carry(tags))
    changed = {(sentence, *slot(signed)) for sentence, signed in alignment.carry(fresh)}

    def is_files(signed: Signed) -> bool:
        return signed.time in last.times if last else signed.annotator == name != project.annotator

    times = set()
    for sentence in entry.sentences:
        held, found = project.file.decisions.of(sentence), incoming.get(sentence, [])
        here, there = {slot(s): s for s in held}, {(s.decision, s.annotator) for s in found}
        gone = [s for s in held if is_files(s) and (s.decision, s.annotator) not in there]
        new = []
        for signed in found:
            old, own = here.get(slot(signed)), signed.annotator == project.annotator
            is_changed = (sentence, *slot(signed)) in changed
            if old is None:  # The user's own tag is missing because they took it back.
                wanted = is_changed or not own
            else:
                wanted = old in gone or (is_changed and not own and old.decision != signed.decision)
            new += [signed] * wanted
        into.add(sentence, held, new, gone)
        times |= {s.time for s in (*new, *(s for s in held if is_files(s) and s not in gone))}
    return frozenset(times)


def _update(
    project: Project, entry: DocumentEntry, document: PreparedDocument, tags: Reconciliation
) -> Iterator[Edit]:
    """The edits besides those to its tags. There are none if the file is as it was."""
    rows, record, imports = document.rows, document.record, project.file.history.imports(entry.id)
    name = document.annotator if document.named or not imports else list(imports)[-1]
    last = imports.pop(name, None)
    if last and replace(last, times=record.times) == record:
        return
    known = last or next(reversed(imports.values()), None)
    before = known.metadata if known else entry.metadata
    changed = {key: value for key, value in record.metadata if (key, value) not in before}
    yield SetMetadata("", {entry.id: laid_over(entry.metadata, changed)})
    alignment = Alignment(project, entry, list(map(sentence_of, rows.sentences)))
    times = _take_tags(project, entry, alignment, document, name, last, tags)
    sentences = {entry.sentences[ours]: rows.sentences[i] for i, ours in alignment.same.items()}
    described = known.described if known else frozenset()
    for index, ours in alignment.same.items():
        row, id_ = rows.sentences[index], entry.sentences[ours]
        # Metadata that is the same in the file stays as the user has edited it.
        if described_hash(index, row) in described if described else row[-1] == "[]":
            sentences[id_] = (*row[:-1], project.file.documents.row(id_)[-1])
    yield SetCorpusFields(entry.id, rows.original, rows.fields, sentences)
    imports[name] = replace(record, times=times)
    yield SetHistory(entry.id, {"import": [(k, to_json(v)) for k, v in imports.items()]})


class ImportOutcome(NamedTuple):
    """The documents that an import added, and all that the user should be told."""

    new: Sequence[DocumentRows]
    notes: Sequence[str]
    ids: tuple[int, ...]
    """Of all the documents that were given, new or not, in their order."""


def import_documents(project: Project, documents: Sequence[PreparedDocument]) -> ImportOutcome:
    """Add those that the project lacks and update the others, as one undo step."""
    return finished(importing(project, documents))


def importing(
    project: Project, documents: Sequence[PreparedDocument]
) -> Generator[None, None, ImportOutcome]:
    """`import_documents` in steps. It starts again if it has to give way to another edit."""
    while True:
        seen = project.last_change()
        edit, twins, new, notes = _planned(project, documents)
        if edit is None or (yield from project.applying(edit, seen)):
            added = iter(project.documents[-len(new) :])
            ids = tuple((twins.get(index) or next(added)).id for index in range(len(documents)))
            return ImportOutcome(new, list(dict.fromkeys(notes)), ids)


def _planned(
    project: Project, documents: Sequence[PreparedDocument]
) -> tuple[Edit | None, dict[int, DocumentEntry], list[DocumentRows], list[str]]:
    """The edit if one is needed, the `_twins`, the documents that are new, and the notes."""
    twins = _twins(project, [document.rows for document in documents])
    held = {(entry.source, entry.name) for entry in project.documents if entry.source}
    new: list[DocumentRows] = []
    notes: list[str] = []
    edits: list[Edit] = []
    tags: dict[str, Reconciliation] = defaultdict(Reconciliation)
    updated = set()
    for index, document in enumerate(documents):
        rows = document.rows
        if index not in twins:
            new.append(rows)
            notes += document.notes
            if (rows.source, rows.name) in held:
                notes.append(f"The text of {rows.name} has changed, so it is a second document.")
        elif found := list(_update(project, twins[index], document, tags[rows.source])):
            senses = [sense for sense in rows.own_senses if sense.key not in project.own_senses]
            edits += [*found, SetOwnSenses("", senses)]
            notes += document.notes
            updated.add(rows.source)
    for source, changes in tags.items():
        note = f"{Path(source).name} is in the project already."
        if source in updated:
            edits += changes.edits
            note += f" Updated from it: tags new or changed {len(changes.new):,}"
            note += f", removed {changes.withdrawn:,}."
        notes.append(note)
    if edits:
        return CompoundEdit("import again", [*edits, AddDocuments(new)]), twins, new, notes
    return AddDocuments(new) if new else None, twins, new, notes
