"""Analysing a stream of documents, a passage at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.taggers.catalogue import choose
from workbench.execution.analysers import analyser_for
from workbench.execution.batch_runner import BatchRunner
from workbench.formats.sense_tags import by_document
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import Decision
from workbench.model.progress import Progress, silent
from workbench.model.text import Document, Fields, Sentence
from workbench.neural.passages import passages

_READ_AHEAD = 200
"""In sentences."""


@dataclass(frozen=True, slots=True)
class DocumentStream:
    """A document whose sentences are found as they are needed, and can be gone through once."""

    name: str
    text: str
    sentences: Iterator[Sentence]
    fields: Fields = ()


def _passages(sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, ...]]:
    """Those of the whole document: a passage depends only on where it starts."""
    sentences = iter(sentences)
    last: tuple[Sentence, ...] = ()
    while more := tuple(islice(sentences, _READ_AHEAD)):
        some = last + more
        *whole, last = (some[p.start : p.stop] for p in passages([len(s.tokens) for s in some]))
        yield from whole
    if last:
        yield last


def revised(
    sentences: Iterable[AnalysedSentence], settings: Settings
) -> Iterator[AnalysedSentence]:
    """With the senses that a tagger settles on once it has seen a whole document, if it does."""
    if not choose(settings.model).revises:
        yield from sentences
        return
    from workbench.analysis.taggers.inputs import tagger_inputs

    for document in map(list, by_document(sentences)):
        lines = tagger_inputs([a.sentence for a in document], [a.analysis for a in document])
        for a, targets in zip(document, analyser_for(settings).tagger.revise(lines), strict=True):
            yield replace(a, analysis=replace(a.analysis, targets=targets)) if targets else a


def analyse_with(
    runner: BatchRunner,
    documents: Iterable[Document | DocumentStream],
    wants: Wants,
    decisions: tuple[Decision, ...] = (),
) -> Iterator[AnalysedSentence]:
    """Every sentence with its suggestions. `decisions` apply to each, so give one sentence."""

    def work() -> Iterator[tuple[tuple[Document | DocumentStream, int, Job], Job]]:
        for document in documents:
            number = 1
            for passage in _passages(document.sentences):
                each = dict.fromkeys(range(len(passage)), decisions)
                job = Job(passage, each, wants, one_attachment=False)
                yield (document, number, job), job
                number += len(passage)

    sentences = (
        AnalysedSentence(
            document.name,
            first + index,
            job.passage[index],
            analysis,
            document_fields=document.fields,
            document_text=document.text,
        )
        for (document, first, job), analyses in runner.run(work())
        for index, by_linkage in enumerate(analyses)
        for analysis in by_linkage
    )
    return revised(sentences, runner.settings) if wants.senses else sentences


def analyse_documents(
    documents: Iterable[Document],
    wants: Wants,
    settings: Settings,
    processes: int | None = None,
    progress: Progress = silent,
) -> Iterator[AnalysedSentence]:
    """On this machine, telling `progress` how far each document has come."""
    for analysed in analyse_with(BatchRunner(settings, processes, progress), documents, wants):
        progress(analysed.document, analysed.sentence.end, len(analysed.document_text))
        yield analysed
