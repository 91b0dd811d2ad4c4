"""An experiment's tables and plots, as plain values that can be printed or written to a folder."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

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
    series: Mapping[str, tuple[Sequence[float] | Sequence[str], Sequence[float]]]
    """Each series' x and y values by its name. Bars take the same words for x in every series."""
    kind: Literal["lines", "points", "bars"] = "lines"

    def write(self, path: Path) -> None:
        """In the format of the extension: SVG, PDF or PNG."""
        from matplotlib.figure import Figure

        figure = Figure(figsize=(8, 4.8), layout="constrained")
        axes = figure.add_subplot(title=self.title, xlabel=self.x_label, ylabel=self.y_label)
        for at, (label, (xs, ys)) in enumerate(self.series.items()):
            if self.kind == "bars":
                width = 0.8 / len(self.series)
                lefts = [place - 0.4 + at * width for place in range(len(xs))]
                axes.bar(lefts, ys, width, align="edge", label=label)
                axes.set_xticks(range(len(xs)), map(str, xs), rotation=45, ha="right")
            else:
                line = ("-", "--", "-.", ":")[at % 4] if self.kind == "lines" else ""
                axes.plot(xs, ys, line + "os^Dv"[at % 5], markersize=3.5, label=label)
        axes.grid(alpha=0.3)
        if len(self.series) > 1:
            figure.legend(loc="outside right center", frameon=False)
        with written_whole(path) as draft:
            figure.savefig(draft, format=path.suffix[1:])


Report = Sequence[Table | Plot]


def write_report(report: Iterable[Table | Plot], folder: Path) -> list[Path]:
    """Write each table as `NAME.tsv` and each plot as `NAME.svg`."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for part in report:
        paths.append(folder / f"{part.name}.{'tsv' if isinstance(part, Table) else 'svg'}")
        part.write(paths[-1])
    return paths
