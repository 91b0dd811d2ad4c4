"""A table of metadata: a header, and a row for each document, which one of its columns names."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from workbench.formats.files import read_bytes
from workbench.formats.name_fields import name_forms
from workbench.formats.tables import csv, xlsx
from workbench.formats.tables.text_column import TITLE_ROWS
from workbench.model.errors import WorkbenchError

_KEY_HEADINGS = ("document", "file", "filename", "file name", "file_name", "path", "name", "id")
_Rows = list[list[str]]


def _readings(path: Path) -> list[_Rows]:
    """A workbook's sheets, or a text's rows under each separator."""
    data = read_bytes(path)
    if xlsx.is_workbook(data):
        found = [rows for _, rows in xlsx.sheets_of(data, path.name)]
    else:
        text, _ = csv.table_text(data, path.name)
        found = [csv.cells_of(text, separator) for separator in csv.SEPARATORS]
    tidied = ([[" ".join(cell.split()) for cell in row] for row in rows] for rows in found)
    return [[row for row in rows if any(row)] for rows in tidied]


class _Names:
    """Finds the documents that a cell names, whatever its case, folders and extension."""

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        self._called: dict[str, set[int]] = defaultdict(set)
        self._own: dict[str, set[int]] = defaultdict(set)
        for index, names in enumerate(documents):
            self._own[names[0]].add(index)
            for form in (form for name in names if name for form in name_forms(name.casefold())):
                self._called[form].add(index)

    def find(self, cell: str) -> tuple[int, set[int]]:
        """How much of the cell had to be dropped, and the documents."""
        if cell in self._own:
            return -1, self._own[cell]
        forms = enumerate(name_forms(cell.casefold()))
        return next(((at, self._called[f]) for at, f in forms if f in self._called), (0, set()))


def _key_column(rows: _Rows, names: _Names) -> tuple[tuple[int, bool], int]:
    """The column that names most documents, with its merit."""
    named: dict[int, set[int]] = defaultdict(set)
    for row in (row for row in rows if len(row) > 1):
        for at, cell in enumerate(row):
            named[at] |= names.find(cell)[1]
    headed = {
        at for row in rows[:TITLE_ROWS] for at, c in enumerate(row) if c.lower() in _KEY_HEADINGS
    }
    merits = (((len(found), at in headed), at) for at, found in named.items())
    return max(merits, key=lambda each: each[0], default=((0, False), 0))


def _header(rows: _Rows, column: int, names: _Names, table: str) -> int:
    """Of the rows above the first document's, the first that is full. A title is shorter."""
    first = next(at for at, row in enumerate(rows) if names.find("".join(row[column:][:1]))[1])
    above = [(at, row) for at, row in enumerate(rows[:first]) if sum(map(bool, row)) > 1]
    if not above:
        raise WorkbenchError(f"{table} has no header. Name its columns in a first row.")

    def merit(placed: tuple[int, list[str]]) -> tuple[bool, int]:
        row = placed[1]
        keyed = "".join(row[column:][:1]).lower() in _KEY_HEADINGS
        return keyed, sum(bool(cell) for at, cell in enumerate(row) if at != column)

    return max(above, key=merit)[0]


def read_metadata_table(
    path: Path, documents: Sequence[Sequence[str]]
) -> tuple[dict[int, dict[str, str]], list[str]]:
    """The fields of each document that has a row, by its index, and the rows that name none.

    A document is given by its name, and then any others that it goes by.
    """
    names = _Names(documents)
    keyed = [(*_key_column(rows, names), rows) for rows in _readings(path)]
    (count, _), column, rows = max(keyed, key=lambda k: k[0], default=((0, False), 0, []))
    if not count:
        example = f", such as {documents[0][0]}" if documents else ""
        raise WorkbenchError(
            f"{path.name} names none of the documents. Give it a column of their names{example}, "
            "and a column for each field."
        )
    top = _header(rows, column, names, path.name)
    header = rows[top]
    if twice := [name for name, times in Counter(filter(None, header)).items() if times > 1]:
        raise WorkbenchError(f"{path.name} has two columns headed {twice[0]}. Rename one.")
    found: dict[int, tuple[int, dict[str, str]]] = {}
    unused = []
    for row in rows[top + 1 :]:
        if row == header or not (key := "".join(row[column:][:1])):
            continue
        dropped, indexes = names.find(key)
        if indexes and any(row[len(header) :]):
            raise WorkbenchError(
                f"In {path.name}, the row of {key} has more cells than the header. "
                "Put quotation marks around a value that holds the separator."
            )
        cells = enumerate(zip(header, row, strict=False))
        values = {name: cell for at, (name, cell) in cells if at != column and name and cell}
        unused += [key] * (not indexes)
        for index in indexes:
            held = found.setdefault(index, (dropped, values))
            if dropped < held[0]:
                found[index] = dropped, values
            elif dropped == held[0] and held[1] != values:
                raise WorkbenchError(
                    f"{path.name} has two different rows for {documents[index][0]}. Keep one."
                )
    return {index: values for index, (_, values) in found.items()}, unused
