"""`workbench agree`."""

import json
from dataclasses import asdict, astuple
from pathlib import Path

import click

from workbench.cli import options


@click.command()
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH, required=False)
@click.option("--between", nargs=2, metavar="NAME NAME", help="Two annotators of the project A.")
@options.sense_map_option
@click.option("--json", "as_json", is_flag=True, help="Print an object of fractions.")
def agree(
    a: Path, b: Path | None, between: tuple[str, str] | None, sense_map: str | None, as_json: bool
) -> None:
    """Measure the agreement of two annotators, on senses and on links.

    A and B may be projects, tagged corpora or key files. A project alone holds both annotators.
    """
    from workbench.api import agreement
    from workbench.formats.reports import Table

    found = agreement.agree(a, b, between=between, sense_map=sense_map)
    if as_json:
        figures = asdict(found)
        click.echo(json.dumps(figures.pop("senses") | figures))
        return
    rows = [("all senses", found.senses), ("all links", found.links), *found.lemmas.items()]
    cells = [(name, *astuple(figures)) for name, figures in rows if figures.items]
    click.echo(Table("", "", ("", "items", "observed", "kappa"), cells, decimals=3))
