"""`workbench count`, `keyness` and `sample`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.cli import options
from workbench.model.text import SentenceMode

if TYPE_CHECKING:
    from workbench.api.counting import Counted

_to_option = click.option(
    "--to", metavar="FORMAT", help="One of text, csv, tsv, xlsx, jsonl, or a plot: svg, pdf, png."
)
_table_option = click.option("--table", is_flag=True, help="A picture is of the table.")


def _format(to: str | None, output: Path | None, inputs: Sequence[Path]) -> str:
    from workbench.formats.charts.writing import count_format
    from workbench.formats.writing import check_destination

    check_destination(output, inputs)
    return count_format(to, output)


def _write(
    counted: "Counted", to: str, output: Path | None, table: bool, measure: str | None = None
) -> None:
    from workbench.formats.charts.chart import PICTURE_FORMATS

    if output and to in PICTURE_FORMATS and not table:
        counted.plot(output, to, measure=measure)
    else:
        counted.write(output, to, measure=measure)
    if counted.result.warning and (output or to != "text"):
        options.tell(counted.result.warning)


@click.command()
@options.inputs_argument
@click.argument("query")
@click.option("--by", metavar="FIELD", multiple=True, help="An attribute or a metadata field.")
@options.subcorpus_option
@click.option("--zeros", is_flag=True, help="List a value in the groups that lack it, too.")
@click.option(
    "--measure",
    type=click.Choice(["count", "per-million", "share", "estimate"]),
    help="What a plot or a cross-table shows.",
)
@click.option(
    "--width",
    metavar="POINTS",
    type=click.FloatRange(0.1, 100),
    help="How wide an interval may be, for the advice on a sample's size. By default, 20.",
)
@_to_option
@_table_option
@options.search_options
def count(
    inputs: Sequence[Path],
    query: str,
    by: Sequence[str],
    subcorpus: str | None,
    zeros: bool,
    measure: str | None,
    width: float | None,
    to: str | None,
    table: bool,
    output: Path | None,
    model: str,
    sentences: SentenceMode,
    jobs: int | None,
) -> None:
    """Count a query's matches, by attributes of the matched word and by metadata.

    \b
    workbench count texts '[upos="VERB"]' --by lemma
    workbench count study.wbp '[lemma="union"]' --by sense --by party -o union.pdf
    """
    from workbench.api.counting import Counted, count_in
    from workbench.search.counting.samples import saved_samples
    from workbench.search.counting.wording import query_text
    from workbench.search.engine import parse_query

    parse_query(query)  # Mistakes are told before anything is read.
    to = _format(to, output, inputs)
    with options.searching(inputs, model, sentences, jobs) as searcher:
        result = count_in(searcher, query, by, subcorpus, zeros)
        counted = Counted(result, searcher.project.own_files)
        sampled = [query_text(sample.query) for sample in saved_samples(searcher.project)]
    _write(counted, to, output, table, measure)
    if not len(result.table.matches):
        options.tell("Nothing matches.")
    if sampled and "sense" in by and not result.draw:
        options.tell(f"For intervals, count a query that has a sample: {' or '.join(sampled)}")
    if advice := result.advice(width / 100) if width else result.advice():
        options.tell(advice)


@click.command()
@options.inputs_argument
@click.option("--focus", metavar="NAME", required=True, help="A subcorpus, or a filter.")
@click.option("--reference", metavar="NAME", help="Another. By default, the rest.")
@click.option("--by", metavar="ATTRIBUTE", default="lemma", help="Such as lemma, sense or word.")
@_to_option
@_table_option
@options.search_options
def keyness(
    inputs: Sequence[Path],
    focus: str,
    reference: str | None,
    by: str,
    to: str | None,
    table: bool,
    output: Path | None,
    model: str,
    sentences: SentenceMode,
    jobs: int | None,
) -> None:
    """List the lemmas or senses that set one subcorpus apart from another.

    \b
    workbench keyness study.wbp --focus 'party="Whig"' --by sense
    """
    from workbench.api.counting import Counted, keyness_in

    to = _format(to, output, inputs)
    with options.searching(inputs, model, sentences, jobs) as searcher:
        counted = Counted(keyness_in(searcher, focus, reference, by), searcher.project.own_files)
    _write(counted, to, output, table)


@click.command()
@click.argument("project", type=options.PATH)
@click.argument("query")
@click.argument("size", type=click.IntRange(1))
@click.option("--seed", metavar="S", type=click.IntRange(0), default=0, help="By default, 0.")
@click.option("--by", metavar="FIELD", default="", help="SIZE lines for each of its values.")
@options.lines_to_option
@options.output_option
@options.model_option
@options.jobs_option
def sample(
    project: Path,
    query: str,
    size: int,
    seed: int,
    by: str,
    to: str | None,
    output: Path | None,
    model: str,
    jobs: int | None,
) -> None:
    """Save a random sample of a query's lines in a project, and list them.

    Once they are checked, `count --by sense` gives each share with an interval.
    """
    from workbench.api.counting import draw_in
    from workbench.api.finding import write_matches
    from workbench.editing.project import Project, check_name
    from workbench.formats.tables.results import result_format
    from workbench.formats.writing import check_destination
    from workbench.search.counting.samples import Sample
    from workbench.search.plain import Query

    check_name(project)
    to = result_format(to, output)
    with Project(project) as held, options.searching(held, model, "auto", jobs) as searcher:
        check_destination(output, held.own_files)
        lines = draw_in(searcher, held, Sample(Query("query", query), size, seed, by))
    write_matches([lines], to, output)
