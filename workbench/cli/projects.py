"""`workbench import`, `workbench export` and `workbench subcorpus`."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.analysis.jobs import Settings, TreeSource
from workbench.cli import options
from workbench.formats.diagrams.options import PictureOptions
from workbench.formats.writing import is_named_gold
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode


@click.command("import")
@options.project_argument
@options.inputs_argument
@options.sentences_option
@options.inventory_options
@click.option(
    "--annotator", metavar="NAME", help="Whose the files' tags are. By default, the file's."
)
@click.option(
    "--metadata",
    metavar="TABLE",
    type=options.PATH,
    help="A table with a row for each document, and a column for each field.",
)
@click.option("--name-fields", metavar="PATTERN", help='Fields in the names: "{year}-{president}".')
def import_(
    path: Path,
    inputs: Sequence[Path],
    sentences: SentenceMode,
    inventory: str | None,
    add_senses: Sequence[str],
    sense_map: str | None,
    annotator: str | None,
    metadata: Path | None,
    name_fields: str | None,
) -> None:
    """Store files and folders in a project, which is made if need be."""
    from workbench.api.inventories import import_with, read_choices
    from workbench.editing.documents.describing import descriptions
    from workbench.editing.project import Project, check_name
    from workbench.formats.reading import read_files

    check_name(path)
    with options.progress_bar() as progress:
        choices = read_choices(inventory, add_senses, sense_map, progress)
    tables = [metadata] if metadata else []
    found = list(read_files(inputs, sentences, options.bad_file, but=tables))
    names = [(imported.document.name, imported.source) for imported in found]
    fields, missed = descriptions(names, metadata, name_fields)
    with Project(path) if path.exists() else Project.create(path) as project:
        new, notes = import_with(project, found, annotator, *choices, fields)
    for note in (*notes, *missed):
        options.tell(note)
    count = sum(len(rows.sentences) for rows in new)
    click.echo(f"Stored in {path}: documents {len(new):,}, sentences {count:,}.", err=True)


@click.command()
@options.project_argument
@options.to_option
@options.output_option
@click.option(
    "--confirmed-only/--with-suggestions",
    default=None,
    help="Leave out, or write, senses that nobody confirmed. By default, only keys, Raganato and "
    "files named gold leave them out.",
)
@click.option("--annotator", metavar="NAME", help="Use only this person's decisions.")
@options.subcorpus_option
@options.model_option
@options.tree_from_option
@options.no_links_option
@options.jobs_option
@options.picture_options
def export(
    path: Path,
    to: str | None,
    output: Path | None,
    confirmed_only: bool | None,
    annotator: str | None,
    subcorpus: str | None,
    model: str,
    tree_from: TreeSource,
    no_links: bool,
    jobs: int | None,
    picture: PictureOptions,
) -> None:
    """Write a project as a tagged corpus, first finishing its analysis."""
    from workbench.api.exporting import Export, export_project
    from workbench.editing.project_suffix import is_project

    if not is_project(path):
        raise WorkbenchError(f"{path.name} is no project. Use `workbench tag` on a text.")
    request = Export(output, to, confirmed_only, annotator, picture=picture, subcorpus=subcorpus)
    with options.progress_bar() as progress:
        if note := export_project(
            path, request, Settings(model, tree_from=tree_from, links=not no_links), jobs, progress
        ):
            options.bad_file(WorkbenchError(note))
    if confirmed_only is None and request.leaves_out_suggestions and not is_named_gold(output):
        options.tell("Only people's tags were written. --with-suggestions adds the model's.")


@click.command()
@options.project_argument
@click.argument("name", required=False)
@click.argument("text", metavar="[FILTER]", required=False)
@click.option("--remove", is_flag=True, help="Remove NAME. Its texts stay.")
def subcorpus(path: Path, name: str | None, text: str | None, remove: bool) -> None:
    """Save a filter on metadata as a subcorpus, or list the subcorpora.

    \b
    workbench subcorpus study.wbp late 'party="Whig|Republican" & year>=1850'
    """
    from workbench.api.metadata import remove_subcorpus, save_subcorpus, subcorpora
    from workbench.editing.project import Project

    if (name is not None) + (text is not None) + remove not in (0, 2):
        raise click.UsageError("Give a NAME with a FILTER or with --remove, or neither.")
    with Project(path) as project:
        if name is not None and text is not None:
            count = len(save_subcorpus(project, name, text))
            click.echo(
                f"Saved {name}: sentences {count:,} of {project.sentence_count:,}.", err=True
            )
        elif name is not None:
            remove_subcorpus(project, name)
        else:
            for saved in subcorpora(project).items():
                click.echo("\t".join(saved))
