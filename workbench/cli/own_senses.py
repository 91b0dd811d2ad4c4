"""`workbench own-senses`."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli import options
from workbench.lazy_imports import lazy_imports
from workbench.model.errors import WorkbenchError

with lazy_imports():
    from workbench.editing.project import Project


_examples = click.option("--example", "examples", multiple=True, help="Once for each sentence.")


@click.group("own-senses")
def own_senses() -> None:
    """List, add, edit, merge, split, delete and import a project's own senses."""


@own_senses.command("list")
@options.project_argument
@click.argument("lemmas", metavar="[LEMMA]...", nargs=-1)
@click.option("-o", "--output", type=options.PATH, help="A .csv, .tsv or .xlsx file to write.")
@options.model_option
@options.jobs_option
def list_(
    path: Path, lemmas: Sequence[str], output: Path | None, model: str, jobs: int | None
) -> None:
    """Export the own senses, or all senses of some words, with their uses counted."""
    from workbench.api.own_senses import list_senses
    from workbench.formats.tables.sense_tables import write_table
    from workbench.formats.writing import check_destination
    from workbench.search.entries import entry_cells

    with options.searching(path, model, "auto", jobs) as searcher:
        check_destination(output, searcher.project.own_files)
        found = list_senses(searcher, lemmas)
    write_table(entry_cells(found), output)


@own_senses.command()
@options.project_argument
@click.argument("lemma")
@click.argument("pos")
@click.argument("gloss")
@_examples
@click.option("--uses", metavar="QUERY", help="Tag the word's uses that this matches.")
@click.option("--cluster", metavar="N", type=click.IntRange(1), help="Tag that of whats-new.")
@options.clusters_option
@options.model_option
def add(
    path: Path,
    lemma: str,
    pos: str,
    gloss: str,
    examples: Sequence[str],
    uses: str | None,
    cluster: int | None,
    clusters: int | None,
    model: str,
) -> None:
    """Add a sense, and print its key."""
    from workbench.api import own_senses as api
    from workbench.editing.own_senses import new_sense

    if uses and cluster:
        raise click.UsageError("Give --uses or --cluster, not both.")
    tag, chosen = new_sense(lemma, pos, gloss).pos, uses or ""
    with Project(path) as project:
        if cluster:
            words = api.whats_new(project, lemma, clusters=clusters, model=model)
            found = [c for each in words if each.word.pos == tag for c in each.clusters]
            if cluster > len(found):
                raise WorkbenchError(f"{lemma} has no cluster {cluster}. See whats-new --word.")
        given = found[cluster - 1].uses if cluster else chosen
        click.echo(
            api.add_sense(project, lemma, pos, gloss, *examples, uses=given, model=model).key
        )


@own_senses.command()
@options.project_argument
@click.argument("key")
@click.option("--gloss")
@_examples
def edit(path: Path, key: str, gloss: str | None, examples: Sequence[str]) -> None:
    """Replace a sense's gloss, or its examples."""
    from workbench.api.own_senses import edit_sense

    if gloss is None and not examples:
        raise click.UsageError("Give --gloss or --example.")
    with Project(path) as project:
        edit_sense(project, key, gloss, *examples)


@own_senses.command()
@options.project_argument
@click.argument("keys", metavar="KEY...", nargs=-1, required=True)
@click.option("--into", metavar="KEY", required=True, help="Any other sense of the word.")
def merge(path: Path, keys: Sequence[str], into: str) -> None:
    """Move senses' tags to another sense, and delete them."""
    from workbench.api.own_senses import merge_senses

    with Project(path) as project:
        merge_senses(project, *keys, into=into)


@own_senses.command()
@options.project_argument
@click.argument("key")
@click.argument("gloss")
@_examples
@click.option("--uses", metavar="QUERY", required=True, help="Which of its uses move.")
@options.model_option
def split(path: Path, key: str, gloss: str, examples: Sequence[str], uses: str, model: str) -> None:
    """Make a new sense of some of a sense's uses, and print its key."""
    from workbench.api.own_senses import split_sense

    with Project(path) as project:
        click.echo(split_sense(project, key, gloss, *examples, uses=uses, model=model).key)


@own_senses.command()
@options.project_argument
@click.argument("keys", metavar="KEY...", nargs=-1, required=True)
@click.option("--with-tags", is_flag=True, help="Even if words are tagged with them.")
def delete(path: Path, keys: Sequence[str], with_tags: bool) -> None:
    """Delete senses."""
    from workbench.api.own_senses import delete_senses
    from workbench.editing.own_senses import own_sense, tags_on

    with Project(path) as project:
        tags = tags_on(project, [own_sense(project, key).key for key in keys])
        if tags and not with_tags:
            raise WorkbenchError(
                f"Tags that would be lost: {len(tags):,}. Use merge, or give --with-tags."
            )
        delete_senses(project, *keys)


@own_senses.command("import")
@options.project_argument
@click.argument("table", type=options.PATH)
def import_(path: Path, table: Path) -> None:
    """Take a sense table's rows as own senses."""
    from workbench.api.own_senses import import_senses

    with Project(path) as project:
        options.tell(str(import_senses(project, table)))
