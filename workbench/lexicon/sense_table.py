"""Sense tables: a dictionary as rows with the columns lemma, pos, id, gloss, example and group."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from unicodedata import normalize

import msgspec

from workbench.data.folders import resource
from workbench.lexicon.names import spelling
from workbench.lexicon.sources import content_of, keep
from workbench.model.descriptions import VERDICTS
from workbench.model.errors import WorkbenchError
from workbench.model.inventory import MODERN, DictionarySense, Source
from workbench.model.tags import POS_OF_NAME, canonical_key

COLUMNS = ("lemma", "pos", "id", "gloss", "example", "group")
REQUIRED = COLUMNS[:4]
EXAMPLE_SEPARATOR = " | "

_HEADINGS = {
    "lemma": "lemma|headword|word|entry",
    "pos": "u?pos|part of speech|word class",
    "id": "(sense )?id|(sense )?key|sense",
    "gloss": "gloss|definition|meaning",
    "example": r"examples?( ?\d+| sentences?)?",
    "group": "(sense )?group",
}
_TITLE_ROWS = 20

Row = tuple[str, str, str, str, tuple[str, ...], str]
"""A sense's id, lemma, part of speech, gloss, examples and group."""
Columns = dict[str, list[int]]


def columns_of(cells: Sequence[str]) -> Columns:
    """Where each column is, if these cells are a header. Its own name beats any other for it."""
    titles = [" ".join(re.split(r"[\s_-]+", cell.strip().lower())) for cell in cells]
    found = {
        name: sorted(
            (at for at, title in enumerate(titles) if re.fullmatch(pattern, title)),
            key=lambda at: (name != "example" and titles[at] != name, titles[at] == "sense"),
        )
        for name, pattern in _HEADINGS.items()
    }
    return {name: places for name, places in found.items() if places}


def header_of(rows: Sequence[Sequence[str]], required: Sequence[str] = REQUIRED) -> int | None:
    """The index of the row that names those columns, under any title."""
    tops = enumerate(rows[:_TITLE_ROWS])
    return next((at for at, row in tops if columns_of(row).keys() >= set(required)), None)


def _no_header(rows: Sequence[Sequence[str]], name: str) -> WorkbenchError:
    best = max(map(columns_of, rows[:_TITLE_ROWS] or [[]]), key=len)
    missing = ", ".join(column for column in REQUIRED if column not in best)
    return WorkbenchError(
        f"{name} has no column named {missing}. "
        "A sense table needs a header with lemma, pos, id and gloss."
    )


def _checked(lemma: str, pos: str, key: str, gloss: str) -> tuple[str, str, str, str]:
    if not (lemma and pos and key and gloss):
        raise ValueError(f"has no {REQUIRED[(lemma, pos, key, gloss).index('')]}. Fill it in")
    if (tag := POS_OF_NAME.get(pos.lower().rstrip("."))) is None:
        raise ValueError(f"has the part of speech “{pos}”. Write noun, verb, adjective or adverb")
    if ";" in key or "|" in key or key in VERDICTS:
        raise ValueError(f"has the id “{key}”, which exports could not tell apart. Change it")
    return (
        canonical_key(key.replace(" ", "_")),
        spelling(normalize("NFKC", lemma).replace("’", "'")),
        tag,
        gloss,
    )


def sense_rows(rows: Sequence[Sequence[str]], name: str) -> list[Row]:
    """The senses in a table's cells. Rows that repeat a sense may each give another example."""
    if (top := header_of(rows)) is None:
        raise _no_header(rows, name)
    columns, width = columns_of(rows[top]), len(rows[top])
    required = [columns[column][0] for column in REQUIRED]
    header = [" ".join(rows[top][at].split()) for at in required]
    found: dict[tuple[str, str, str], Row] = {}
    spelt: dict[str, str] = {}
    for number, row in enumerate(rows[top + 1 :], top + 2):
        cells = [" ".join(normalize("NFC", cell).split()) for cell in row]
        cells += [""] * (width - len(row))
        if not any(cells) or (needed := [cells[at] for at in required]) == header:
            continue
        try:
            if any(cells[width:]):
                raise ValueError("has more cells than the header. Put its gloss in quotation marks")
            key, lemma, pos, gloss = _checked(*needed)
            earlier = found.get((key, lemma, pos))
            if earlier and earlier[3] != gloss:
                raise ValueError(f"gives the id “{key}” a second gloss. Give each sense its own id")
        except ValueError as error:
            raise WorkbenchError(f"{name}, row {number} {error}.") from None
        said = (e.strip() for at in columns.get("example", ()) for e in cells[at].split("|"))
        examples = tuple(dict.fromkeys(filter(None, (*(earlier[4] if earlier else ()), *said))))
        group = cells[columns["group"][0]] if "group" in columns else ""
        group = spelt.setdefault(group.casefold(), group)
        found[key, lemma, pos] = key, lemma, pos, gloss, examples, group
    if not found:
        raise WorkbenchError(f"{name} has no senses under its header. Write one on each row.")
    return list(found.values())


def keep_table(name: str, rows: Sequence[Row]) -> Source:
    return keep(name, "table", msgspec.json.encode(rows))


def table_cells(senses: Iterable[DictionarySense]) -> Iterator[Sequence[str]]:
    """A header and rows, which `sense_rows` reads back."""
    yield COLUMNS
    for sense in senses:
        examples = EXAMPLE_SEPARATOR.join(sense.examples)
        yield (
            sense.lemma.replace("_", " "),
            sense.pos,
            sense.key,
            sense.gloss,
            examples,
            sense.group,
        )


class SenseTable:
    """A table's senses, by entry and by id. Several words may share an id, as synonyms do."""

    def __init__(self, name: str, rows: Iterable[Row]) -> None:
        self.name = name
        self.entries: dict[tuple[str, str], list[Row]] = {}
        self._by_key: dict[str, Row] = {}
        for row in rows:
            self.entries.setdefault(row[1:3], []).append(row)
            self._by_key.setdefault(row[0], row)

    def __len__(self) -> int:
        return sum(map(len, self.entries.values()))

    def senses(self, lemma: str, pos: str) -> list[DictionarySense]:
        return [
            DictionarySense(*row, source=self.name) for row in self.entries.get((lemma, pos), ())
        ]

    def entry_of(self, key: str) -> tuple[str, str] | None:
        return row[1:3] if (row := self._by_key.get(key)) else None


@cache
def modern_senses() -> SenseTable:
    """The supplement that `--add-senses modern` names."""
    path = resource("senses/modern.tsv")
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    cells = list(csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    return SenseTable(MODERN.name, sense_rows(cells, str(path)))


@lru_cache(8)
def load_table(source: Source) -> SenseTable:
    if source == MODERN:
        return modern_senses()
    return SenseTable(source.name, msgspec.json.decode(content_of(source), type=list[Row]))
