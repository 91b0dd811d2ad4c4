"""Merging a second annotator's copy of a project back into it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.editing.annotators.text_merging import merge_text
from workbench.editing.contents import SAMPLING
from workbench.editing.documents.edits import AddDocuments
from workbench.editing.documents.metadata import merged_metadata
from workbench.editing.documents.reconciling import Alignment, Reconciliation, by_sentence, slot
from workbench.editing.edits import CompoundEdit, Edit, PickledEdit, SetOwnSenses
from workbench.editing.inventories import merged_groups
from workbench.editing.own_senses import redirected, redirects_of, tags_on
from workbench.editing.project import Project
from workbench.editing.snapshot import snapshot
from workbench.model.analysis import OwnSense
from workbench.model.decisions import Signed
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.model.text import DocumentEntry
from workbench.storage.decisions import Placed
from workbench.storage.document_rows import DocumentRows
from workbench.storage.documents import text_digest


def _twins(ours: Project, theirs: Project) -> list[tuple[DocumentEntry, DocumentEntry]]:
    """Pairs of our document and theirs: with the same text, now or as read, else the same name."""
    originals = {p: p.file.documents.originals() for p in (ours, theirs)}
    texts = {p: {d.id: text_digest(p.text(d.id)) for d in p.documents} for p in (ours, theirs)}
    keys: list[Callable[[Project, DocumentEntry], Hashable]] = [
        lambda p, d: (d.name, texts[p][d.id]),
        lambda p, d: (d.name, originals[p][d.id] or texts[p][d.id]),
        lambda p, d: texts[p][d.id],
        lambda p, d: originals[p][d.id] or texts[p][d.id],
        lambda p, d: d.name,
    ]
    twins: dict[int, DocumentEntry] = {}
    free = {document.id: document for document in ours.documents if document.sentences}
    for key in keys:
        alike = defaultdict(list)
        for document in free.values():
            alike[key(ours, document)].append(document.id)
        for document in theirs.documents:
            if document.id not in twins and (found := alike[key(theirs, document)]):
                twins[document.id] = free.pop(found.pop(0))
    if not twins and ours.id != theirs.id:
        raise WorkbenchError(f"{theirs.path.name} has none of these documents. Choose another.")
    return [(twins[d.id], d) for d in theirs.documents if d.id in twins]


def _carried(
    ours: Project, theirs: Project, mine: DocumentEntry, other: DocumentEntry
) -> Iterable[Placed]:
    """Their decisions on a document, on our sentences, whichever of us has corrected its text."""
    found = [(i, s) for i, id_ in enumerate(other.sentences) for s in theirs.file.decisions.of(id_)]
    found = [(index, signed) for index, signed in found if signed.annotator != SAMPLING]
    if not found or mine.digests == other.digests:
        return [(mine.sentences[index], signed) for index, signed in found]
    return Alignment(ours, mine, list(map(theirs.sentence, other.sentences))).carry(found)


def their_decisions(ours: Project, theirs: Project) -> list[Placed]:
    """Another project's decisions placed on our sentences."""
    return [found for pair in _twins(ours, theirs) for found in _carried(ours, theirs, *pair)]


@dataclass(frozen=True, slots=True)
class MergeResult:
    """The result of a three-way merge of another copy: the edit, its counts and its conflicts."""

    edit: CompoundEdit
    annotators: tuple[str, ...]
    decisions: int
    """How many are new to the project."""
    withdrawn: int
    """How many that were merged before have been taken back since."""
    corrections: int
    """How many passages get their wording."""
    conflicts: tuple[str, ...]
    """Where both corrected the text, and differently. Ours stays."""
    added: tuple[str, ...]
    """The documents that only another copy of this very project has. They come in whole."""
    missing: tuple[str, ...]
    """Those that only a handed-out copy or another project has. They are left out."""
    senses: int
    """How many of their own senses are new to the project."""
    grouped: int
    """How many words get their groups."""
    described: int = 0
    """How many documents get metadata that was edited there later than here."""

    @property
    def changes(self) -> bool:
        edited = self.decisions or self.withdrawn or self.corrections or self.described
        return bool(edited or self.added or self.senses or self.grouped)


def _lacking(these: Sequence[Signed], those: Sequence[Signed]) -> list[Signed]:
    """A decision is known by its time, since a merge may have changed the name on it."""
    known = {(signed.decision, signed.time) for signed in those}
    return [signed for signed in these if (signed.decision, signed.time) not in known]


def _merge_decisions(
    ours: Project, theirs: Project, mine: DocumentEntry, other: DocumentEntry, into: Reconciliation
) -> None:
    incoming = by_sentence(
        redirected(ours, _carried(ours, theirs, mine, other), redirects_of(ours))
    )
    made_here = ours.file.history.authored(mine.id)
    made_there = theirs.file.history.authored(other.id)
    # Two people may well log in under one name.
    renamed = {ours.annotator: f"{ours.annotator} ({theirs.path.stem})"}
    for sentence in mine.sentences:
        held, found = ours.file.decisions.of(sentence), incoming.get(sentence, [])
        only_ours, only_theirs = _lacking(held, found), _lacking(found, held)
        # What they made and no longer have, even on other words, they have taken back.
        moved = {signed.time for signed in only_theirs}
        gone = [
            s
            for s in only_ours
            if s.time in made_there and s.time not in moved and s.annotator != ours.annotator
        ]
        times = {slot(signed): signed.time for signed in held if signed not in gone}
        named = (
            replace(signed, annotator=renamed.get(signed.annotator, signed.annotator))
            for signed in only_theirs
            if signed.time not in made_here  # We have taken it back or replaced it.
        )
        into.add(sentence, held, [s for s in named if s.time > times.get(slot(s), "")], gone)


def _new_senses(ours: Project, theirs: Project, added: Sequence[DocumentEntry]) -> list[OwnSense]:
    """One that we have deleted stays out, unless a document that comes in whole needs it."""
    unwanted = set(redirects_of(ours))
    if unwanted and added:
        whole = {sentence for document in added for sentence in document.sentences}
        for key in list(unwanted):
            if any(sentence in whole for sentence, _ in tags_on(theirs, [key])):
                unwanted.remove(key)
    unwanted.update(ours.own_senses)
    return [sense for key, sense in theirs.own_senses.items() if key not in unwanted]


@contextmanager
def _after(project: Project, edits: Sequence[Edit]) -> Iterator[Project]:
    """The project as some edits will leave it, with the ids that its new sentences will get."""
    if not edits:
        yield project
        return
    with TemporaryDirectory() as folder:
        project.file.copy_to(path := Path(folder, project.path.name))
        with Project(path, project.annotator) as draft:
            draft.apply(CompoundEdit("", edits))
            yield draft


def merge(project: Project, path: Path) -> MergeResult:
    """The edit that takes in what a colleague has done to a copy. It overrules nobody else."""
    if path.exists() and path.samefile(project.path):
        raise WorkbenchError("That is the open project. Choose your colleague's copy.")
    decisions = Reconciliation()
    with snapshot(path) as theirs:
        twins = _twins(project, theirs)
        texts = [merge_text(project, theirs, *pair) for pair in twins]
        rewrites = [edit for text in texts for edit in text.edits]
        with _after(project, rewrites) as ours:
            for mine, other in twins:
                _merge_decisions(ours, theirs, ours.document(mine.id), other, decisions)
        described = [edit for pair in twins if (edit := merged_metadata(project, theirs, *pair))]
        groups, grouped = merged_groups(project, theirs, redirects_of(project))
        shared = {other.id for _, other in twins}
        lacking = [d for d in theirs.documents if d.id not in shared and d.sentences]
        wanted, missing = (lacking, []) if theirs.id == project.id else ([], lacking)
        senses = _new_senses(project, theirs, wanted)
        whole = (DocumentRows.read(theirs.file, document.id) for document in wanted)
        added = [replace(rows, id=None, position=None, sentence_ids=None) for rows in whole]
    return MergeResult(
        CompoundEdit(
            "merge",
            [
                *rewrites,
                *described,
                SetOwnSenses("", senses),
                *groups,
                *map(PickledEdit.of, decisions.edits),
                AddDocuments(added),
            ],
        ),
        tuple(sorted({signed.annotator for signed in decisions.new})),
        len(decisions.new),
        decisions.withdrawn,
        sum(text.taken for text in texts),
        tuple(conflict for text in texts for conflict in text.conflicts),
        tuple(document.name for document in wanted),
        tuple(document.name for document in missing),
        len(senses),
        grouped,
        len(described),
    )


def merge_files(ours: Path, annotator: str, path: Path, progress: Progress) -> MergeResult:
    """`merge` as a task. Its edit holds only while the project has no other."""
    with snapshot(ours, annotator) as project:
        return merge(project, path)
