"""What of a count or a keyness list goes into a file of each format."""

from workbench.formats.charts.chart import (
    MOST_PAGES,
    PICTURE_FORMATS,
    ROWS_A_PAGE,
    ChartSpec,
    PrintedTable,
)
from workbench.formats.charts.writing import Columns
from workbench.search.counting import layouts
from workbench.search.counting.counts import Count
from workbench.search.counting.keyness import Keyness
from workbench.search.counting.results import CountPlot, Grid


def grid_of(result: Count | Keyness, crossed: bool = True) -> Grid:
    return layouts.grid(result, crossed) if isinstance(result, Count) else result.grid()


def plot_of(result: Count | Keyness) -> CountPlot:
    return layouts.plot(result) if isinstance(result, Count) else result.plot()


def subject_for(
    result: Count | Keyness, to: str, table: bool, crossed: bool = True
) -> Columns | PrintedTable | ChartSpec:
    """A picture is of the plot, unless `table`. It is plain values, for any process to write."""
    if to == "text":
        return grid_of(result, crossed).printed()
    if to not in PICTURE_FORMATS:
        return Columns(result.columns(), result.notes)
    if table:
        return grid_of(result, crossed).printed(MOST_PAGES * ROWS_A_PAGE + 1)
    return plot_of(result).chart
