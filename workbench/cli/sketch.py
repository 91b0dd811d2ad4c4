"""`workbench sketch`."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli import options
from workbench.model.text import SentenceMode


@click.command()
@options.inputs_argument
@click.argument("lemma")
@click.option("--pos", metavar="TAG", default="", help="Such as NOUN. By default, the commonest.")
@click.option("--sense", metavar="SENSE", default="", help="Only this sense, such as bank#n#2.")
@click.option("--subcorpus", metavar="NAME", default="", help="Only in this subcorpus, or filter.")
@click.option(
    "--partners", metavar="N", type=click.IntRange(1), help="In a relation. By default, 10."
)
@click.option("--to", metavar="FORMAT", help="One of text, csv, tsv, xlsx, jsonl, pdf, svg, png.")
@options.search_options
def sketch(
    inputs: Sequence[Path],
    lemma: str,
    pos: str,
    sense: str,
    subcorpus: str,
    partners: int | None,
    to: str | None,
    output: Path | None,
    model: str,
    sentences: SentenceMode,
    jobs: int | None,
) -> None:
    """List a word's typical partners in each grammatical relation, with examples.

    \b
    workbench sketch texts power
    workbench sketch study.wbp power --sense power#n#1 -o power.pdf
    """
    from workbench.api.sketching import sketch_in
    from workbench.formats.charts.writing import count_format
    from workbench.formats.writing import check_destination
    from workbench.search.sketches.sketch import PARTNERS

    check_destination(output, inputs)  # Mistakes are told before anything is read.
    to = count_format(to, output)
    with options.searching(inputs, model, sentences, jobs) as searcher:
        result = sketch_in(searcher, lemma, pos, sense, subcorpus, partners or PARTNERS)
    result.write(output, to)
    if not len(result.result.profile.uses):
        options.tell("Nothing matches.")
