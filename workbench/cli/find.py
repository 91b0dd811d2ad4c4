"""`workbench find`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from workbench.analysis.jobs import Settings
from workbench.cli import options
from workbench.model.text import SentenceMode


@click.command()
@options.inputs_argument
@click.argument("query")
@click.option("--sample", metavar="N", type=click.IntRange(1), help="Only N lines, at random.")
@click.option("--seed", metavar="S", type=click.IntRange(0), help="Which sample. By default, 0.")
@options.subcorpus_option
@options.lines_to_option
@options.search_options
def find(
    inputs: Sequence[Path],
    query: str,
    sample: int | None,
    seed: int | None,
    subcorpus: str | None,
    to: str | None,
    output: Path | None,
    model: str,
    sentences: SentenceMode,
    jobs: int | None,
) -> None:
    """Search a project, or files and folders, with CQL or a Grew pattern.

    \b
    workbench find texts '[lemma="give"] []{0,2} [isa="person#1"]'
    workbench find texts 'pattern { V[lemma=get]; W -[aux:pass]-> V }'
    """
    from workbench.api.finding import opened, write_found
    from workbench.formats.tables.results import result_format
    from workbench.search.engine import parse_query

    if seed is not None and sample is None:
        raise click.UsageError("--seed needs --sample.")
    parse_query(query)  # Mistakes are told before anything is read.
    result_format(to, output)
    with options.progress_bar() as bar:

        def progress(task: str, done: int, total: int) -> None:
            """Lines on a terminal show the progress themselves, and a bar would run into them."""
            mixed = task == "Analysing" and not (output or sample) and sys.stdout.isatty()
            bar("" if mixed else task, done, total)

        callbacks = options.callbacks(progress, progress)
        with opened(inputs, Settings(model), sentences, jobs, callbacks) as searcher:
            if not write_found(searcher, query, sample, seed or 0, to, output, subcorpus):
                options.tell("Nothing matches.")
