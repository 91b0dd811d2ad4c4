"""`workbench agree`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from workbench.cli import options


@click.command()
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH, required=False)
@click.option("--between", nargs=2, metavar="NAME NAME", help="Two annotators of the project A.")
@options.sense_map_option
@options.output_option
@options.json_option
def agree(
    a: Path,
    b: Path | None,
    between: tuple[str, str] | None,
    sense_map: str | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Measure the agreement of two annotators, on senses, links, trees and parts of speech.

    A and B may be projects, tagged corpora or key files. A project alone holds both annotators.
    -o writes the table too, as CSV, TSV, XLSX or JSON Lines.
    """
    from workbench.api import agreement

    with options.progress_bar() as progress:
        found = agreement.agree(
            a, b, between=between, sense_map=sense_map, output=output, progress=progress
        )
    if as_json:
        figures = asdict(found)
        click.echo(json.dumps(figures.pop("senses") | figures))
        return
    click.echo(found.table())
