"""Analysing a stream of documents in order, here or in other processes."""

import multiprocessing
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

import msgspec

from workbench.analysis.jobs import Job, Settings, Wants
from workbench.analysis.taggers.catalogue import choose
from workbench.editing.suggesting.worker import die_with_parent
from workbench.formats.sense_tags import by_document
from workbench.model.analysis import Analysis
from workbench.model.corpus import AnalysedSentence
from workbench.model.decisions import Decision
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import Document
from workbench.neural.passages import passages

if TYPE_CHECKING:
    from workbench.analysis.analyser import Analyser

_Label = TypeVar("_Label")

_JOBS_PER_TASK = 8
_JOBS_WORTH_PROCESSES = 80
"""Below this many passages, starting processes takes longer than it saves."""


@lru_cache(maxsize=2)
def analyser_for(settings: Settings) -> "Analyser":
    """This process's analyser. It loads each part when first needed, and keeps it."""
    from workbench.analysis.analyser import Analyser

    return Analyser(settings)


def _analyse_task(settings: Settings, jobs: Sequence[Job]) -> bytes:
    # As JSON, which is several times quicker than pickling frozen dataclasses.
    return msgspec.json.encode([analyser_for(settings).analyse(job) for job in jobs])


def run_jobs(
    work: Iterable[tuple[_Label, Job]],
    settings: Settings,
    processes: int | None = None,
    progress: Progress = silent,
) -> Iterator[tuple[_Label, list[list[Analysis]]]]:
    """Each job's analyses beside its label, in order. By default a long stream gets every core."""
    work = iter(work)
    head = list(islice(work, _JOBS_WORTH_PROCESSES))
    work = chain(head, work)
    if processes is None:
        processes = min(os.cpu_count() or 1, 8) if len(head) == _JOBS_WORTH_PROCESSES else 1
    if not head:
        return
    analyser = analyser_for(settings)
    analyser.prepare(head[0][1].wants, progress, head[0][1].passage)
    if processes == 1:
        yield from ((label, analyser.analyse(job)) for label, job in work)
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), die_with_parent)
    running: deque[tuple[Sequence[_Label], Future[bytes]]] = deque()
    try:
        while True:
            while len(running) < 4 * processes and (task := list(islice(work, _JOBS_PER_TASK))):
                labels, jobs = zip(*task, strict=True)
                running.append((labels, pool.submit(_analyse_task, settings, jobs)))
            if not running:
                return
            done, future = running.popleft()
            results = msgspec.json.decode(future.result(), type=list[list[list[Analysis]]])
            yield from zip(done, results, strict=True)
    except BrokenExecutor:
        raise WorkbenchError("An analysis process was stopped. Try fewer --jobs.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def revised(
    sentences: Iterable[AnalysedSentence], settings: Settings
) -> Iterator[AnalysedSentence]:
    """With the senses that a tagger settles on once it has seen a whole document, if it does."""
    if not choose(settings.model).revises:
        yield from sentences
        return
    from workbench.analysis.taggers.lines import lines_of

    for document in map(list, by_document(sentences)):
        lines = lines_of([a.sentence for a in document], [a.analysis for a in document])
        for a, targets in zip(document, analyser_for(settings).tagger.revise(lines), strict=True):
            yield replace(a, analysis=replace(a.analysis, targets=targets)) if targets else a


def analyse_documents(
    documents: Iterable[Document],
    wants: Wants,
    settings: Settings,
    processes: int | None = None,
    progress: Progress = silent,
    decisions: tuple[Decision, ...] = (),
) -> Iterator[AnalysedSentence]:
    """Every sentence with its suggestions. `decisions` apply to each, so give one sentence."""

    def work() -> Iterator[tuple[tuple[Document, range], Job]]:
        for document in documents:
            for passage in passages([len(sentence.tokens) for sentence in document.sentences]):
                sentences = document.sentences[passage.start : passage.stop]
                each = dict.fromkeys(range(len(sentences)), decisions)
                yield (document, passage), Job(sentences, each, wants)

    def sentences() -> Iterator[AnalysedSentence]:
        for (document, passage), analyses in run_jobs(work(), settings, processes, progress):
            for index, by_linkage in zip(passage, analyses, strict=True):
                for analysis in by_linkage:
                    yield AnalysedSentence(
                        document.name,
                        index + 1,
                        document.sentences[index],
                        analysis,
                        document_fields=document.fields,
                        document_text=document.text,
                    )
            progress(document.name, passage.stop, len(document.sentences))

    return revised(sentences(), settings) if wants.senses else sentences()
