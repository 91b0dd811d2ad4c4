"""`workbench experiment`: the thesis's experiments, on data that the user gives."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from workbench.cli import options
from workbench.formats.writing import check_writable

_MOST_PRINTED = 200
"""A table with more rows is only written."""


def _run(inputs: Sequence[Path], folder: Path | None, **chosen: Any) -> None:
    """Run the command's experiment, print its tables, and write them with its plots."""
    from workbench.api import experiments
    from workbench.formats.reports import Table, write_report

    name = click.get_current_context().info_name or ""
    folder = folder or Path(f"{name}-results")
    check_writable(folder)
    with options.progress_bar() as progress:
        report = experiments.experiment(name, inputs, progress=progress, **chosen)
    tables = [part for part in report if isinstance(part, Table)]
    click.echo("\n\n".join(str(table) for table in tables if len(table.rows) <= _MOST_PRINTED))
    names = ", ".join(path.name for path in write_report(report, folder))
    click.echo(f"Written in {folder}: {names}.", err=True)


folder_option = click.option(
    "-o",
    "--output",
    "folder",
    type=options.PATH,
    metavar="DIR",
    help="The folder for tables and plots. By default it is named after the experiment.",
)


@click.group(subcommand_metavar="NAME ...")
def experiment() -> None:
    """Run one of the published experiments, and write its tables and plots."""


corpora_argument = click.argument(
    "corpora", metavar="CORPUS...", nargs=-1, required=True, type=options.PATH
)


@experiment.command("eleven-words")
@corpora_argument
@click.option("--seed", type=int, default=0, help="Chooses the 70/30 split.")
@folder_option
def eleven_words(corpora: tuple[Path, ...], seed: int, folder: Path | None) -> None:
    """The thesis's maximum-entropy tagger on eleven words of semcor.zip."""
    _run(corpora, folder, seed=seed)


@experiment.command("tagging-cost")
@corpora_argument
@click.option(
    "--model",
    "models",
    multiple=True,
    default=("first-sense", "maxent", "fast"),
    show_default=True,
    metavar="NAME|DIR",
    help="A tagger to measure.",
)
@folder_option
def tagging_cost(corpora: tuple[Path, ...], models: tuple[str, ...], folder: Path | None) -> None:
    """How much work a shortlist of senses saves. Of SemCor, the held-out documents count."""
    _run(corpora, folder, model=models)


@experiment.command("pipeline")
@corpora_argument
@click.option("--model", default="pipeline", metavar="NAME|DIR", help="As pipeline:tagger=fast.")
@folder_option
def pipeline(corpora: tuple[Path, ...], model: str, folder: Path | None) -> None:
    """Each stage's precision and coverage. Of SemCor, the held-out documents count."""
    _run(corpora, folder, model=model)


@experiment.command("similarity")
@click.argument("pairs", metavar="PAIRS...", nargs=-1, required=True, type=options.PATH)
@folder_option
def similarity(pairs: tuple[Path, ...], folder: Path | None) -> None:
    """Every measure and option against files of word pairs with people's scores."""
    _run(pairs, folder)


@experiment.command("noun-groups")
@click.argument("groups", type=options.PATH)
@folder_option
def noun_groups(groups: Path, folder: Path | None) -> None:
    """Every algorithm and measure on a table with the columns group, noun and keys."""
    _run([groups], folder)
