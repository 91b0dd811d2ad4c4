"""`workbench evaluate`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli import options

if TYPE_CHECKING:
    from workbench.evaluation.scoring import Grain


@click.command()
@click.argument("gold", type=options.PATH)
@click.argument("predictions", type=options.PATH, required=False)
@options.model_option
@click.option(
    "--grain",
    type=click.Choice(["fine", "coarse", "mixed"]),
    help="How near a sense must be to count. The last two need a sense map, or a .sensemap file "
    "beside GOLD. By default, coarse where there are groups, and else fine.",
)
@click.option(
    "--confirmed-only",
    is_flag=True,
    help="Score a person: leave out the suggestions in PREDICTIONS that nobody confirmed.",
)
@options.inventory_options
@options.json_option
def evaluate(
    gold: Path,
    predictions: Path | None,
    model: str,
    grain: "Grain | None",
    confirmed_only: bool,
    inventory: str | None,
    add_senses: Sequence[str],
    sense_map: str | None,
    as_json: bool,
) -> None:
    """Score sense tags and trees, or with no PREDICTIONS a model.

    Each may be a project, a tagged corpus, a lexical sample or a key file. Trees are scored
    between CoNLL-U files or projects, as UD's `udeval` scores them.
    """
    from workbench.api.evaluation import evaluate as score

    with options.progress_bar() as progress:
        evaluation = score(
            gold,
            predictions,
            model=model,
            grain=grain,
            confirmed_only=confirmed_only,
            inventory=inventory,
            add_senses=add_senses,
            sense_map=sense_map,
            progress=progress,
        )
    click.echo(json.dumps(evaluation.figures()) if as_json else evaluation)
