"""The classic taggers' part of `workbench train`."""

from collections.abc import Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_args

import click

from workbench.analysis.taggers.maxent.settings import PRESETS, Group, MaxentSettings
from workbench.cli import options
from workbench.model.progress import Progress

_COUNT = click.IntRange(1, 10**9)
training_options = options.stacked(
    click.option("--word", "words", multiple=True, help="Learn only this word: bank, or bank.n."),
    click.option(
        "--least",
        type=_COUNT,
        help="How often a feature must be seen. By default once, or twice from 50,000 words.",
    ),
    click.option("--hold-out", is_flag=True, help="Leave out SemCor's ten test documents."),
    click.option(
        "--seed",
        "seeds",
        multiple=True,
        metavar="SENSE=WORD,...",
        help="yarowsky: as bass#2=guitar,player.",
    ),
    click.option("--no-discourse", is_flag=True, help="yarowsky: without one sense per discourse."),
    click.option(
        "--preset", type=click.Choice(list(PRESETS)), help="maxent: the settings to start from."
    ),
    click.option(
        "--feature",
        "features",
        multiple=True,
        type=click.Choice(get_args(Group)),
        help="maxent: use only these groups of features.",
    ),
    click.option("--trainer", type=click.Choice(["lbfgs", "iis"]), help="maxent: the algorithm."),
    click.option("--iterations", type=_COUNT, help="maxent: at most so many."),
    click.option(
        "--variance",
        type=click.FloatRange(0, 1e6),
        help="maxent: of the Gaussian prior. 0 is none.",
    ),
    click.option(
        "--normalisation",
        type=click.Choice(["sum", "maximum"]),
        help="maxent: over a set of similar senses.",
    ),
    click.option("--per-word", is_flag=True, help="maxent: one model for each word."),
    click.option(
        "--drop",
        multiple=True,
        metavar="PATTERN",
        help="maxent: leave out features, as 'give#* initiator *'.",
    ),
    click.option("--induce", type=_COUNT, metavar="N", help="maxent: pick N features by gain."),
    click.option(
        "--merge",
        type=click.IntRange(2, 100),
        metavar="N",
        help="maxent: merge features that N of a word's senses share.",
    ),
    click.option(
        "--generalise", is_flag=True, help="maxent: replace similar arguments with their subsumer."
    ),
    click.option(
        "--smallest", type=click.FloatRange(0), help="maxent: save no weight nearer to 0."
    ),
    options.jobs_option,
)


def given_options(values: dict[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in values.items() if v is not None and v is not False and v != ()}


def train_tagger(
    method: str, corpora: Sequence[Path], folder: Path, values: dict[str, Any], progress: Progress
) -> None:
    from workbench.api.training import train
    from workbench.training.taggers.recipe import Training, read_seeds

    given = given_options(values)
    of_maxent = {f.name: given[f.name] for f in fields(MaxentSettings) if f.name in given}
    if method != "maxent" and (of_maxent or "preset" in given):
        raise click.UsageError(f"Some of those options are for maxent, not {method}.")
    if method != "yarowsky" and given.keys() & {"seeds", "no_discourse"}:
        raise click.UsageError(f"Seeds and --no-discourse are for yarowsky, not {method}.")
    training = Training(
        method,
        values["words"],
        given.get("least", 0),
        read_seeds(values["seeds"]),
        not values["no_discourse"],
        replace(PRESETS[given.get("preset", "default")], **of_maxent),
    )
    made = train(
        training,
        corpora,
        folder,
        hold_out=values["hold_out"],
        processes=values["jobs"],
        progress=progress,
    )
    click.echo(
        f"Trained {method} on {made.examples:,} tags. Use it with --model {folder}.", err=True
    )
