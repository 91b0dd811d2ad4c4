"""`workbench group`."""

import json
from pathlib import Path
from typing import Any

import click

from workbench.cli import options
from workbench.cli.similarity import chosen_options, measure_options, tell_unknown
from workbench.lexicon.similarity.catalogue import ALGORITHMS, DEFAULT


@click.command()
@click.argument("nouns", metavar="[NOUN...]", nargs=-1)
@click.option(
    "--groups",
    type=options.PATH,
    metavar="FILE",
    help="One group a line, with spaces between nouns and _ inside them. - is standard input.",
)
@click.option(
    "--algorithm",
    type=click.Choice([DEFAULT, *ALGORITHMS], case_sensitive=False),
    metavar="NAME",
    help=f"{DEFAULT}, {', '.join(ALGORITHMS)}. A --measure alone means related.",
)
@click.option(
    "--threshold",
    type=click.FloatRange(min=0),
    help="The least similarity for related, share for exclusive, or support for default.",
)
@click.option("--support", is_flag=True, help="Also give each sense's support.")
@measure_options
def group(
    nouns: tuple[str, ...],
    groups: Path | None,
    algorithm: str | None,
    threshold: float | None,
    support: bool,
    measure: str,
    **rest: Any,
) -> None:
    """Give each of some related nouns the sense that best fits the others."""
    if bool(nouns) == bool(groups):
        raise click.UsageError("Give either nouns or --groups.")
    from workbench.formats.tables.word_lists import read_groups

    lines = read_groups(groups) if groups else [list(nouns)]

    from workbench.lexicon.similarity.learned.grouping import label_group

    chosen = chosen_options(**rest)
    unknown: dict[str, None] = {}
    with options.progress_bar() as progress:
        for done, line in enumerate(lines):
            objects: list[dict[str, object]] = []
            for noun in label_group(line, algorithm, measure, threshold, chosen, progress):
                objects.append({"noun": noun.noun, "sense": noun.sense and noun.sense.key})
                if support:
                    values = zip(noun.senses, noun.support, strict=True)
                    objects[-1]["support"] = {sense.key: round(x, 4) for sense, x in values}
                if not noun.senses:
                    unknown[noun.noun] = None
            click.echo(json.dumps(objects, ensure_ascii=False))
            progress("Labelling groups", done + 1, len(lines))
    tell_unknown(unknown, "such nouns get no sense")
