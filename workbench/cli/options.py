"""The options, the messages and the progress bar that commands share."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.analysis.jobs import Settings
from workbench.analysis.taggers.catalogue import METHODS
from workbench.formats.diagrams.options import DEFAULT, PictureOptions
from workbench.formats.writing import FORMATS
from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress, silent
from workbench.model.text import SentenceMode

if TYPE_CHECKING:
    from workbench.api.finding import Inputs
    from workbench.api.inputs import RunCallbacks
    from workbench.search.searcher import Searcher

Command = Callable[..., None]

PATH = click.Path(path_type=Path, readable=False)

inputs_argument = click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=PATH)
project_argument = click.argument("path", metavar="PROJECT", type=PATH)
json_option = click.option("--json", "as_json", is_flag=True, help="Print an object of fractions.")
lines_to_option = click.option("--to", metavar="FORMAT", help="One of text, csv, tsv, xlsx, jsonl.")
to_option = click.option(
    "--to", metavar="FORMAT", help=f"One of {', '.join(known.name for known in FORMATS)}."
)
output_option = click.option(
    "-o", "--output", type=PATH, help="The file to write. Its extension implies the format."
)
model_option = click.option(
    "--model",
    default="fast",
    metavar="NAME|DIR",
    show_default=True,
    help=f"The tagger: a neural model, {', '.join(METHODS)}, or a trained folder.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes to use. A long job gets every core."
)
tree_from_option = click.option(
    "--tree-from",
    type=click.Choice(["model", "linkage"]),
    default="model",
    help="`linkage` reads the dependency tree off the linkage, in place of the model's best.",
)
clusters_option = click.option(
    "--clusters", metavar="N", type=click.IntRange(1), help="By default, as many as stand apart."
)
no_links_option = click.option("--no-links", is_flag=True, help="Skip the link parser.")
subcorpus_option = click.option(
    "--subcorpus", metavar="NAME", help="Only in this subcorpus, or filter."
)
sentences_option = click.option(
    "--sentences",
    type=click.Choice(["auto", "lines"]),
    default="auto",
    help="With `lines`, each line of a plain text is one sentence.",
)


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator. Help lists them in this order."""

    def decorated(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorated


search_options = stacked(output_option, model_option, sentences_option, jobs_option)


def picture_options(command: Command) -> Command:
    """Adds the options of SVG, PDF, PNG and TikZ, which `command` gets as one `picture`."""

    @click.option(
        "--draw", type=click.Choice(["links", "tree", "both"]), help="What a picture shows."
    )
    @click.option("--no-senses", is_flag=True, help="Leave the senses out of a picture.")
    @click.option("--no-caption", is_flag=True, help="Leave the caption out of a picture.")
    @click.option(
        "--width",
        type=float,
        default=DEFAULT.width,
        metavar="CM",
        show_default=True,
        help="Wrap a picture at this width. 0 keeps it on one line.",
    )
    @wraps(command)
    def with_picture(
        draw: Any, no_senses: bool, no_caption: bool, width: float, **rest: Any
    ) -> None:
        command(picture=PictureOptions(draw, not no_senses, not no_caption, width), **rest)

    return with_picture


sense_map_option = click.option(
    "--sense-map", metavar="FILE|supersenses", help="Count the senses of each group as one."
)


inventory_options = stacked(
    click.option(
        "--inventory",
        metavar="FILE",
        help="A wordnet in WN-LMF, or a sense table, in place of WordNet 3.0's senses.",
    ),
    click.option(
        "--add-senses",
        metavar="FILE|modern",
        multiple=True,
        help="Offer a table's senses too. `modern` has senses that WordNet lacks.",
    ),
    sense_map_option,
)


_DELAY_SECONDS = 0.5


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows slow work on standard error, if that is a terminal. A task of "" takes the bar away."""
    if not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    due, bar = time.monotonic() + _DELAY_SECONDS, tqdm(disable=True)

    def report(task: str, done: int, total: int) -> None:
        nonlocal bar
        if not task or (not bar.disable and (total != bar.total or done < bar.n)):
            bar.close()
        # A task that has only begun may not report again for a minute.
        if task and bar.disable and (not done or time.monotonic() > due):
            shape = "{l_bar}{bar}| {elapsed}, {remaining} to go" if total else "{desc}"
            bar = tqdm(
                desc=task,
                total=total,
                initial=done,
                bar_format=shape,
                leave=False,
                miniters=0,
                smoothing=0.02,
            )
        elif not bar.disable:
            bar.set_description_str(task, refresh=task != bar.desc and not done)
            bar.update(done - bar.n)

    try:
        yield report
    finally:
        bar.close()


def tell(note: str) -> None:
    """A line on standard error, above any bar."""
    around: Any = nullcontext()
    if sys.stderr.isatty():
        from tqdm import tqdm

        around = tqdm.external_write_mode(sys.stderr)
    with around:
        click.echo(f"workbench: {note}", err=True)


def bad_file(error: WorkbenchError) -> None:
    """Report a file that is left out. The command goes on, and in the end fails."""
    tell(str(error))
    click.get_current_context().find_root().obj.append(error)


def callbacks(preparing: Progress, progress: Progress) -> "RunCallbacks":
    from workbench.api.inputs import RunCallbacks

    return RunCallbacks(preparing, progress, tell, bad_file)


@contextmanager
def searching(
    inputs: "Inputs", model: str, sentences: SentenceMode, jobs: int | None
) -> Iterator["Searcher"]:
    from workbench.api.finding import opened

    with (
        progress_bar() as bar,
        opened(inputs, Settings(model), sentences, jobs, callbacks(bar, bar)) as searcher,
    ):
        yield searcher
