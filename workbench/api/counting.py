"""Counting a query's matches, comparing subcorpora, and drawing samples to check."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from workbench.analysis.jobs import Settings
from workbench.api.data_frames import RecordTable
from workbench.api.finding import Found, Inputs, opened
from workbench.data.paths import PathName
from workbench.editing.project import Project, check_name
from workbench.formats.charts.chart import PICTURE_FORMATS
from workbench.formats.charts.writing import count_format, write_count
from workbench.formats.writing import check_destination
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode
from workbench.search.counting.counts import Count, needs_tags
from workbench.search.counting.exporting import grid_of, subject_for
from workbench.search.counting.frequencies import COUNTABLE, metadata_factor
from workbench.search.counting.keyness import Keyness, check_attribute
from workbench.search.counting.parts import part_named
from workbench.search.counting.samples import Draw, Sample, save_sample
from workbench.search.engine import search
from workbench.search.index.tables import Mask
from workbench.search.matches import Matches
from workbench.search.plain import Query
from workbench.search.searcher import Searcher


class Counted(RecordTable):
    """A count or a keyness list. Each row is a dictionary, as `--to jsonl` writes it."""

    def __init__(self, result: Count | Keyness, inputs: Sequence[Path] = ()) -> None:
        self.result, self._inputs = result, inputs

    def _read_columns(self) -> dict[str, list[Any]]:
        return self.result.columns()

    def __repr__(self) -> str:
        return f"<Counted: {len(self):,} rows, resting on {self.result.basis}>"

    def __str__(self) -> str:
        return str(grid_of(self.result, crossed=False).printed())

    @property
    def notes(self) -> list[str]:
        """The query, the corpus, the sample and what the figures rest on."""
        return self.result.notes

    @property
    def accuracy(self) -> tuple[float, float, float] | None:
        """The tagger's on the checked sample, and the ends of its 95% interval."""
        estimates = self.result.estimates if isinstance(self.result, Count) else None
        return estimates.accuracy if estimates else None

    def lines_needed(self, width: float) -> int:
        """About how many more lines to check, for no interval to be wider than `width`."""
        if not (isinstance(self.result, Count) and self.result.estimates):
            raise WorkbenchError("There are no intervals yet. Check a sample, and count by sense.")
        if not 0 < width <= 1:
            raise WorkbenchError("Give the width as a share, such as 0.1 for ten points.")
        return self.result.estimates.size_for(width)[1]

    def _write(
        self, path: PathName | None, to: str | None, table: bool, measure: str | None
    ) -> None:
        file = None if path is None else Path(path)
        to = count_format(to, file)
        check_destination(file, self._inputs)
        if isinstance(self.result, Count):
            self.result.choose_measure(measure)
        crossed = to in PICTURE_FORMATS or measure is not None
        write_count(subject_for(self.result, to, table, crossed), to, file)

    def write(
        self, path: PathName | None, to: str | None = None, *, measure: str | None = None
    ) -> None:
        """The table: as csv, tsv, xlsx, jsonl or text, or typeset as svg, pdf or png."""
        self._write(path, to, True, measure)

    def plot(self, path: PathName, to: str | None = None, *, measure: str | None = None) -> None:
        """As svg, pdf or png. `measure` is count, per-million, share or estimate."""
        if count_format(to, Path(path)) not in PICTURE_FORMATS:
            raise WorkbenchError("A plot is svg, pdf or png. Name a file that ends so.")
        self._write(path, to, False, measure)


def _matches(
    searcher: Searcher, query: Query, within: Mask | None, attributes: Sequence[str]
) -> Matches:
    """With their sentences analysed, even if the query reads only the text."""
    parsed = query.parsed()
    matches = searcher.matches(parsed, within)
    if not needs_tags(attributes):
        return matches
    wanted = matches.corpus.sentences_with(matches.targets)
    corpus = searcher.analysed(wanted, links="link" in attributes)
    return matches if corpus is matches.corpus else search(corpus, parsed, wanted)


def count_in(
    searcher: Searcher, text: str, by: Sequence[str], subcorpus: str | None, zeros: bool = False
) -> Count:
    corpus, query = searcher.index.current(), Query("query", text)
    for name in by:  # A mistake is told before anything is analysed.
        if name not in COUNTABLE:
            metadata_factor(corpus, name)
    part = part_named(searcher.project, corpus, subcorpus) if subcorpus else None
    attributes = [name for name in by if name in COUNTABLE]
    matches = _matches(searcher, query, part.sentences if part else None, attributes)
    counted = Count(searcher.states, query, matches, by, part)
    counted.zeros = zeros
    return counted


def keyness_in(searcher: Searcher, focus: str, reference: str | None, by: str) -> Keyness:
    check_attribute(by)
    corpus, project = searcher.index.current(), searcher.project
    one = part_named(project, corpus, focus)
    other = part_named(project, corpus, reference) if reference else None
    if needs_tags([by]):
        wanted = one.sentences | other.sentences if other else None
        corpus = searcher.analysed(wanted, links=by == "link")
    return Keyness(searcher.states, corpus, by, one, other)


def count(
    inputs: Inputs,
    query: str,
    by: str | Sequence[str] = (),
    *,
    subcorpus: str | None = None,
    zeros: bool = False,
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    jobs: int | None = None,
) -> Counted:
    """How often a query matches, by attributes of the matched word and by metadata fields.

    By `sense`, it has estimates with intervals if the project has a checked sample of the query.
    """
    Query("query", query).parsed()
    with opened(inputs, Settings(os.fspath(model)), sentences, jobs) as searcher:
        result = count_in(searcher, query, [by] if isinstance(by, str) else by, subcorpus, zeros)
        return Counted(result, searcher.project.own_files)


def keyness(
    inputs: Inputs,
    focus: str,
    reference: str | None = None,
    *,
    by: str = "lemma",
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    jobs: int | None = None,
) -> Counted:
    """What is commoner in one subcorpus than in another, or by default than in the rest."""
    with opened(inputs, Settings(os.fspath(model)), sentences, jobs) as searcher:
        return Counted(keyness_in(searcher, focus, reference, by), searcher.project.own_files)


def draw_in(searcher: Searcher, project: Project, sample: Sample) -> Matches:
    """Save it in the project that the searcher reads, and give its lines in their order."""
    sample.check()
    if sample.by:
        metadata_factor(searcher.index.current(), sample.by)
    matches = _matches(searcher, sample.query, None, ["sense"])
    if not len(matches):
        raise WorkbenchError("Nothing matches, so there is nothing to sample.")
    save_sample(project, sample)
    return Draw(sample, matches).lines


def draw_sample(
    project: Project | PathName,
    query: str,
    size: int,
    *,
    seed: int = 0,
    by: str = "",
    model: PathName = "fast",
    jobs: int | None = None,
) -> Found:
    """Save a random sample of a query's lines, or of so many for each value of the field `by`.

    Check the lines in the order given. A larger `size` with the same seed keeps them all.
    """
    if not isinstance(project, Project):
        check_name(Path(project))
    with (
        nullcontext(project) if isinstance(project, Project) else Project(project) as held,
        opened(held, Settings(os.fspath(model)), jobs=jobs) as searcher,
    ):
        lines = draw_in(searcher, held, Sample(Query("query", query), size, seed, by))
        return Found(lines, held.own_files)
