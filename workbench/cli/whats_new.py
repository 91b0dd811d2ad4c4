"""`workbench whats-new`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from workbench.cli import options
from workbench.model.text import SentenceMode

if TYPE_CHECKING:
    from workbench.api.own_senses import Novelty
    from workbench.formats.tables.rows import Row

_SHOWN = 3
"""A cluster's lines on a terminal."""
_COLUMNS = (
    "lemma", "pos", "lacking", "unfit", "total", "cluster", "size", "no_fit", "document", "left",
    "match", "right",
)  # fmt: skip


def _rows(found: Iterable["Novelty"]) -> Iterator["Row"]:
    for each in found:
        word = each.word
        about = word.lemma, word.pos, word.lacking, word.unfit, word.total
        for number, cluster in enumerate(each.clusters, 1):
            for use in cluster.uses:
                line = round(use.no_fit, 3), use.document, use.left, use.word, use.right
                yield *about, number, len(cluster.uses), *line


def _write_words(header: Sequence[str], rows: Iterable["Row"], out: TextIO) -> None:
    word: object = None
    number: object = None
    shown = 0
    for lemma, pos, lacking, unfit, total, cluster, size, _, _, left, match, right in rows:
        if word != (word := (lemma, pos)):
            why = "not in the inventory" if lacking else "no sense fits"
            print(f"{lemma} {pos}: {why}, {unfit} of {total} uses", file=out)
            number = None
        if number != (number := cluster):
            print(f"  cluster {cluster}, uses: {size}", file=out)
            shown = 0
        if (shown := shown + 1) <= _SHOWN:
            line = f"    {str(left)[-40:]:>40}  [{match}]  {str(right)[:40]}"
            print("".join(c if c.isprintable() else " " for c in line), file=out)


@click.command("whats-new")
@options.inputs_argument
@click.option("--word", "lemmas", metavar="LEMMA", multiple=True, help="Only these words.")
@click.option("--least", metavar="N", type=click.IntRange(1), help="Unfit uses. By default, 2.")
@options.clusters_option
@options.subcorpus_option
@options.lines_to_option
@options.search_options
def whats_new(
    inputs: Sequence[Path],
    lemmas: Sequence[str],
    least: int | None,
    clusters: int | None,
    subcorpus: str | None,
    to: str | None,
    output: Path | None,
    model: str,
    sentences: SentenceMode,
    jobs: int | None,
) -> None:
    """List the words that the inventory lacks or does not fit, with those uses in clusters."""
    from workbench.api.own_senses import novelties
    from workbench.formats.tables.results import result_format, write_results
    from workbench.formats.writing import check_destination
    from workbench.search.novelty import LEAST_USES

    result_format(to, output)
    with options.searching(inputs, model, sentences, jobs) as searcher:
        check_destination(output, searcher.project.own_files)
        found = novelties(searcher, least or LEAST_USES, lemmas, clusters, subcorpus)
    write_results(_COLUMNS, _rows(found), to, output, _write_words)
    if not found:
        options.tell("No word has so many uses that no sense fits.")
