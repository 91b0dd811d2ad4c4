"""Reads the link dictionary's own files: entries and their expressions, and regular expressions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import regex

from workbench.model.errors import WorkbenchError
from workbench.parsing.patterns import compile_pattern

COST_UNIT = 1000
"""Costs are kept as whole thousandths, so that equal sums are equal."""

_GAP = r"(?:\s+|%[^\n]*)*+"
_NAME = re.compile(_GAP + r'(?:"(\S+?)"(?=[\s:;])|([^\s:]+)|:)')
_SYMBOL = re.compile(_GAP + r"(\][-.\w]*|[\[(){}&;]|[^\s\[\](){}&;%]+)")
_CONNECTOR = re.compile(r"@?[hd]?[A-Z]+[a-z0-9*]*[-+]")
_NUMBER = re.compile(r"-?(\d{1,2}(\.\d*)?|\.\d+)")
_SUBSCRIPTED = re.compile(r"(.+)\.([^.\d][^.]*)")


@dataclass(frozen=True, slots=True, eq=False)
class Expression:
    """All of its parts, any one of them, or a single connector such as `@MVp+`."""

    kind: Literal["and", "or", "connector"]
    parts: tuple["Expression", ...] = ()
    connector: str = ""
    cost: int = 0

    def connectors(self) -> list[str]:
        below = [name for part in self.parts for name in part.connectors()]
        return [self.connector] if self.connector else below


NOTHING = Expression("and")


def damaged(path: Path, where: object) -> WorkbenchError:
    return WorkbenchError(
        f"{path} cannot be read ({where}). Correct it, or use the English link dictionary 5.12."
    )


def read_file(path: Path) -> str:
    try:
        return path.read_text("utf-8")
    except (OSError, ValueError) as error:
        raise damaged(path, error) from error


def split_entry(entry: str) -> tuple[str, str]:
    """An entry's word and subscript: `gave` and `v-d` for `gave.v-d`."""
    match = _SUBSCRIPTED.fullmatch(entry)
    return (match[1], match[2]) if match else (entry, "")


class DictionaryFile:
    """The contents of `4.0.dict`, with macros, word lists and dialect costs filled in."""

    def __init__(self, folder: Path) -> None:
        self.entries: dict[str, Expression] = {}
        self.settings: dict[str, str] = {}
        self._folder = folder
        self._dialect = dict(_dialect_costs(folder, "default"))
        self._text = read_file(folder / "4.0.dict")
        self._at = 0
        self._symbol = ""
        while names := self._names():
            self._advance()
            expression = self._series("or")
            self._expect(";")
            for name in names:
                earlier = self.entries.get(name)  # An idiom may be defined more than once.
                self.entries[name] = (
                    Expression("or", (earlier, expression)) if earlier else expression
                )

    def _names(self) -> list[str]:
        names: list[str] = []
        while match := _NAME.match(self._text, self._at):
            self._at = match.end()
            quoted, bare = match.groups()
            if bare == "#define":
                setting, value = self._advance(), self._advance()
                self.settings[setting] = value
                self._advance()
            elif bare and bare.startswith("/en/"):
                names += read_file(self._folder / bare.removeprefix("/en/")).split()
            elif quoted or bare:
                names.append(quoted or bare)
            else:
                break
        return names

    def _advance(self) -> str:
        match = _SYMBOL.match(self._text, self._at)
        if not match:
            raise self._error()
        self._at, self._symbol = match.end(), match[1]
        return self._symbol

    def _expect(self, start: str) -> None:
        if not self._symbol.startswith(start):
            raise self._error()

    def _error(self) -> WorkbenchError:
        line = self._text.count("\n", 0, self._at) + 1
        return damaged(self._folder / "4.0.dict", f"line {line}")

    def _series(self, kind: Literal["and", "or"]) -> Expression:
        parts = []
        while True:
            parts.append(self._series("and") if kind == "or" else self._term())
            if self._symbol != ("or" if kind == "or" else "&"):
                return parts[0] if len(parts) == 1 else Expression(kind, tuple(parts))
            self._advance()

    def _term(self) -> Expression:
        symbol = self._symbol
        if symbol in ("(", "{", "["):
            closer = {"(": ")", "{": "}", "[": "]"}[symbol]
            term = NOTHING if self._advance().startswith(closer) else self._series("or")
            self._expect(closer)
            if symbol == "{":
                term = Expression("or", (NOTHING, term))
            elif symbol == "[":
                term = Expression("or", (term,), cost=self._cost(self._symbol[1:]))
        elif _CONNECTOR.fullmatch(symbol):
            term = Expression("connector", connector=symbol)
        elif symbol in self.entries:
            term = self.entries[symbol]
        else:
            raise self._error()
        self._advance()
        return term

    def _cost(self, mark: str) -> int:
        """What follows `]` is a cost, a dialect's name, or nothing for a cost of 1."""
        if mark and not mark[0].isalpha() and not _NUMBER.fullmatch(mark):
            raise self._error()
        cost = self._dialect.get(mark, 10.0) if mark[:1].isalpha() else float(mark or 1)
        return round(cost * COST_UNIT)


def _dialect_costs(folder: Path, section: str, *outer: str) -> Iterator[tuple[str, float]]:
    text = re.sub(r"%.*", "", read_file(folder / "4.0.dialect"))
    for line in text.partition(f"[{section}]")[2].partition("[")[0].splitlines():
        name, colon, cost = line.strip().partition(":")
        if name in (section, *outer) or (cost and not _NUMBER.fullmatch(cost.strip())):
            raise damaged(folder / "4.0.dialect", line.strip())
        if cost:
            yield name, float(cost)
        elif name and not colon:
            yield from _dialect_costs(folder, name, section, *outer)


def read_patterns(folder: Path) -> list[tuple[str, bool, str]]:
    """The lines of `4.0.regex` in order: the entry, whether a match rules it out, the pattern."""
    text = read_file(folder / "4.0.regex")
    lines = re.findall(r"^(<[-A-Z]+>):\s*(!?)/((?:\\.|[^/\n])*)/", text, re.MULTILINE)
    for entry, _, pattern in lines:
        try:
            compile_pattern(pattern)
        except regex.error as error:
            raise damaged(folder / "4.0.regex", f"{entry}: {error}") from error
    return [(entry, bool(negated), pattern) for entry, negated, pattern in lines]


def read_capitalisers(folder: Path) -> str:
    """The quotation marks and bullets of `4.0.affix`, after which a capital may mean nothing."""
    text = read_file(folder / "4.0.affix")
    return "".join(re.findall(r'^"(.*)": (?:QUOTES|BULLETS)\+;', text, re.MULTILINE))
