"""`workbench experiment`: the thesis's experiments, on data that the user gives."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli import options

if TYPE_CHECKING:
    from workbench.experiments.reports import Report

folder_option = click.option(
    "-o",
    "--output",
    "folder",
    type=options.PATH,
    metavar="DIR",
    help="The folder for tables and plots. By default it is named after the experiment.",
)


def show(report: "Report", folder: Path | None) -> None:
    """Print the tables, and write them with the plots."""
    from workbench.experiments.reports import Table, write_report

    click.echo("\n\n".join(str(part) for part in report if isinstance(part, Table)))
    folder = folder or Path(f"{click.get_current_context().info_name}-results")
    names = ", ".join(path.name for path in write_report(report, folder))
    click.echo(f"Written in {folder}: {names}.", err=True)


@click.group(subcommand_metavar="NAME ...")
def experiment() -> None:
    """Run one of the published experiments, and write its tables and plots."""
