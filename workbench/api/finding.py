"""Finding a query's matches in a project, or in files and folders."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, overload

from workbench.analysis.jobs import Settings
from workbench.api.data_frames import data_frame
from workbench.api.file_projects import project_of_files
from workbench.api.inputs import RunCallbacks, warning_callbacks
from workbench.data.paths import PathName, PathNames, paths_of
from workbench.editing.project import Project
from workbench.editing.project_suffix import is_project
from workbench.editing.snapshot import snapshot
from workbench.formats.tables.results import result_format, write_results
from workbench.formats.tables.rows import Row
from workbench.formats.writing import check_destination
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode
from workbench.search.engine import parse_query
from workbench.search.index.tables import Mask
from workbench.search.matches import Matches
from workbench.search.records import Record, column_names, records
from workbench.search.searcher import Searcher
from workbench.search.subcorpora import subcorpus_named

if TYPE_CHECKING:
    import pandas

Inputs = Project | PathNames

_SIDE = 40
"""Characters on either side of a match, in a line of text."""


def _project_of(
    inputs: Inputs, sentences: SentenceMode, jobs: int | None, callbacks: RunCallbacks
) -> AbstractContextManager[Project]:
    if isinstance(inputs, Project):
        return snapshot(inputs)
    paths = paths_of(inputs)
    if not any(map(is_project, paths)):
        return project_of_files(paths, sentences, jobs, callbacks)
    if len(paths) > 1:
        raise WorkbenchError("A project is searched by itself. Import the rest into it.")
    return snapshot(paths[0])


@contextmanager
def opened(
    inputs: Inputs,
    settings: Settings | None = None,
    sentences: SentenceMode = "auto",
    jobs: int | None = None,
    callbacks: RunCallbacks | None = None,
) -> Iterator[Searcher]:
    """A searcher of one state of a project, or of files and folders. Its matches outlive it."""
    callbacks = callbacks or warning_callbacks()
    with (
        _project_of(inputs, sentences, jobs, callbacks) as project,
        closing(Searcher(project, settings or Settings(), jobs, callbacks.progress)) as searcher,
    ):
        yield searcher


def _write_lines(header: Sequence[str], rows: Iterable[Row], out: TextIO) -> None:
    """Keyword in context, with the word's sense and the line's place."""
    for row in rows:
        line = {name: str(cell or "") for name, cell in zip(header, row, strict=True)}
        left, right = line["left"][-_SIDE:], line["right"][:_SIDE]
        sense = line["sense_name"] + "?" * bool(line["p"])
        text = f"{left:>{_SIDE}}  [{line['match']}]  {right:<{_SIDE}}  {sense}"
        text = f"{text}  ({line['document']}, {line['sentence']})"
        print("".join(c if c.isprintable() else " " for c in text), file=out)


def write_matches(parts: Iterable[Matches], to: str | None, path: Path | None) -> None:
    """There is at least one part. Each is on standard output before the next is awaited."""
    parts = iter(parts)
    part: Matches | None = next(parts)
    assert part is not None

    def rows() -> Iterator[Row]:
        nonlocal part  # No earlier one is kept, as each holds a whole state of the index.
        while part is not None:
            yield from (list(record.values()) for record in records(part))
            sys.stdout.flush()
            part = next(parts, None)

    write_results(column_names(part), rows(), to, path, _write_lines)


class Found(Sequence[Record]):
    """A query's matches, each a dictionary such as `workbench find --to jsonl` writes."""

    def __init__(self, matches: Matches, inputs: Sequence[Path] = ()) -> None:
        self.matches, self._inputs = matches, inputs

    def __len__(self) -> int:
        return len(self.matches)

    def __iter__(self) -> Iterator[Record]:
        return records(self.matches)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> "Found": ...
    def __getitem__(self, index: int | slice) -> "Record | Found":
        if isinstance(index, slice):
            return Found(self.matches[index], self._inputs)
        row = range(len(self))[index]
        return next(records(self.matches[row : row + 1]))

    def __repr__(self) -> str:
        return f"<Found: {len(self):,} matches>"

    def to_dataframe(self) -> "pandas.DataFrame":
        """It needs pandas, which Sense Workbench does not install."""
        return data_frame(list(self), column_names(self.matches))

    def write(self, path: PathName, to: str | None = None) -> None:
        """As text, csv, tsv, xlsx or jsonl. By default, as the extension says."""
        check_destination(Path(path), self._inputs)
        write_matches([self.matches], to, Path(path))


def _within(searcher: Searcher, subcorpus: str | None) -> Mask | None:
    return None if subcorpus is None else subcorpus_named(searcher.project, subcorpus).mask


def find(
    inputs: Inputs,
    query: str,
    *,
    sample: int | None = None,
    seed: int = 0,
    subcorpus: str | None = None,
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    jobs: int | None = None,
) -> Found:
    """The matches of CQL or a Grew pattern, in a project or in files and folders.

    With `sample`, so many of them at random, which `seed` makes the same each time.
    """
    parsed = parse_query(query)
    if (sample is not None and sample < 1) or seed < 0:
        raise WorkbenchError("A sample has 1 line or more, and a seed is 0 or more.")
    with opened(inputs, Settings(os.fspath(model)), sentences, jobs) as searcher:
        matches = searcher.matches(parsed, _within(searcher, subcorpus))
        return Found(
            matches.sample(sample, seed) if sample else matches, searcher.project.own_files
        )


def write_found(
    searcher: Searcher,
    query: str,
    sample: int | None,
    seed: int,
    to: str | None,
    path: Path | None,
    subcorpus: str | None = None,
) -> int:
    """What `workbench find` does. Gives the number of lines."""
    to = result_format(to, path)
    check_destination(path, searcher.project.own_files)
    count, within = 0, _within(searcher, subcorpus)

    def counted(matches: Matches) -> Matches:
        nonlocal count
        count += len(matches)
        return matches

    parts = (
        [searcher.matches(query, within).sample(sample, seed)]
        if sample
        else searcher.stream(query, within)
    )
    write_matches(map(counted, parts), to, path)
    return count
