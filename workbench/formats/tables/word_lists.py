"""Files of word pairs and of noun groups, as people and spreadsheets save them."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from workbench.formats.files import decode_lines, read_bytes
from workbench.model.errors import WorkbenchError
from workbench.model.tags import POS_OF_NAME

_SEPARATORS = "\t;,| "
_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")
_WORD_TITLE = re.compile(
    r"(w|word|lemma|term|noun|verb|sense|item)[ _-]?[12ab]|(first|second)[ _-]word"
)
_SCORE_TITLES = ("score", "similarity", "sim", "rating", "mean", "human")
_NO_SCORE = ("", "na", "n/a", "nan", "null", "none", "-", "#n/a")


class RatedPair(NamedTuple):
    """A word pair, with any human similarity rating and part of speech."""

    first: str
    second: str
    score: float | None = None
    """A person's, on any scale."""
    pos: str | None = None


class LabelledNoun(NamedTuple):
    """A noun of a group, with its gold sense keys."""

    noun: str
    keys: frozenset[str]
    """Every right sense. There is none where no sense fits."""


Row = tuple[int, list[str]]


def _lines(path: Path) -> list[str]:
    return decode_lines(read_bytes(path), str(path)).removesuffix("\x1a").rstrip().split("\n")


def _cells(path: Path, number: int, line: str, separator: str) -> list[str]:
    line = " ".join(line.split()) if separator == " " else line
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise WorkbenchError(f"Cannot read line {number} of {path} ({error}). Mend it.") from error
    return [" ".join(cell.split()) for cell in cells]


def _rows(path: Path) -> list[Row]:
    """Each line's number and cells, less comments, empty lines and empty columns."""
    lines = [
        (number, line)
        for number, line in enumerate(_lines(path), 1)
        if line.strip(_SEPARATORS + '"\xa0') and not re.match(r"\s*#|sep=.$", line)
    ]
    used = (s for s in _SEPARATORS if 2 * sum(s in line.strip() for _, line in lines) > len(lines))
    separator = next(used, "\t")
    rows = [(number, _cells(path, number, line, separator)) for number, line in lines]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    filled = {at for _, cells in rows for at, cell in enumerate(cells) if cell}
    return [(number, [c for at, c in enumerate(cells) if at in filled]) for number, cells in rows]


def _is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def _split_header(rows: list[Row]) -> tuple[list[str], list[Row]]:
    """The titles, in lower case, and the rows under them.

    A header names its columns as `word1` does, or has a word above the first score.
    """
    for at, (_, cells) in enumerate(rows[:10]):
        titles = [cell.lower() for cell in cells]
        if sum(bool(_WORD_TITLE.fullmatch(title)) for title in titles) >= 2:
            return titles, [row for row in rows[at + 1 :] if row[1] != cells]
    if len(rows) > 1 and not any(map(_is_number, titles := [c.lower() for c in rows[0][1]])):
        under = zip(titles[2:], rows[1][1][2:], strict=False)
        if any(title not in _NO_SCORE and _is_number(cell) for title, cell in under):
            return titles, rows[1:]
    return [], rows


def _column_with(rows: list[Row], after: int, fits: re.Pattern[str]) -> int | None:
    """The first column to the right of `after` in which most of what is written fits."""
    for column in range(after + 1, max(len(cells) for _, cells in rows)):
        written = [c for _, cells in rows for c in cells[column : column + 1]]
        written = [cell for cell in written if cell.lower() not in _NO_SCORE]
        if written and 2 * sum(bool(fits.fullmatch(cell)) for cell in written) >= len(written):
            return column
    return None


def read_pairs(path: Path) -> list[RatedPair]:
    """Two words a line, then perhaps a score and a part of speech, under an optional header."""
    titles, rows = _split_header(_rows(path))
    if not rows:
        raise WorkbenchError(f"{path} holds no pairs. Write two words on each line.")
    named = [at for at, title in enumerate(titles) if _WORD_TITLE.fullmatch(title)]
    first, second = sorted(named, key=titles.__getitem__)[:2] if len(named) > 1 else (0, 1)
    if _column_with(rows, second - 1, _NUMBER) == second:
        raise WorkbenchError(f"{path} has numbers for second words. Write two words on each line.")
    titled = (at for at, title in enumerate(titles) if title in _SCORE_TITLES)
    score_at = next(titled, _column_with(rows, max(first, second), _NUMBER))
    pos_at = _column_with(
        rows, max(first, second), re.compile("|".join(POS_OF_NAME), re.IGNORECASE)
    )
    pairs = []
    for number, cells in rows:
        row: dict[int | None, str] = dict(enumerate(cells))
        score, pos = row.get(score_at, ""), row.get(pos_at, "").lower()
        stray = not titles and score_at is None and pos_at is None and any(cells[2:])
        if stray or not (row.get(first) and row.get(second)):
            raise WorkbenchError(
                f"Line {number} of {path} is not a pair of words. "
                "Write two on each line, with a tab or a comma between them."
            )
        if not (_is_number(score) or score.lower() in _NO_SCORE):
            raise WorkbenchError(
                f"Line {number} of {path} has “{score}” for a score. Write a number or nothing."
            )
        value = float(score.replace(",", ".")) if _is_number(score) else None
        pairs.append(RatedPair(row[first], row[second], value, POS_OF_NAME.get(pos)))
    return pairs


def nouns_in(line: str) -> list[str]:
    """Spaces part nouns, and `_` joins words. Where there are commas or tabs, they part them."""
    line = line.strip().strip(",;\t")
    cells = re.split(r"[,;\t]", line) if re.search(r"[,;\t]", line) else line.split()
    return [noun for cell in cells if (noun := " ".join(cell.split()).strip('"'))]


def read_groups(path: Path) -> list[list[str]]:
    """A group for each line, so an empty line between two is an empty group."""
    groups = list(map(nouns_in, _lines(path)))
    if not any(groups):
        raise WorkbenchError(f"{path} holds no nouns. Write one group on each line.")
    return groups


def read_labelled_groups(path: Path) -> list[list[LabelledNoun]]:
    """A table with the columns `group`, `noun` and `keys`, which has spaces between its keys."""
    rows = _rows(path)
    if len(rows) < 2 or [cell.lower() for cell in rows[0][1][:3]] != ["group", "noun", "keys"]:
        raise WorkbenchError(
            f"{path} is not a table of labelled nouns. Give it the columns group, noun and keys."
        )
    groups: dict[str, list[LabelledNoun]] = {}
    for number, cells in rows[1:]:
        group, noun, keys, *_ = *cells, "", ""
        if not noun:
            raise WorkbenchError(f"Line {number} of {path} has no noun. Add it or drop the line.")
        groups.setdefault(group, []).append(LabelledNoun(noun, frozenset(keys.split())))
    return list(groups.values())
