"""`workbench experiment`: the thesis's experiments, on data that the user gives."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.cli import options
from workbench.formats.writing import check_writable
from workbench.model.progress import Progress

if TYPE_CHECKING:
    from workbench.formats.reports import Report

_MOST_PRINTED = 200
"""A table with more rows is only written."""


def _show(report: "Report", folder: Path) -> None:
    from workbench.formats.reports import Table, write_report

    tables = [part for part in report if isinstance(part, Table)]
    click.echo("\n\n".join(str(table) for table in tables if len(table.rows) <= _MOST_PRINTED))
    names = ", ".join(path.name for path in write_report(report, folder))
    click.echo(f"Written in {folder}: {names}.", err=True)


def _reported(run: Callable[..., "Report"]) -> Callable[..., None]:
    """Run an experiment under a progress bar, print its tables, and write them with its plots."""

    @click.option(
        "-o",
        "--output",
        "folder",
        type=options.PATH,
        metavar="DIR",
        help="The folder for tables and plots. By default it is named after the experiment.",
    )
    @wraps(run)
    def command(folder: Path | None, **values: Any) -> None:
        folder = folder or Path(f"{click.get_current_context().info_name}-results")
        check_writable(folder)
        with options.progress_bar() as progress:
            report = run(**values, progress=progress)
        _show(report, folder)

    return command


@click.group(subcommand_metavar="NAME ...")
def experiment() -> None:
    """Run one of the published experiments, and write its tables and plots."""


corpora_argument = click.argument(
    "corpora", metavar="CORPUS...", nargs=-1, required=True, type=options.PATH
)


@experiment.command("eleven-words")
@corpora_argument
@click.option("--seed", type=int, default=0, help="Chooses the 70/30 split.")
@_reported
def eleven_words(corpora: tuple[Path, ...], seed: int, progress: Progress) -> "Report":
    """The thesis's maximum-entropy tagger on eleven words of semcor.zip."""
    from workbench.api import experiments

    return experiments.eleven_words(corpora, seed, progress)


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
@_reported
def tagging_cost(
    corpora: tuple[Path, ...], models: tuple[str, ...], progress: Progress
) -> "Report":
    """How much work a shortlist of senses saves. Of SemCor, the held-out documents count."""
    from workbench.api import experiments

    return experiments.cost_of_tagging(corpora, models, progress)


@experiment.command("pipeline")
@corpora_argument
@click.option("--model", default="pipeline", metavar="NAME|DIR", help="As pipeline:tagger=fast.")
@_reported
def pipeline(corpora: tuple[Path, ...], model: str, progress: Progress) -> "Report":
    """Each stage's precision and coverage. Of SemCor, the held-out documents count."""
    from workbench.api import experiments

    return experiments.pipeline_stages(corpora, model, progress)


@experiment.command("similarity")
@click.argument("pairs", metavar="PAIRS...", nargs=-1, required=True, type=options.PATH)
@_reported
def similarity(pairs: tuple[Path, ...], progress: Progress) -> "Report":
    """Every measure and option against files of word pairs with people's scores."""
    from workbench.evaluation.similarity.word_pairs import similarity_experiment

    return similarity_experiment(pairs, progress)


@experiment.command("noun-groups")
@click.argument("groups", type=options.PATH)
@_reported
def noun_groups(groups: Path, progress: Progress) -> "Report":
    """Every algorithm and measure on a table with the columns group, noun and keys."""
    from workbench.evaluation.similarity.noun_groups import noun_groups_experiment

    return noun_groups_experiment(groups, progress)
