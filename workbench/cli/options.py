"""The options and the progress bar that commands share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from workbench.model.errors import WorkbenchError
from workbench.model.progress import Progress

if TYPE_CHECKING:
    from workbench.model.corpus import Imported

PATH = click.Path(path_type=Path, readable=False)

_FORMATS = (
    "jsonl, conllu, semcor, raganato, keys, senseval, xmi, vertical, csv, xlsx, csv-contexts, "
    "xlsx-contexts or penn. For diagrams: text, svg, pdf, png or tikz."
)
to_option = click.option(
    "--to",
    metavar="FORMAT",
    help=_FORMATS,
)
output_option = click.option(
    "-o", "--output", type=PATH, help="The file to write. Its extension implies the format."
)
model_option = click.option(
    "--model",
    default="fast",
    metavar="NAME|DIR",
    show_default=True,
    help="The tagger: a neural model, first-sense, lesk, naive-bayes, decision-list, "
    "yarowsky, maxent, pipeline, or a trained folder.",
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), help="Processes to use. A long job gets every core."
)
sentences_option = click.option(
    "--sentences",
    type=click.Choice(["auto", "lines"]),
    default="auto",
    help="With `lines`, each line of a plain text is one sentence.",
)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows slow work on standard error: as a bar on a terminal, and otherwise not at all."""
    bar: Any = None

    def report(task: str, done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            from tqdm import tqdm

            bar = tqdm(delay=0.5, leave=False, disable=None, unit="", unit_scale=True)
        if not bar.disable:
            bar.total = total or None
            bar.set_description_str(task, refresh=False)
            bar.update(done - bar.n)
            if not done:
                bar.refresh()

    try:
        yield report
    finally:
        if bar is not None:
            bar.close()


def telling_notes(imports: Iterable["Imported"]) -> Iterator["Imported"]:
    for imported in imports:
        for note in imported.notes:
            click.echo(f"workbench: {note}", err=True)
        yield imported


def bad_file(error: WorkbenchError) -> None:
    """Report a file that is left out. The command goes on, and in the end fails."""
    click.echo(f"workbench: {error}", err=True)
    click.get_current_context().find_root().obj.append(error)
