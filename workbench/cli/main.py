"""The table of commands, and what a user sees when one goes wrong."""

import difflib
import io
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from workbench.cli.agree import agree
from workbench.cli.analyse import parse, tag
from workbench.cli.count import count, keyness, sample
from workbench.cli.data import data
from workbench.cli.desktop import desktop
from workbench.cli.discover import discover
from workbench.cli.evaluate import evaluate
from workbench.cli.experiment import experiment
from workbench.cli.explain import features, why
from workbench.cli.find import find
from workbench.cli.group import group
from workbench.cli.options import tell
from workbench.cli.own_senses import own_senses
from workbench.cli.projects import export, import_, subcorpus
from workbench.cli.senses import senses
from workbench.cli.similarity import similarity
from workbench.cli.sketch import sketch
from workbench.cli.train import train
from workbench.cli.whats_new import whats_new
from workbench.model.errors import WorkbenchError, interruptible

OpenWindow = Callable[[Sequence[Path]], int]


@click.group(
    commands=[
        tag,
        parse,
        import_,
        export,
        subcorpus,
        find,
        count,
        keyness,
        sample,
        sketch,
        evaluate,
        agree,
        senses,
        own_senses,
        whats_new,
        similarity,
        group,
        why,
        train,
        features,
        discover,
        experiment,
        data,
        desktop,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
    subcommand_metavar="[FILE... | COMMAND ...]",
)
@click.version_option(package_name="sense-workbench")
def commands() -> None:
    """From raw English to a parsed, sense-tagged corpus.

    With no command, open the window on texts, folders or a project.
    """


def _files_for_window(arguments: Sequence[str]) -> list[Path]:
    paths = list(map(Path, arguments))
    for path in paths:
        if not path.exists():
            meant = difflib.get_close_matches(str(path), commands.commands, 1)
            way_out = (
                f"Did you mean `workbench {meant[0]}`?" if meant else "See `workbench --help`."
            )
            raise WorkbenchError(f"There is no file or command {path}. {way_out}")
    return paths


def run(arguments: Sequence[str] | None, open_window: OpenWindow) -> int:
    """Carry out a command line, and give its exit status.

    With None it is the process's own, in which click expands wildcards on Windows.
    """
    words = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    try:
        if not words or not (words[0] in commands.commands or words[0].startswith("-")):
            return open_window(_files_for_window(words))
        left_out: list[WorkbenchError] = []
        with interruptible(), warnings.catch_warnings():
            # What a script gets as a warning, such as the files that a folder leaves out.
            warnings.showwarning = lambda message, *_, **__: tell(str(message))
            status = commands.main(arguments, "workbench", standalone_mode=False, obj=left_out)
        return status or int(bool(left_out))
    except WorkbenchError as error:
        message, status = str(error), 1
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "workbench"
        message, status = f"{error.format_message()} See `{command} --help`.", 2
    except (click.Abort, KeyboardInterrupt):
        message, status = "Stopped.", 130
    except OSError as error:
        message, status = f"{error}. Check the disk and the permissions.", 1
    click.echo(f"workbench: {' '.join(message.split())}", err=True)
    return status
