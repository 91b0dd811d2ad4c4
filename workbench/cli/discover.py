"""`workbench discover`."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli import options


def _cluster_name(value: str) -> tuple[int, str]:
    number, _, name = value.partition("=")
    if not number.isdecimal() or len(name.split()) != 1:
        raise click.UsageError(f"{value!r} names no cluster. Write it as 1=bass#2 or 1=music.")
    return int(number), name.strip()


@click.command()
@click.argument("word")
@click.argument("corpora", metavar="INPUT...", nargs=-1, required=True, type=options.PATH)
@click.option("--clusters", type=click.IntRange(1, 30), default=5, show_default=True)
@click.option(
    "--dendrogram", type=options.PATH, metavar="FILE", help="Draw the tree: SVG, PDF or PNG."
)
@click.option("--name", "names", multiple=True, metavar="N=SENSE", help="Name a cluster.")
@click.option(
    "-o", "--output", type=options.PATH, metavar="DIR", help="Save the named clusters as a tagger."
)
def discover(
    word: str,
    corpora: Sequence[Path],
    clusters: int,
    dendrogram: Path | None,
    names: Sequence[str],
    output: Path | None,
) -> None:
    """Find a word's senses by clustering its contexts."""
    from workbench.api import discovery

    named = dict(map(_cluster_name, names))
    if bool(named) != bool(output):
        raise click.UsageError("Give --name and -o together: the names make the tagger.")
    if dendrogram and dendrogram.suffix.lower() not in (".svg", ".pdf", ".png"):
        raise click.UsageError("A dendrogram's file must end in .svg, .pdf or .png.")
    with options.progress_bar() as progress:
        uses = discovery.discover(word, corpora, progress=progress)
    clustering = uses.clustering(clusters)
    for number, cluster in enumerate(clustering.clusters, 1):
        size = f"{len(cluster.members):,} use{'s' * (len(cluster.members) > 1)}"
        click.echo(f"{number}. {size}.  {'; '.join(cluster.features)}")
        for member in cluster.members[:3]:
            click.echo(f"   {member.before:>60} [{member.word}] {member.after}")
    if dendrogram:
        discovery.dendrogram(clustering).write(dendrogram)
    if output:
        uses.save_tagger(clusters, named, output)
