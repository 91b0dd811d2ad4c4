"""Parsing outside a project, under decisions that a script or a command line gives."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from workbench.analysis.jobs import Wants
from workbench.execution.batch import DocumentStream, analyse_documents
from workbench.execution.batch_runner import BatchRunner
from workbench.model.corpus import AnalysedDocument
from workbench.model.decisions import Decision, LinkDecision, PosDecision, check_fits
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, Sentence

LinkEnds = tuple[int, int] | tuple[int, int, str]
"""Two token numbers, and perhaps a label."""


def parse_decisions(
    accept: Iterable[LinkEnds], reject: Iterable[LinkEnds], pos: Iterable[tuple[int, str]]
) -> list[Decision]:
    made: list[Decision] = [PosDecision(token, tag) for token, tag in pos]
    for links, accepted in ((accept, True), (reject, False)):
        made += [LinkDecision(min(k[:2]), max(k[:2]), "".join(k[2:]), accepted) for k in links]
    return list(dict.fromkeys(made))


def _as_typed(decision: Decision) -> str:
    match decision:
        case LinkDecision(left, right, label, accepted):
            return f"{'accept' if accepted else 'reject'} {left},{right},{label}".rstrip(",")
        case PosDecision(token, pos, True):
            return f"pos {token}={pos}"
    return decision.subject


def refuse_conflict(decisions: Sequence[Decision], subjects: Iterable[str]) -> None:
    conflicting = [_as_typed(d) for d in decisions if d.subject in set(subjects)]
    if conflicting:
        raise WorkbenchError(f"These decisions conflict: {'; '.join(conflicting)}. Drop one.")


def check_decisions(decisions: Sequence[Decision], sentence: Sentence) -> None:
    for decision in decisions:
        check_fits(decision, len(sentence.tokens))
    subjects = [decision.subject for decision in decisions]
    refuse_conflict(decisions, [subject for subject in subjects if subjects.count(subject) > 1])


def decided_parses(
    runner: BatchRunner,
    documents: Iterable[Document | DocumentStream],
    wants: Wants,
    decisions: Sequence[Decision],
) -> AnalysedDocument:
    """The best linkages that the decisions leave of the one sentence, as an analysis each."""
    from workbench.editing.edits import sign

    found = ((document, sentence) for document in documents for sentence in document.sentences)
    first = next(found, None)
    if (count := bool(first) + sum(1 for _ in found)) != 1 or first is None:
        raise WorkbenchError(
            f"Decisions name the tokens of one sentence, but there are {count}. Give one."
        )
    document, sentence = first
    check_decisions(decisions, sentence)
    only = Document(document.name, document.text, (sentence,), document.fields)
    for analysed in chain.from_iterable(analyse_documents(runner, [only], wants, tuple(decisions))):
        if analysed.analysis.parse:
            refuse_conflict(decisions, analysed.analysis.parse.conflict)
        yield replace(analysed, decisions=tuple(sign(decisions, "")))
