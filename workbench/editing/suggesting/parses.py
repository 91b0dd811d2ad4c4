"""Parsing outside a project, under decisions that a script or a command line gives."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from workbench.analysis.jobs import Settings, Wants
from workbench.editing.edits import sign
from workbench.editing.suggesting.batch import analyse_documents
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import Decision, LinkDecision, PosDecision, check_fits
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import Document


def link_decision(accepted: bool, one: int, other: int, label: str = "") -> LinkDecision:
    return LinkDecision(min(one, other), max(one, other), label, accepted)


def _as_typed(decision: Decision) -> str:
    match decision:
        case LinkDecision(left, right, label, accepted):
            return f"{'accept' if accepted else 'reject'} {left},{right},{label}".rstrip(",")
        case PosDecision(token, pos, True):
            return f"pos {token}={pos}"
    return decision.subject


def _refuse(decisions: Sequence[Decision], subjects: Iterable[str]) -> None:
    conflicting = [_as_typed(d) for d in decisions if d.subject in set(subjects)]
    if conflicting:
        raise WorkbenchError(f"These decisions conflict: {'; '.join(conflicting)}. Drop one.")


def _check(documents: Sequence[Document], decisions: Sequence[Decision]) -> None:
    sentences = [sentence for document in documents for sentence in document.sentences]
    if len(sentences) != 1:
        raise WorkbenchError(
            f"Decisions name the tokens of one sentence, but there are {len(sentences)}. Give one."
        )
    for decision in decisions:
        check_fits(decision, len(sentences[0].tokens))
    subjects = [decision.subject for decision in decisions]
    _refuse(decisions, [subject for subject in subjects if subjects.count(subject) > 1])


def best_parses(
    documents: Iterable[Document],
    wants: Wants,
    settings: Settings,
    decisions: Sequence[Decision] = (),
    processes: int | None = 1,
    progress: Progress = silent,
) -> Iterator[AnalysedSentence]:
    """Each sentence's best linkages, as an analysis each."""
    decisions = tuple(dict.fromkeys(decisions))
    if decisions:
        documents = list(documents)
        _check(documents, decisions)
    for analysed in analyse_documents(documents, wants, settings, processes, progress, decisions):
        if analysed.analysis.parse and decisions:
            _refuse(decisions, analysed.analysis.parse.conflict)
            analysed = replace(analysed, decisions=tuple(sign(decisions, "")))
        yield analysed
