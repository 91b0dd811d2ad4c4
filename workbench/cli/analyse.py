"""`workbench tag` and `workbench parse`."""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.analysis.jobs import Ranker, Settings, TreeSource
from workbench.cli import options
from workbench.formats.diagrams.options import PictureOptions
from workbench.model.errors import WorkbenchError
from workbench.model.text import SentenceMode

if TYPE_CHECKING:
    from workbench.api.parses import ArcEnds, LinkEnds
    from workbench.api.runs import Destination, Run

inputs_argument = click.argument("inputs", metavar="INPUT...", nargs=-1, type=options.PATH)
text_option = click.option("--text", help="Analyse this, in place of files.")
output_option = click.option(
    "-o",
    "--output",
    type=click.Path(readable=False),  # A `Path` would lose the last slash.
    help="The file to write, whose extension implies the format. FOLDER/ gets one for each input.",
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Send the texts to this Dask cluster to be analysed."
)


def _given(inputs: Sequence[Path], text: str | None) -> Sequence[Path] | str:
    if bool(inputs) == (text is not None):
        raise click.UsageError("Give either files (- for standard input) or --text.")
    return inputs if text is None else text


def _write(run: "Run", destination: "Destination") -> None:
    from workbench.api.runs import write_run

    # Results that go to the terminal are their own sign of progress, and a bar would garble them.
    on_screen = destination.path is None and sys.stdout.isatty()
    with options.progress_bar() as bar:
        progress = (lambda *_: bar("", 0, 0)) if on_screen else bar
        write_run(run, destination, options.callbacks(bar, progress))


@click.command()
@inputs_argument
@text_option
@options.to_option
@output_option
@options.model_option
@options.inventory_options
@options.tree_from_option
@options.no_links_option
@click.option(
    "--learn-from", metavar="PROJECT", type=options.PATH, help="Follow this project's own tags."
)
@options.jobs_option
@scheduler_option
@options.sentences_option
@options.picture_options
def tag(
    inputs: Sequence[Path],
    text: str | None,
    to: str | None,
    output: str | None,
    model: str,
    inventory: str | None,
    add_senses: Sequence[str],
    sense_map: str | None,
    tree_from: TreeSource,
    no_links: bool,
    learn_from: Path | None,
    jobs: int | None,
    scheduler: str | None,
    sentences: SentenceMode,
    picture: PictureOptions,
) -> None:
    """Tag every content word with its likeliest sense."""
    from workbench.api.runs import Run, destination_for
    from workbench.api.settings import settings_for

    given, destination = _given(inputs, text), destination_for(to, output, picture)
    wants = destination.format.wants
    with options.progress_bar() as bar:
        settings = settings_for(
            model, tree_from, not no_links, inventory, add_senses, sense_map, learn_from, bar
        )
    _write(Run(given, wants, settings, sentences, jobs, scheduler, learn_from), destination)


def _link(value: str) -> "LinkEnds":
    fields = [field.strip() for field in value.split(",")]
    if len(fields) not in (2, 3) or not all(map(str.isdecimal, fields[:2])):
        raise click.UsageError(f"{value!r} is no link. Write two token numbers, as 2,5 or 2,5,MV.")
    return int(fields[0]), int(fields[1]), "".join(fields[2:])


def _arc(value: str) -> "ArcEnds":
    if not (found := re.fullmatch(r"(\d+)=(\d+)(?::(.+))?", "".join(value.split()))):
        raise click.UsageError(
            f"{value!r} is no arc. Write a token and its head, as 7=2 or 7=2:obl."
        )
    return int(found[1]), int(found[2]), found[3] or ""


def _pos(value: str) -> tuple[int, str]:
    token, _, pos = value.partition("=")
    if not token.strip().isdecimal() or not pos:
        raise click.UsageError(f"{value!r} is no part of speech. Write it as 2=VERB.")
    return int(token), pos.strip().upper()


@click.command()
@inputs_argument
@text_option
@options.to_option
@output_option
@click.option(
    "--ranker",
    type=click.Choice(["learned", "cost"]),
    default="learned",
    help="`cost` uses the dictionary alone, with no trained model.",
)
@click.option("--top", type=click.IntRange(1, 100_000), default=1, help="List the N best linkages.")
@click.option(
    "--accept", multiple=True, metavar="I,J[,LABEL]", help="Keep linkages with this link."
)
@click.option(
    "--reject", multiple=True, metavar="I,J[,LABEL]", help="Drop linkages with this link."
)
@click.option(
    "--head", multiple=True, metavar="I=J[:RELATION]", help="Token I has the head J. 0 is the root."
)
@click.option(
    "--reject-head", multiple=True, metavar="I=J[:RELATION]", help="Token I has not the head J."
)
@click.option("--tree", is_flag=True, help="Put the dependency tree in JSON Lines too.")
@click.option("--pos", multiple=True, metavar="I=UPOS", help="Fix a token's part of speech.")
@options.model_option
@options.tree_from_option
@options.no_links_option
@options.jobs_option
@scheduler_option
@options.sentences_option
@options.picture_options
@click.option(
    "--compare",
    is_flag=True,
    help="Draw two parses together: without and with your decisions, or else the best two.",
)
def parse(
    inputs: Sequence[Path],
    text: str | None,
    to: str | None,
    output: str | None,
    ranker: Ranker,
    top: int,
    tree: bool,
    accept: Sequence[str],
    reject: Sequence[str],
    pos: Sequence[str],
    head: Sequence[str],
    reject_head: Sequence[str],
    model: str,
    tree_from: TreeSource,
    no_links: bool,
    jobs: int | None,
    scheduler: str | None,
    sentences: SentenceMode,
    picture: PictureOptions,
    compare: bool,
) -> None:
    """Parse with link grammar. Tokens count from 1, and 0 is the left wall."""
    from workbench.api.parses import parse_decisions
    from workbench.api.runs import Run, destination_for

    given = _given(inputs, text)
    destination = destination_for(to, output, replace(picture, compare=compare))
    chosen = destination.format
    if not chosen.wants.parse:
        raise WorkbenchError(f"The format {chosen.name} holds no parses. Use `workbench tag`.")
    decisions = parse_decisions(
        map(_link, accept),
        map(_link, reject),
        map(_pos, pos),
        map(_arc, head),
        map(_arc, reject_head),
    )
    tree = tree or no_links or bool(head or reject_head) or tree_from == "linkage"
    tree = tree if chosen.name == "jsonl" else chosen.wants.tree
    top = max(top, 2) if compare and not decisions else top
    wants = replace(chosen.wants, senses=False, tree=tree, linkages=range(top))
    settings = Settings(model, ranker, tree_from=tree_from, links=not no_links)
    run = Run(given, wants, settings, sentences, jobs, scheduler, None, decisions, compare)
    _write(run, destination)
