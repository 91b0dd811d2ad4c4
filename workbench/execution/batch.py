"""Analysing a stream of documents, a passage at a time."""

from collections.abc import Container, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from typing import NamedTuple

from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.taggers.catalogue import choose
from workbench.execution.analysers import analyser_for
from workbench.execution.batch_runner import BatchRunner
from workbench.execution.encoding import Analyses
from workbench.model.analysis import Analysis
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.decisions import Decision
from workbench.model.progress import Progress, silent
from workbench.model.text import Document, Fields, Metadata, Sentence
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
    metadata: Metadata = ()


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


def revised(document: AnalysedDocument, settings: Settings) -> AnalysedDocument:
    """With the senses that a tagger settles on once it has seen a whole document, if it does."""
    if not choose(settings.model).revises:
        yield from document
        return
    from workbench.analysis.taggers.inputs import tagger_inputs

    whole = list(document)
    lines = tagger_inputs([a.sentence for a in whole], [a.analysis for a in whole])
    for a, targets in zip(whole, analyser_for(settings).tagger.revise(lines), strict=True):
        a = replace(a, analysis=replace(a.analysis, targets=targets)) if targets else a
        yield at_grain(a) if a.in_project else a


def at_grain(analysed: AnalysedSentence) -> AnalysedSentence:
    """With its senses in the groups of its grain."""
    if not (analysed.grain and (targets := analysed.analysis.targets)):
        return analysed
    from workbench.lexicon.grouping import load_grouping

    grouped = tuple(map(load_grouping(analysed.inventory, analysed.grain).coarsened, targets))
    return replace(analysed, analysis=replace(analysed.analysis, targets=grouped))


class _Passage(NamedTuple):
    """A job's label: its sentences and where they stand."""

    document_index: int
    document: Document | DocumentStream
    first_number: int
    sentences: tuple[Sentence, ...]


def _placed(
    document: Document | DocumentStream,
    number: int,
    sentence: Sentence,
    analysis: Analysis,
    settings: Settings,
) -> AnalysedSentence:
    return AnalysedSentence(
        document.name,
        number,
        sentence,
        analysis,
        document_fields=document.fields,
        document_metadata=document.metadata,
        document_text=document.text,
        inventory=settings.inventory,
        grain=settings.grain,
    )


def _sentences(
    results: Iterable[tuple[_Passage, Analyses]], settings: Settings
) -> AnalysedDocument:
    for (_, document, first, sentences), analyses in results:
        for number, (sentence, by_linkage) in enumerate(
            zip(sentences, analyses, strict=True), first
        ):
            for analysis in by_linkage:
                yield _placed(document, number, sentence, analysis, settings)


def analyse_documents(
    runner: BatchRunner,
    documents: Iterable[Document | DocumentStream],
    wants: Wants,
    decisions: tuple[Decision, ...] = (),
) -> Generator[AnalysedDocument, None, None]:
    """Each document that has sentences. `decisions` apply to each sentence, so give only one.

    The runner works ahead across documents, so short ones keep every process busy too.
    """

    def jobs() -> Iterator[tuple[_Passage, Job]]:
        for index, document in enumerate(documents):
            number = 1
            for passage in _passages(document.sentences):
                each = dict.fromkeys(range(len(passage)), decisions)
                job = Job(passage, each, wants, one_attachment=False)
                yield _Passage(index, document, number, passage), job
                number += len(passage)

    with closing(runner.run(jobs())) as results:
        for _, its in groupby(results, lambda result: result[0].document_index):
            document = _sentences(its, runner.settings)
            yield revised(document, runner.settings) if wants.senses else document


def analyse_locally(
    documents: Iterable[Document],
    wants: Wants,
    settings: Settings,
    processes: int | None = None,
    progress: Progress = silent,
) -> Iterator[AnalysedSentence]:
    """Every sentence, on this machine, telling `progress` how far each document has come."""
    runner = BatchRunner(settings, processes, progress)
    for analysed in chain.from_iterable(analyse_documents(runner, documents, wants)):
        progress(analysed.document, analysed.sentence.end, len(analysed.document_text))
        yield analysed


def analyse_selected(
    documents: Sequence[Document],
    selected: Sequence[Container[int]],
    wants: Wants,
    settings: Settings,
    processes: int | None = None,
    progress: Progress = silent,
) -> Iterator[AnalysedSentence]:
    """`analyse_locally`, with an empty analysis where a passage has no `selected` sentence.

    Those are given by their indexes in each document.
    """
    if wants.senses and choose(settings.model).revises:  # It needs whole documents.
        yield from analyse_locally(documents, wants, settings, processes, progress)
        return
    cut = [
        (document, passage, any(at in chosen for at in passage))
        for document, chosen in zip(documents, selected, strict=True)
        for passage in passages([len(sentence.tokens) for sentence in document.sentences])
    ]
    pieces = (replace(d, sentences=d.sentences[p.start : p.stop]) for d, p, used in cut if used)
    found = analyse_locally(pieces, wants, settings, processes, progress)
    for document, passage, used in cut:
        for at in passage:
            analysis = next(found).analysis if used else Analysis((), ())
            yield _placed(document, at + 1, document.sentences[at], analysis, settings)
