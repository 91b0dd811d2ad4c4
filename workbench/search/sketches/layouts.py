"""A word sketch as rows for a program, and as columns for a reader."""

from typing import Any

from workbench.formats.charts.chart import Entry, PrintedColumns
from workbench.formats.charts.writing import Columns
from workbench.search.sketches.sketch import Sketch

_FIELDS = (
    "lemma", "pos", "sense", "subcorpus", "relation", "relation_count", "partner", "count",
    "log_dice", "example", "document",
)  # fmt: skip
_POS_NAMES = {"ADJ": "adjective", "ADV": "adverb", "PROPN": "name", "NOUN": "noun", "VERB": "verb"}


def _sense(sketch: Sketch) -> tuple[str, str]:
    """Its readable name and its gloss, where the uses have just one."""
    names = (
        {*sketch.lines.corpus.values("sense_name", sketch.lines.targets)} if sketch.sense else ()
    )
    known = ((s.name, s.gloss) for s in sketch.profile.senses if {s.name} == names)
    return next(known, (sketch.sense, ""))


def title_of(sketch: Sketch) -> str:
    name, gloss = _sense(sketch)
    pos, count = _POS_NAMES.get(sketch.pos, sketch.pos), len(sketch.lines)
    word = (name or sketch.profile.lemma) + f" ({pos})" * bool(pos) + f" ‘{gloss}’" * bool(gloss)
    place = f" in {sketch.subcorpus}" * bool(sketch.subcorpus)
    return f"{word}: {count:,} use{'s' * (count != 1)}{place}"


def notes_of(sketch: Sketch) -> list[str]:
    lines, profile = sketch.lines, sketch.profile
    unchecked = int((~lines.corpus.is_decided(lines.targets, bulk=False)).sum())
    senses = f" So is the sense of {unchecked:,} of these uses." * bool(sketch.sense and unchecked)
    return [
        f"In all, {profile.lemma} has {profile.summary}. Each partner has its count and logDice.",
        f"Relations are the parser's, except where they were corrected.{senses}",
        *[f"Not final: {sketch.unanalysed:,} sentences await analysis."] * bool(sketch.unanalysed),
    ]


def as_rows(sketch: Sketch) -> Columns:
    word = sketch.profile.lemma, sketch.pos, _sense(sketch)[0], sketch.subcorpus
    values: dict[str, list[Any]] = {name: [] for name in _FIELDS}
    for relation in sketch.relations:
        for p in relation.partners:
            score = p.log_dice and round(p.log_dice, 2)
            own = p.text, len(p.lines), score, p.example, p.source
            cells = *word, relation.name, len(relation.lines), *own
            for name, cell in zip(_FIELDS, cells, strict=True):
                values[name].append(cell)
    return Columns(values, [title_of(sketch), *notes_of(sketch)])


def as_columns(sketch: Sketch) -> PrintedColumns:
    columns = [
        (
            Entry(relation.name, f"{len(relation.lines):,}"),
            [
                Entry(
                    p.text,
                    f"{len(p.lines):,}",
                    f"{p.log_dice:.1f}" if p.log_dice else "",
                    p.example,
                )
                for p in relation.partners
            ],
        )
        for relation in sketch.relations
    ]
    return PrintedColumns(title_of(sketch), columns, notes_of(sketch))


def subject_of(sketch: Sketch, to: str) -> Columns | PrintedColumns:
    """What goes into a file of a format."""
    return as_columns(sketch) if to in ("text", "svg", "pdf", "png") else as_rows(sketch)
