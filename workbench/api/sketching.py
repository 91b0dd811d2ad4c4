"""A word's sketch: its typical partners in each grammatical relation."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from workbench.analysis.jobs import Settings
from workbench.api.data_frames import RecordTable
from workbench.api.finding import Found, Inputs, opened
from workbench.data.paths import PathName
from workbench.formats.charts.writing import count_format, write_count
from workbench.formats.writing import check_destination
from workbench.model.errors import WorkbenchError
from workbench.model.steps import finished
from workbench.model.tags import UPOS
from workbench.model.text import SentenceMode
from workbench.search.counting.parts import part_named
from workbench.search.plain import Query
from workbench.search.profiles import Profile
from workbench.search.searcher import Searcher
from workbench.search.sketches.layouts import as_columns, as_rows, subject_of
from workbench.search.sketches.sketch import PARTNERS, Sketch, word_sketch


class WordSketch(RecordTable):
    """A word sketch. Each partner is a dictionary, as `workbench sketch --to jsonl` writes it."""

    def __init__(self, result: Sketch, inputs: Sequence[Path] = ()) -> None:
        self.result, self._inputs = result, inputs

    def _read_columns(self) -> Mapping[str, Sequence[Any]]:
        return as_rows(self.result).values

    def __repr__(self) -> str:
        return f"<WordSketch of {as_columns(self.result).title}>"

    def __str__(self) -> str:
        return str(as_columns(self.result))

    def lines(self, relation: str, partner: str | None = None) -> Found:
        """The lines of a relation, or of one partner in it."""
        for column in (r for r in self.result.relations if r.name == relation):
            found = [p.lines for p in column.partners if p.text == partner]
            if partner is None or found:
                return Found(found[0] if found else column.lines, self._inputs)
        raise WorkbenchError(
            "The sketch has no such row. Name a relation and partner that it lists."
        )

    def write(self, path: PathName | None, to: str | None = None) -> None:
        """As rows, in csv, tsv, xlsx or jsonl, or as columns, in text, pdf, svg or png."""
        file = None if path is None else Path(path)
        to = count_format(to, file)
        check_destination(file, self._inputs)
        write_count(subject_of(self.result, to), to, file)


def sketch_in(
    searcher: Searcher, lemma: str, pos: str, sense: str, subcorpus: str, partners: int
) -> WordSketch:
    if pos.upper() not in ("", *UPOS):
        raise WorkbenchError(f"{pos} is no part of speech. Choose from {', '.join(UPOS)}.")
    if partners < 1 or not lemma.strip():
        raise WorkbenchError("A sketch needs a lemma, and room for 1 partner or more.")
    project = searcher.project
    part = part_named(project, searcher.index.current(), subcorpus) if subcorpus else None
    within = part.sentences if part else None
    searcher.analysed(within)  # logDice needs each partner's frequency.
    uses = searcher.matches(Query("lemma", lemma, pos.upper()).parsed(), within)
    profile = Profile(project, lemma, uses)
    result = finished(word_sketch(profile, sense, part, partners))
    if sense and len(uses) and not len(result.lines):
        used = ", ".join(some.name for some in profile.senses if some.key) or "none"
        raise WorkbenchError(f"No use of {lemma} has the sense {sense}. Its senses here: {used}.")
    return WordSketch(result, project.own_files)


def sketch(
    inputs: Inputs,
    lemma: str,
    *,
    pos: str | None = None,
    sense: str | None = None,
    subcorpus: str | None = None,
    partners: int = PARTNERS,
    model: PathName = "fast",
    sentences: SentenceMode = "auto",
    jobs: int | None = None,
) -> WordSketch:
    """A lemma's sketch, in a project or in files and folders, with so many partners a relation.

    With no `pos`, that is the lemma's commonest. `sense` is a key, or a name such as `bank#n#2`.
    """
    with opened(inputs, Settings(os.fspath(model)), sentences, jobs) as searcher:
        return sketch_in(searcher, lemma, pos or "", sense or "", subcorpus or "", partners)
