"""Parsing outside a project, under decisions that a script or a command line gives."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from workbench.analysis.dependencies import relation_names
from workbench.analysis.dependencies.constraints import tree_conflict
from workbench.analysis.jobs import Wants
from workbench.execution.batch import DocumentStream, analyse_documents
from workbench.execution.batch_runner import BatchRunner
from workbench.model.corpus import AnalysedDocument
from workbench.model.decisions import (
    Decision,
    HeadDecision,
    LinkDecision,
    PosDecision,
    RejectedHeadDecision,
    check_fits,
)
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, Sentence

LinkEnds = tuple[int, int] | tuple[int, int, str]
"""Two token numbers, and perhaps a label."""
ArcEnds = tuple[int, int] | tuple[int, int, str]
"""A token and its head, and perhaps a relation."""


def _arc(arc: ArcEnds) -> tuple[int, int, str]:
    relation = "".join(arc[2:]).lower()
    if relation and relation not in (names := relation_names()):
        raise WorkbenchError(f"There is no relation {relation}. Choose from {', '.join(names)}.")
    if not arc[1] and relation not in ("", "root"):
        raise WorkbenchError(f"The head 0 makes a word the root, and not {relation}. Drop one.")
    return arc[0], arc[1], relation if arc[1] else "root"


def parse_decisions(
    accept: Iterable[LinkEnds],
    reject: Iterable[LinkEnds],
    pos: Iterable[tuple[int, str]],
    heads: Iterable[ArcEnds] = (),
    reject_heads: Iterable[ArcEnds] = (),
) -> list[Decision]:
    made: list[Decision] = [PosDecision(token, tag) for token, tag in pos]
    for links, accepted in ((accept, True), (reject, False)):
        made += [LinkDecision(min(k[:2]), max(k[:2]), "".join(k[2:]), accepted) for k in links]
    made += [HeadDecision(*_arc(arc)) for arc in heads]
    made += [RejectedHeadDecision(*_arc(arc)) for arc in reject_heads]
    return list(dict.fromkeys(made))


def _as_typed(decision: Decision) -> str:
    match decision:
        case LinkDecision(left, right, label, accepted):
            return f"{'accept' if accepted else 'reject'} {left},{right},{label}".rstrip(",")
        case PosDecision(token, pos, True):
            return f"pos {token}={pos}"
        case HeadDecision(token, head, relation):
            return f"head {token}={head}:{relation}".rstrip(":")
        case RejectedHeadDecision(token, head, relation):
            return f"reject-head {token}={head}:{relation}".rstrip(":")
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
    refuse_conflict(decisions, tree_conflict(decisions, len(sentence.tokens)))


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
    only = Document(document.name, document.text, (sentence,), document.fields, document.metadata)
    for analysed in chain.from_iterable(analyse_documents(runner, [only], wants, tuple(decisions))):
        if analysed.analysis.parse:
            refuse_conflict(decisions, analysed.analysis.parse.conflict)
        yield replace(analysed, decisions=tuple(sign(decisions, "")))
