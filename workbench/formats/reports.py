"""An experiment's tables and plots, as plain values that can be printed or written to a folder."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from workbench.data.files import written_whole

Cell = str | int | float | None


@dataclass(frozen=True, slots=True)
class Table:
    """A table of results, which prints as text or is written to a file."""

    name: str
    """Its file's name, with no extension."""
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    decimals: int = 1

    def _cell(self, value: Cell) -> str:
        if isinstance(value, float):
            return f"{value:.{self.decimals}f}"
        return "" if value is None else str(value)

    def cells(self) -> list[list[str]]:
        return [list(self.columns), *([self._cell(value) for value in row] for row in self.rows)]

    def __str__(self) -> str:
        """Aligned for a terminal: words to the left, and numbers to the right."""
        cells = self.cells()
        formats = [
            ("<" if any(isinstance(row[at], str) for row in self.rows) else ">")
            + str(max(len(row[at]) for row in cells))
            for at in range(len(self.columns))
        ]
        lines = ("  ".join(map(format, row, formats)).rstrip() for row in cells)
        return "\n".join([self.title, *lines] if self.title else lines)

    def write(self, path: Path) -> None:
        """As tab-separated values."""
        with written_whole(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t", lineterminator="\n").writerows(self.cells())


@dataclass(frozen=True, slots=True)
class Plot:
    """A line, scatter or bar chart of named series."""

    name: str
    title: str
    x_label: str
    y_label: str
    series: Mapping[str, tuple[Sequence[Any], Sequence[float]]]
    """Each series' x and y values by its name. Bars take the same words for x in every series."""
    kind: Literal["lines", "points", "bars"] = "lines"

    def write(self, path: Path) -> None:
        """In the format of the extension: SVG, PDF or PNG."""
        import numpy as np

        from workbench.formats.charts.chart import ChartSpec, Series
        from workbench.formats.charts.plots import chart_drawing, xy_drawing
        from workbench.formats.charts.printing import write_picture

        titles = self.x_label, self.y_label
        if self.kind == "bars":
            names = [str(x) for x in next(iter(self.series.values()), ((), ()))[0]]
            series = [Series(name, np.array(ys, float)) for name, (_, ys) in self.series.items()]
            places = np.arange(len(names), dtype=float)
            drawing = chart_drawing(
                ChartSpec("columns", self.title, *titles, names, places, series)
            )
        else:
            drawing = xy_drawing(self.title, titles, self.series, joined=self.kind == "lines")
        write_picture(drawing, path, path.suffix[1:].lower())


Report = Sequence[Table | Plot]


def write_report(report: Iterable[Table | Plot], folder: Path) -> list[Path]:
    """Write each table as `NAME.tsv` and each plot as `NAME.svg`."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for part in report:
        paths.append(folder / f"{part.name}.{'tsv' if isinstance(part, Table) else 'svg'}")
        part.write(paths[-1])
    return paths
