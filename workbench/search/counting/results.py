"""What counts and keyness lists have in common: a table, a plot, notes, and the lines behind."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import isnan
from typing import Any

from workbench.editing.project import Project
from workbench.formats.charts.chart import ChartSpec, PrintedTable, shortened
from workbench.search.counting.frequencies import Factor
from workbench.search.counting.senses import Glossary, SenseCategory
from workbench.search.index.tables import Column
from workbench.search.matches import Matches

UNCHECKED, CHECKED, TEXT = "unchecked tags", "checked tags", "the text"
"""What a count rests on."""
NO_VALUE = "(none)"

Lines = tuple[Matches, str]
"""With what to call them."""


@dataclass(frozen=True, slots=True)
class GridColumn:
    """A column for a person to read. Its functions take a row's number."""

    title: str
    text: Callable[[int], str]
    order: Callable[[int], Any] | None = None
    lines: Callable[[int], Lines] | None = None
    """Only a column of numbers has them."""


@dataclass(frozen=True, slots=True)
class Grid:
    """A table whose cells are put into words on demand."""

    title: str
    columns: Sequence[GridColumn]
    length: int
    notes: Sequence[str]

    def printed(self, most: int | None = None) -> PrintedTable:
        rows = [[c.text(row) for c in self.columns] for row in range(self.length)[:most]]
        header, numeric = [c.title for c in self.columns], [bool(c.lines) for c in self.columns]
        return PrintedTable(self.title, header, numeric, rows, self.notes)


@dataclass(frozen=True, slots=True)
class CountPlot:
    """A chart, and the lines behind a series in a category."""

    chart: ChartSpec
    lines: Callable[[int, int], Lines]


def plain_name(field: str) -> str:
    """Without its binning, which its values show."""
    return re.sub(r"^doc\.|:\w+$", "", field)


def figure(value: float, form: str) -> str:
    return "–" if isnan(value) else format(value, form).replace("-", "−")


def number_column(
    title: str, values: Column, form: str, lines: Callable[[int], Lines]
) -> GridColumn:
    def order(row: int) -> float:
        return float("-inf") if isnan(values[row]) else values[row]

    return GridColumn(title, lambda row: figure(values[row], form), order, lines)


def rounded(values: Column, digits: int) -> list[float | None]:
    return [None if isnan(value) else value for value in values.round(digits).tolist()]


class Result(ABC):
    """A finished count or keyness list. It reads one state of the project."""

    basis: str
    query: str
    warning: str
    """That it rests on unchecked tags, if it does."""

    def __init__(self, project: Project) -> None:
        self._gloss = cache(Glossary(project).gloss)
        self.remarks: list[str] = []
        """Further notes."""

    @property
    @abstractmethod
    def notes(self) -> list[str]:
        """The query, the corpus and what the figures rest on."""

    @abstractmethod
    def columns(self) -> dict[str, list[Any]]:
        """Everything, for a program: by each column's name, its values."""

    def name(self, factor: Factor, at: int) -> str:
        return (
            SenseCategory.of(factor[at]).name if factor.name == "sense" else factor[at] or NO_VALUE
        )

    def gloss(self, factor: Factor, at: int) -> str:
        return self._gloss(SenseCategory.of(factor[at])) if factor.name == "sense" else ""

    def described(self, factors: Sequence[Factor], at: int, length: int = 0) -> str:
        """With `length`, a sense has so much of its gloss."""
        glosses = [shortened(self.gloss(f, at), length) if length else "" for f in factors]
        names = [self.name(factor, at) for factor in factors]
        return " · ".join(f"{n} ‘{g}’" if g else n for n, g in zip(names, glosses, strict=True))

    def label_columns(self, factors: Sequence[Factor], places: Column) -> list[GridColumn]:
        def of(factor: Factor) -> list[GridColumn]:
            def name(row: int) -> str:
                return self.name(factor, places[row])

            gloss = GridColumn("Gloss", lambda row: self.gloss(factor, places[row]))
            title = plain_name(factor.name)[:1].upper() + plain_name(factor.name)[1:]
            return [GridColumn(title, name, name), *[gloss] * (factor.name == "sense")]

        return [column for factor in factors for column in of(factor)]

    def label_values(self, factor: Factor, places: Column) -> dict[str, list[Any]]:
        """A sense has its key under its own name, and beside that what a reader needs."""
        values = [factor.values[code] for code in factor.codes[places].tolist()]
        if factor.name != "sense":
            return {factor.name: values}
        labels = list(map(cache(SenseCategory.of), values))
        return {
            "sense": [label.key for label in labels],
            "sense_name": [label.name for label in labels],
            "gloss": list(map(self._gloss, labels)),
        }
