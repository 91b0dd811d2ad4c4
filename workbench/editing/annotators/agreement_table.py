"""Writing two annotators' agreement to a file."""

from collections.abc import Iterable
from pathlib import Path

from workbench.evaluation.agreement import AgreementReport
from workbench.formats.tables.results import write_results
from workbench.formats.writing import check_destination


def export_agreement(report: AgreementReport, path: Path, inputs: Iterable[Path]) -> None:
    """In the format that the extension implies. No file of `inputs` is ever replaced."""
    check_destination(path, inputs)
    table = report.table()
    rows = [[round(c, 4) if isinstance(c, float) else c for c in row] for row in table.rows]
    write_results(table.columns, rows, None, path)
