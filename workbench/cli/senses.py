"""`workbench senses`."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli import options


@click.command()
@click.argument("lemmas", metavar="[LEMMA]...", nargs=-1)
@click.option(
    "--project", metavar="PROJECT", type=options.PATH, help="Use its senses and its groups."
)
@options.inventory_options
@click.option("-o", "--output", type=options.PATH, help="A .csv, .tsv or .xlsx file to write.")
def senses(
    lemmas: Sequence[str],
    project: Path | None,
    inventory: str | None,
    add_senses: Sequence[str],
    sense_map: str | None,
    output: Path | None,
) -> None:
    """Write the senses of some words, or of all, as a table that --inventory reads."""
    from workbench.api import inventories

    with options.progress_bar() as progress:
        found = inventories.senses(
            *lemmas,
            project=project,
            inventory=inventory,
            add_senses=add_senses,
            sense_map=sense_map,
            output=output,
            progress=progress,
        )
    if output is None:
        inventories.write_senses(found, None)
