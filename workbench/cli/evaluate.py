"""`workbench evaluate`."""

import json
from pathlib import Path

import click

from workbench.analysis.jobs import Settings
from workbench.cli import options


@click.command()
@click.argument("gold", type=options.PATH)
@click.argument("predictions", type=options.PATH, required=False)
@options.model_option
@click.option("--json", "as_json", is_flag=True, help="Print an object of fractions.")
def evaluate(gold: Path, predictions: Path | None, model: str, as_json: bool) -> None:
    """Score sense tags, or with no PREDICTIONS a model.

    Each may be a project, a tagged corpus or a key file.
    """
    from workbench.editing import evaluating

    with options.progress_bar() as progress:
        score = evaluating.evaluate(gold, predictions, Settings(model), progress)
    figures = {"precision": score.precision, "recall": score.recall, "f1": score.f1}
    if as_json:
        click.echo(
            json.dumps(figures | {"instances": score.instances, "attempted": score.attempted})
        )
        return
    click.echo(f"{'instances':<10}{score.instances:>8,}\n{'attempted':<10}{score.attempted:>8,}")
    for name, value in figures.items():
        click.echo(f"{name:<10}{value:>8.1%}")
