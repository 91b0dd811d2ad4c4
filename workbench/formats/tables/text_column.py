"""Finding the column of a table that holds its text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from workbench.formats.metadata import metadata_of
from workbench.model.errors import WorkbenchError
from workbench.model.text import Metadata

Rows = Sequence[Sequence[str]]

TEXT_HEADINGS = (
    "text", "texts", "sentence", "sentences", "utterance", "transcript", "content", "body",
)  # fmt: skip
_OUR_TABLES = {
    ("document", "sentence", "left", "right"): "a concordance",
    ("lemma", "pos", "id", "gloss"): "a table of senses",
    ("count", "per_million", "query"): "a table of counts",
    ("log_likelihood", "log_ratio"): "a table of keyness",
    ("relation", "partner", "log_dice"): "a word sketch",
    ("lemma", "lacking", "unfit"): "a list of new words and senses",
    ("items", "observed", "kappa"): "a table of agreement",
}
TITLE_ROWS = 20
"""How far down the header may be."""
_SAMPLE = 200
"""Rows that show what a column holds."""


def _extent(row: Sequence[str]) -> int:
    return max((at for at, cell in enumerate(row, 1) if cell.strip()), default=0)


def _cells(rows: Rows, column: int) -> list[str]:
    return [cell for row in rows if column < len(row) and (cell := row[column].strip())]


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _is_sentence(cell: str) -> bool:
    return " " in cell and cell.rstrip("\"'”’)").endswith((".", "!", "?"))


def _spaces(rows: Rows) -> Counter[int]:
    """By column, the words after each cell's first. Labels and numbers have none."""
    words: Counter[int] = Counter()
    for row in rows:
        words.update({at: len(cell.split()) - 1 for at, cell in enumerate(row) if cell.strip()})
    return words


def _heads_text(rows: Rows, at: int, column: int) -> bool:
    """Whether a cell such as `text` is a heading over text, and not a title, a value or an id's."""
    row, below = rows[at], rows[at + 1 : at + _SAMPLE]
    cells, spaces = _cells(below, column), _spaces(below)
    if cells and not any(map(_has_letters, cells)):
        return False
    if _extent(row) == 1 and any(_headings_in(other) for other in below if _extent(other) > 1):
        return False
    above = [other for other in rows[:at] if _extent(other) >= _extent(row)]
    has_values = any(cell.strip().isdecimal() or _is_sentence(cell.strip()) for cell in row)
    if not above and not has_values:
        return True
    wordiest = spaces[column] == max(spaces.values(), default=0)
    return (
        wordiest
        and not (above and has_values)
        and not any(map(_is_sentence, _cells(above, column)))
    )


def _headings_in(row: Sequence[str]) -> list[tuple[int, int]]:
    """The rank and column of each cell that could name the text."""
    names = enumerate(cell.strip().lower() for cell in row)
    return [(TEXT_HEADINGS.index(name), at) for at, name in names if name in TEXT_HEADINGS]


def text_heading(rows: Rows) -> tuple[int, int] | None:
    """The row and column of the header cell that names the text."""
    for at, row in enumerate(rows[:TITLE_ROWS]):
        named = [column for _, column in sorted(_headings_in(row))]
        if columns := [column for column in named if _heads_text(rows, at, column)]:
            # In `text,sentence`, the first may hold the name of each sentence's text.
            below = rows[at + 1 : at + _SAMPLE]
            prose = (column for column in columns if any(map(_is_sentence, _cells(below, column))))
            return at, next(prose, columns[0])
    return None


def _wordiest(rows: Rows, name: str) -> tuple[int, int]:
    """With no such header: the last row before the text, and the column with by far most words."""
    (column, most), *others = _spaces(rows).most_common(2)
    if not any(_has_letters("".join(row)) for row in rows[1:] or rows):
        raise WorkbenchError(f"{name} has no column of text. Check that it is the right file.")
    if others and most <= 3 * others[0][1]:
        raise WorkbenchError(
            f"{name} has no one column of text: it could be column {column + 1} or "
            f"{others[0][0] + 1}. Give the right one the heading `text`."
        )
    width = Counter(sum(map(bool, row)) for row in rows).most_common(1)[0][0]
    first = next(at for at, row in enumerate(rows) if sum(map(bool, row)) >= min(width, 2))
    label = "".join(rows[first][column : column + 1]).strip()
    is_header = len(label.split()) < 3 and label[-1:] not in ".?!" and most >= len(rows)
    return first - (not is_header), column


def refuse_our_results(header: Sequence[str], name: str) -> None:
    names = {cell.strip().lower() for cell in header}
    for headings, kind in _OUR_TABLES.items():
        if names.issuperset(headings) and "text" not in header:
            raise WorkbenchError(
                f"{name} is {kind}, not a text. To read one of its columns, head it `text`."
            )


def text_rows(rows: Iterable[Sequence[str]], name: str) -> Iterator[tuple[str, Metadata]]:
    """The cells of a table's text column, a paragraph each, with the rest of their rows."""
    rows = [row for row in rows if _extent(row)]
    if not rows:
        return
    for row in rows[:TITLE_ROWS]:
        refuse_our_results(row, name)
    header, column = text_heading(rows) or _wordiest(rows, name)
    headings = rows[header] if header >= 0 else ()
    # Tables that were pasted together repeat their header.
    repeated = headings if _extent(headings) > 1 else None
    for row in rows[header + 1 :]:
        if row != repeated and column < len(row):
            cells = enumerate(zip_longest(headings, row, fillvalue=""))
            others = (
                (heading.strip() or f"column {at + 1}", cell)
                for at, (heading, cell) in cells
                if at != column
            )
            yield f"{row[column].strip()}\n\n", metadata_of(others)
