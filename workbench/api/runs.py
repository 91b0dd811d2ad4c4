"""Tagging or parsing outside a project: files in, files out, and resuming if interrupted."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.analysis.jobs import Settings, Wants
from workbench.analysis.taggers.catalogue import choose
from workbench.api.inputs import InputFile, InputReader, RunCallbacks, sources_in
from workbench.data.digests import digest, file_digest
from workbench.data.files import draft_of
from workbench.data.paths import PathName
from workbench.execution.batch import DocumentStream, analyse_documents, at_grain
from workbench.execution.batch_runner import BatchRunner
from workbench.execution.fingerprint import fingerprint
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.prose.plain_text import from_text
from workbench.formats.writing import (
    Format,
    check_destination,
    check_without_links,
    files_written,
    format_for,
    with_picture,
    write_documents,
)
from workbench.model.corpus import AnalysedDocument, AnalysedSentence
from workbench.model.decisions import Decision
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, SentenceMode

if TYPE_CHECKING:
    from workbench.execution.journal import Journal

_WORTH_A_JOURNAL = 10_000
"""In bytes of input. Less is over in about a second."""


@dataclass(frozen=True, slots=True)
class Run:
    """What a batch run is to analyse, with which model, and where."""

    inputs: Sequence[Path] | str
    """Files, folders and projects, or else the text itself."""
    wants: Wants
    settings: Settings
    sentences: SentenceMode = "auto"
    processes: int | None = 1
    scheduler: str | None = None
    """The address of a Dask cluster. Only with one does a text leave the machine."""
    learn_from: PathName | None = None
    """A project."""
    decisions: Sequence[Decision] = ()
    undecided_too: bool = False
    """Whether the best parse without the `decisions` comes before those with them."""

    def __post_init__(self) -> None:
        if self.processes is not None and self.processes < 1:
            raise WorkbenchError(
                f"There cannot be {self.processes} jobs. Give 1 or more, or None for all cores."
            )


@dataclass(frozen=True, slots=True)
class Destination:
    """Where a batch run writes, and in which format."""

    format: Format
    path: Path | None
    """None for standard output."""
    is_folder: bool = False
    """Whether it takes a file for each input."""

    def path_for(self, source: InputFile) -> Path:
        assert self.path
        return self.path / f"{source.name}{self.format.suffix}"


def destination_for(
    to: str | None, output: PathName | None, picture: PictureOptions = DEFAULT
) -> Destination:
    """A folder is one that exists, or whose name ends in a slash."""
    path = None if output is None else Path(output)
    if path and output and (path.is_dir() or os.fspath(output).endswith(("/", os.sep))):
        if to is None:
            raise WorkbenchError(f"{path} is a folder. Give --to FORMAT as well, or name a file.")
        return Destination(with_picture(format_for(to, None), picture), path, is_folder=True)
    return Destination(with_picture(format_for(to, path), picture), path)


def _checked_outputs(run: Run, sources: Sequence[InputFile], to: Destination) -> list[Path]:
    """The files that the run may write."""
    if not run.settings.links:
        check_without_links(to.format)
    if not (to.path and to.is_folder):
        check_destination(to.path, [source.path for source in sources], to.format)
        return files_written(to.path, to.format)
    if isinstance(run.inputs, str):
        raise WorkbenchError(f"{to.path} is a folder, and a text gives one file. Name the file.")
    for given in run.inputs:
        if to.path.resolve().is_relative_to(given.resolve()):
            raise WorkbenchError(
                f"{to.path} lies in the input {given}, and would be read next time. "
                "Name a folder outside it."
            )
    # Folded, as most disks of Windows and macOS take `A` for `a`.
    taken = {str(source.path.resolve()).casefold() for source in sources}
    outputs = [path for source in sources for path in files_written(to.path_for(source), to.format)]
    for path in outputs:
        if (name := str(path.resolve()).casefold()) in taken:
            raise WorkbenchError(
                f"{path} is an input, or the output of two. Rename one, or write to one file."
            )
        taken.add(name)
    return outputs


@contextmanager
def _journal(
    run: Run, outputs: Sequence[Path], to: Destination, callbacks: RunCallbacks
) -> Iterator["Journal"]:
    """It is kept only if the run ends early, with work done."""
    from workbench.execution.journal import Journal

    name = [to.path] if to.path else run.inputs
    journal = Journal(
        digest([Path(path).resolve() for path in name]),
        fingerprint(run.settings),
        callbacks.tell,
    )
    for path in outputs if journal.earlier_process else ():
        draft_of(path, journal.earlier_process).unlink(missing_ok=True)
    over = False
    try:
        yield journal
        over = True
    except BrokenPipeError:  # The reader has had enough, as `head` does.
        over = True
        raise
    except KeyboardInterrupt:
        if journal.holds_work:
            callbacks.tell("To go on from here, run the same again.")
        raise
    finally:
        journal.close(delete=over or not journal.holds_work)


def _analysed(
    run: Run,
    documents: Iterable[Document | DocumentStream],
    callbacks: RunCallbacks,
    journal: "Journal | None" = None,
) -> Generator[AnalysedDocument, None, None]:
    choose(run.settings.model)  # Refuses an unknown one before any waiting.
    with ExitStack() as stack:
        cluster = None
        if run.scheduler is not None:
            from workbench.execution.parallel.cluster import DaskCluster

            cluster = DaskCluster(run.settings, run.scheduler, callbacks.tell, callbacks.preparing)
            stack.callback(cluster.close)
        runner = BatchRunner(run.settings, run.processes, callbacks.preparing, cluster, journal)
        wants = replace(run.wants, vectors=True) if run.learn_from else run.wants
        analysed: Iterable[AnalysedDocument]
        if run.decisions:
            from workbench.api.parses import decided_parses

            # At once, as it reads the input, whose documents are expected to precede their results.
            given, best = list(documents), replace(wants, linkages=range(1))
            parses = list(decided_parses(runner, given, best, ())) if run.undecided_too else []
            analysed = [iter([*parses, *decided_parses(runner, given, wants, run.decisions)])]
        else:
            analysed = stack.enter_context(closing(analyse_documents(runner, documents, wants)))
        if run.learn_from:
            from workbench.editing.suggestions.sentences import learning_from

            analysed = learning_from(Path(run.learn_from), analysed, runner)
        if run.settings.grain:
            analysed = (map(at_grain, document) for document in analysed)
        yield from analysed


def _of_text(
    run: Run, text: str, callbacks: RunCallbacks
) -> Generator[AnalysedDocument, None, None]:
    imported = from_text("text", text, run.sentences)
    for note in imported.notes:
        callbacks.tell(note)

    def reported(document: AnalysedDocument) -> AnalysedDocument:
        for analysed in document:
            callbacks.progress(analysed.document, analysed.sentence.end, len(text))
            yield analysed

    with closing(_analysed(run, [imported.document], callbacks)) as documents:
        yield from map(reported, documents)


def sentences_of(run: Run, callbacks: RunCallbacks) -> Iterator[AnalysedSentence]:
    """In the order of the inputs, each as soon as it is ready."""
    if isinstance(run.inputs, str):
        return chain.from_iterable(_of_text(run, run.inputs, callbacks))
    reader = InputReader(sources_in(run.inputs, callbacks.tell), run.sentences, callbacks)
    found = reader.with_sources(_analysed(run, reader.documents(), callbacks))
    return (analysed for _, document in found for analysed in document)


def _write_each(
    run: Run, reader: InputReader, to: Destination, callbacks: RunCallbacks, journal: "Journal"
) -> None:
    """A file that an earlier run wrote stays, if neither it nor what it came from has changed."""
    project = Path(run.learn_from) if run.learn_from else None
    learnt = project and project.is_file() and file_digest(project)
    options = (
        to.format.name,
        to.format.picture,
        run.wants,
        run.sentences,
        run.decisions,
        learnt,
        run.settings.grain,
    )
    contents: dict[InputFile, bytes] = {}

    def key(source: InputFile, content: bytes) -> bytes:
        files = files_written(to.path_for(source).resolve(), to.format)
        written = [(file, file_digest(file)) for file in files if file.is_file()]
        return digest(options, source.name, content, written)

    def wanted(source: InputFile) -> bool:
        if source.size and os.access(source.path, os.R_OK):
            content = file_digest(source.path)
            if journal.has_output(key(source, content)):
                return False
            contents[source] = content
        return True

    with closing(_analysed(run, reader.documents(wanted), callbacks, journal)) as documents:
        for source, found in groupby(reader.with_sources(documents), itemgetter(0)):
            to.path_for(source).parent.mkdir(parents=True, exist_ok=True)
            write_documents(to.format, map(itemgetter(1), found), to.path_for(source))
            if source in contents:
                journal.keep_output(key(source, contents.pop(source)))


def write_run(run: Run, to: Destination, callbacks: RunCallbacks) -> None:
    """No file takes its place until it is whole."""
    sources = [] if isinstance(run.inputs, str) else sources_in(run.inputs, callbacks.tell)
    outputs = _checked_outputs(run, sources, to)
    if isinstance(run.inputs, str):
        with closing(_of_text(run, run.inputs, callbacks)) as documents:
            return write_documents(to.format, documents, to.path)
    reader = InputReader(sources, run.sentences, callbacks)
    with ExitStack() as stack:
        journal = None
        if to.is_folder or sum(source.size for source in sources) >= _WORTH_A_JOURNAL:
            journal = stack.enter_context(_journal(run, outputs, to, callbacks))
        if to.is_folder and journal:
            return _write_each(run, reader, to, callbacks, journal)
        with closing(_analysed(run, reader.documents(), callbacks, journal)) as documents:
            write_documents(to.format, map(itemgetter(1), reader.with_sources(documents)), to.path)
