"""The plain-text format of the linguistic tables in `resources/`: rows of cells between bars."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from workbench.model.errors import WorkbenchError

_Row = TypeVar("_Row")


def read_table(path: Path, read_row: Callable[[list[str]], _Row]) -> list[_Row]:
    """Reads each row. `#` opens a comment, and `@name = text` defines a shorthand for later rows.

    `read_row` raises ValueError for a row that makes no sense.
    """
    shorthands: dict[str, str] = {}
    rows = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        line = line.partition("#")[0].strip()
        name, defines, text = line.partition(" = ")
        defining = bool(defines) and name.startswith("@")
        text = text if defining else line
        for shorthand in sorted(shorthands, key=len, reverse=True):
            text = text.replace(shorthand, shorthands[shorthand])
        try:
            if "@" in text:
                raise ValueError("a shorthand is used before it is defined")
            if defining:
                shorthands[name.strip()] = text.strip()
            elif text:
                rows.append(read_row([cell.strip() for cell in text.split("|")]))
        except ValueError as error:
            raise WorkbenchError(f"{path}, line {number}: {error}. Correct that line.") from error
    return rows
