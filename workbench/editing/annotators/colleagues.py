"""Working with a second annotator: handing out a copy, merging it back, and adjudicating."""

import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from workbench.data.files import written_whole
from workbench.editing.documents.carrying import Carrier
from workbench.editing.documents.edits import StoredSentences
from workbench.editing.edits import SetDecisions, SetOwnSenses, Several
from workbench.editing.project import Project, check_name
from workbench.editing.suggesting.memory import HIDDEN
from workbench.formats.writing import check_destination
from workbench.model.decisions import (
    CollocationDecision,
    Decision,
    ParseDecision,
    SenseDecision,
    Signed,
)
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress
from workbench.storage.decisions import Placed
from workbench.storage.documents import DocumentEntry
from workbench.storage.project_file import ProjectFile


def hand_out(project: Project, path: Path, colleague: str, hide_suggestions: bool = False) -> None:
    """Write a copy with the texts and the project's own senses, and with no trace of decisions."""
    check_name(path)
    check_destination(path, project.own_files)
    if not (colleague := colleague.strip()) or colleague == project.annotator:
        raise WorkbenchError("The copy needs your colleague's name, which must differ from yours.")
    with written_whole(path) as draft:
        project.file.copy_to(draft)
        with closing(ProjectFile(draft)) as copy:
            copy.keep_texts_only(
                {"id": uuid.uuid4().hex, "annotator": colleague, HIDDEN: "yes" * hide_suggestions}
            )


def _twins(ours: Project, theirs: Project) -> dict[int, DocumentEntry]:
    """For each of their documents, ours with the same text, else with the same name."""
    twins: dict[int, DocumentEntry] = {}
    free = {document.id: document for document in ours.documents}
    for likeness in (lambda d: (d.name, d.digests), lambda d: d.digests, lambda d: d.name):
        alike = defaultdict(list)
        for document in free.values():
            alike[likeness(document)].append(document.id)
        for document in theirs.documents:
            if document.id not in twins and (found := alike[likeness(document)]):
                twins[document.id] = free.pop(found.pop(0))
    return twins


def _carried(
    ours: Project, theirs: Project, mine: DocumentEntry, other: DocumentEntry
) -> Iterator[Placed]:
    """Their decisions on a document, on our sentences, whichever of us has corrected its text."""
    blocks = SequenceMatcher(None, other.digests, mine.digests, autojunk=False).get_opcodes()
    for kind, a, a_end, b, b_end in blocks:
        if kind == "equal":
            for was, now in zip(other.sentences[a:a_end], mine.sentences[b:b_end], strict=True):
                yield from ((now, signed) for signed in theirs.file.decisions.of(was))
        elif a < a_end:
            ids = mine.sentences[b:b_end] or mine.sentences[max(b - 1, 0) :][:1]
            stored = StoredSentences.read(theirs.file, other.sentences[a:a_end])
            carrier = Carrier(stored.sentences, list(map(ours.sentence, ids)))
            yield from ((ids[index], signed) for index, signed in carrier.carry(stored.decisions))


def their_decisions(ours: Project, theirs: Project) -> tuple[list[Placed], list[str]]:
    """Another project's decisions placed on our sentences, and the documents that we lack."""
    twins = {id_: twin for id_, twin in _twins(ours, theirs).items() if twin.sentences}
    if not twins:
        raise WorkbenchError(f"{theirs.path.name} has none of these documents. Choose another.")
    shared = [document for document in theirs.documents if document.id in twins]
    placed = [found for d in shared for found in _carried(ours, theirs, twins[d.id], d)]
    return placed, [d.name for d in theirs.documents if d.id not in twins and d.sentences]


def clashes(one: Decision, other: Decision) -> bool:
    """Whether two people's decisions on a sentence could contradict each other."""
    readings = SenseDecision | CollocationDecision
    if isinstance(one, readings) and isinstance(other, readings):
        return not set(one.tokens).isdisjoint(other.tokens)
    parses = isinstance(one, ParseDecision) and isinstance(other, ParseDecision)
    return parses or one.subject == other.subject


@dataclass(frozen=True, slots=True)
class Merge:
    edit: Several
    annotators: tuple[str, ...]
    decisions: int
    """How many are new to the project."""
    missing: tuple[str, ...]
    """Their documents that the project lacks, and that are therefore left out."""


def _merged(
    held: Sequence[Signed], incoming: Iterable[Signed], renamed: dict[str, str]
) -> list[Signed]:
    """A sentence's incoming decisions that are new. They come into force where ours are silent."""
    new = []
    for signed in incoming:
        who = renamed.get(signed.annotator, signed.annotator)
        same = (s for s in held if s.decision.subject == signed.decision.subject)
        if not any(
            (s.annotator in (who, signed.annotator) and s.time == signed.time)
            or (s.annotator == who and s.time > signed.time)
            for s in same
        ):
            others = (s.decision for s in held if s.standing and s.annotator != who)
            free = not any(clashes(signed.decision, other) for other in others)
            new.append(replace(signed, annotator=who, standing=signed.standing and free))
    return new


def merge(project: Project, path: Path) -> Merge:
    """The edit that takes in a colleague's copy. It changes no decision of anyone else's."""
    if path.exists() and path.samefile(project.path):
        raise WorkbenchError("That is the open project. Choose your colleague's copy.")
    with Project(path) as theirs:
        placed, missing = their_decisions(project, theirs)
        senses = [s for key, s in theirs.own_senses.items() if key not in project.own_senses]
    # Two people may well log in under one name.
    renamed = {project.annotator: f"{project.annotator} ({path.stem})"}
    incoming: dict[int, list[Signed]] = defaultdict(list)
    for sentence, signed in placed:
        incoming[sentence].append(signed)
    new: list[Placed] = []
    kept: list[Placed] = []
    for sentence, decisions in incoming.items():
        held = project.file.decisions.of(sentence)
        found = _merged(held, decisions, renamed)
        touched = {signed.decision.subject for signed in found}
        new += [(sentence, signed) for signed in found]
        kept += [(sentence, signed) for signed in held if signed.decision.subject in touched]
    subjects = list(dict.fromkeys((sentence, signed.decision.subject) for sentence, signed in new))
    edit = Several("merge", [SetOwnSenses("", senses), SetDecisions("", subjects, kept + new)])
    names = tuple(sorted({signed.annotator for _, signed in new}))
    return Merge(edit, names, len(new), tuple(missing))


def hand_out_file(
    ours: Path, annotator: str, path: Path, colleague: str, hide: bool, progress: Progress
) -> None:
    """`hand_out` as an errand."""
    with Project(ours, annotator) as project:
        hand_out(project, path, colleague, hide)


def merge_files(ours: Path, annotator: str, path: Path, progress: Progress) -> Merge:
    """`merge` as an errand. Its edit holds only while the project has no other."""
    with Project(ours, annotator) as project:
        return merge(project, path)
