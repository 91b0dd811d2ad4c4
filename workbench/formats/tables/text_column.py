"""Finding the column of a table that holds its text."""

from collections import Counter
from collections.abc import Iterable, Sequence

from workbench.model.errors import WorkbenchError

_TEXT_HEADINGS = (
    "text", "texts", "sentence", "sentences", "utterance", "transcript", "content", "body",
)  # fmt: skip
_TITLE_ROWS = 20
"""How far down the header may be."""


def text_heading(rows: Sequence[Sequence[str]]) -> tuple[int, int] | None:
    """The row and column of a header cell that names the text."""
    top = [[cell.strip().lower() for cell in row] for row in rows[:_TITLE_ROWS]]
    for heading in _TEXT_HEADINGS:
        found = [(at, row.index(heading)) for at, row in enumerate(top) if heading in row]
        if found:  # The fullest such row, as a title above the header could read `Sentences`.
            return max(found, key=lambda place: sum(map(bool, top[place[0]])))
    return None


def _wordiest(rows: Sequence[Sequence[str]], name: str) -> tuple[int, int]:
    """With no such header: the last row before the text, and the column with by far most words."""
    words: Counter[int] = Counter()
    for row in rows:
        words.update({at: len(cell.split()) - 1 for at, cell in enumerate(row) if cell.strip()})
    (column, most), *others = words.most_common(2)
    if not any(character.isalpha() for row in rows[1:] or rows for character in "".join(row)):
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


def text_column(rows: Iterable[Sequence[str]], name: str) -> str:
    """The cells of a table's text column, a paragraph each."""
    rows = [row for row in rows if any(cell.strip() for cell in row)]
    if not rows:
        return ""
    header, column = text_heading(rows) or _wordiest(rows, name)
    cells = (row[column].strip() for row in rows[header + 1 :] if column < len(row))
    return "".join(f"{cell}\n\n" for cell in cells if cell)[:-1]
