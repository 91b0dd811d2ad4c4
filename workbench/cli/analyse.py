"""`workbench tag` and `workbench parse`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from workbench.analysis.jobs import Ranker, Settings
from workbench.cli import options
from workbench.model.decisions import Decision, LinkDecision, PosDecision
from workbench.model.errors import WorkbenchError
from workbench.model.text import Document, SentenceMode

if TYPE_CHECKING:
    from workbench.formats.writing import Format

inputs_argument = click.argument("inputs", metavar="INPUT...", nargs=-1, type=options.PATH)
text_option = click.option("--text", help="Analyse this, in place of files.")


def _documents(inputs: Sequence[Path], text: str | None, mode: SentenceMode) -> Iterator[Document]:
    from workbench.editing.inputs import read_input
    from workbench.formats.prose.plain_text import from_text

    if text is not None:
        yield from (i.document for i in options.telling_notes([from_text("text", text, mode)]))
    for path in inputs:
        yield from (
            i.document for i in options.telling_notes(read_input(path, mode, options.bad_file))
        )


def _checked_format(
    inputs: Sequence[Path], text: str | None, to: str | None, output: Path | None
) -> "Format":
    from workbench.formats.reading import files_in
    from workbench.formats.writing import check_destination, format_for

    if bool(inputs) == (text is not None):
        raise click.UsageError("Give either files (- for standard input) or --text.")
    files = [file for path in inputs for file, _ in files_in(path)]
    chosen = format_for(to, output)
    check_destination(output, files, chosen)
    return chosen


@click.command()
@inputs_argument
@text_option
@options.to_option
@options.output_option
@options.model_option
@click.option(
    "--learn-from", metavar="PROJECT", type=options.PATH, help="Follow this project's own tags."
)
@options.jobs_option
@options.sentences_option
def tag(
    inputs: Sequence[Path],
    text: str | None,
    to: str | None,
    output: Path | None,
    model: str,
    learn_from: Path | None,
    jobs: int | None,
    sentences: SentenceMode,
) -> None:
    """Tag every content word with its likeliest WordNet sense."""
    from workbench.editing.suggesting.batch import analyse_documents
    from workbench.editing.suggesting.finishing import learning_from
    from workbench.formats.writing import write

    chosen = _checked_format(inputs, text, to, output)
    documents = _documents(inputs, text, sentences)
    with options.progress_bar() as progress:
        wants = replace(chosen.wants, vectors=learn_from is not None)
        analysed = analyse_documents(documents, wants, Settings(model), jobs, progress)
        if learn_from:
            analysed = learning_from(learn_from, analysed, Settings(model), progress)
        write(chosen, analysed, output)


def _link_decision(value: str, accepted: bool) -> LinkDecision:
    from workbench.editing.suggesting.parses import link_decision

    fields = [field.strip() for field in value.split(",")]
    if len(fields) not in (2, 3) or not all(map(str.isdecimal, fields[:2])):
        raise click.UsageError(f"{value!r} is no link. Write two token numbers, as 2,5 or 2,5,MV.")
    return link_decision(accepted, int(fields[0]), int(fields[1]), *fields[2:])


def _pos_decision(value: str) -> PosDecision:
    token, _, pos = value.partition("=")
    if not token.strip().isdecimal() or not pos:
        raise click.UsageError(f"{value!r} is no part of speech. Write it as 2=VERB.")
    return PosDecision(int(token), pos.strip().upper())


@click.command()
@inputs_argument
@text_option
@options.to_option
@options.output_option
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
@click.option("--tree", is_flag=True, help="Put the dependency tree in JSON Lines too.")
@click.option("--pos", multiple=True, metavar="I=UPOS", help="Fix a token's part of speech.")
@options.model_option
@options.jobs_option
@options.sentences_option
def parse(
    inputs: Sequence[Path],
    text: str | None,
    to: str | None,
    output: Path | None,
    ranker: Ranker,
    top: int,
    tree: bool,
    accept: Sequence[str],
    reject: Sequence[str],
    pos: Sequence[str],
    model: str,
    jobs: int | None,
    sentences: SentenceMode,
) -> None:
    """Parse with link grammar. Tokens count from 1, and 0 is the left wall."""
    from workbench.editing.suggesting.parses import best_parses
    from workbench.formats.writing import write

    chosen = _checked_format(inputs, text, to, output)
    if not chosen.wants.parse:
        raise WorkbenchError(f"The format {chosen.name} holds no parses. Use `workbench tag`.")
    decisions: list[Decision] = [*map(_pos_decision, pos)]
    decisions += [_link_decision(value, True) for value in accept]
    decisions += [_link_decision(value, False) for value in reject]
    tree = tree if chosen.name == "jsonl" else chosen.wants.tree
    wants = replace(chosen.wants, senses=False, tree=tree, linkages=range(top))
    documents = _documents(inputs, text, sentences)
    with options.progress_bar() as progress:
        parses = best_parses(documents, wants, Settings(model, ranker), decisions, jobs, progress)
        write(chosen, parses, output)
