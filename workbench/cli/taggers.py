"""`workbench why`, `features` and `discover`, and the classic taggers' part of `train`."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_args

import click

from workbench.analysis.taggers.maxent.settings import PRESETS, Group, MaxentSettings
from workbench.cli import options
from workbench.model.progress import Progress

_COUNT = click.IntRange(1, 10**9)
_TRAINING_OPTIONS = (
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


def training_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_TRAINING_OPTIONS):
        command = option(command)
    return command


def given_options(values: dict[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in values.items() if v is not None and v is not False and v != ()}


def train_tagger(
    method: str, corpora: Sequence[Path], folder: Path, values: dict[str, Any], progress: Progress
) -> None:
    from workbench.editing.methods.training import train
    from workbench.experiments.taggers.recipe import Training, read_seeds

    given = given_options(values)
    of_maxent = {f.name: given[f.name] for f in fields(MaxentSettings) if f.name in given}
    if method != "maxent" and (of_maxent or "preset" in given):
        raise click.UsageError(f"Some of those options are for maxent, not {method}.")
    if method != "yarowsky" and given.keys() & {"seeds", "no_discourse"}:
        raise click.UsageError(f"Seeds and --no-discourse are for yarowsky, not {method}.")
    training = Training(
        method,
        tuple("_".join(word.lower().split()) for word in values["words"]),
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


@click.command()
@click.argument("word")
@click.option("--text", required=True, help="A text that uses WORD.")
@options.model_option
def why(word: str, text: str, model: str) -> None:
    """Show why a tagger chooses its sense for each use of WORD."""
    from workbench.analysis.taggers.tagger import sense_name
    from workbench.editing.methods import opinions
    from workbench.lexicon.wordnet import load_wordnet

    wordnet = load_wordnet()
    for at, opinion in enumerate(opinions.why(text, word, model=model)):
        key, p = opinion.target.likeliest or (opinion.target.lemma, 0.0)
        glosses = [
            wordnet.synset(s.synset).definition for s in wordnet.look_up(key) if s.key == key
        ]
        click.echo("\n" * bool(at) + "  ".join([sense_name(wordnet, key), f"{p:.2f}", *glosses]))
        assert opinion.explanation
        click.echo(opinion.explanation.summary)
        for reason in opinion.explanation.reasons:
            weight = "" if reason.weight is None else f"{reason.weight:.2f}"
            click.echo(f"{weight:>8}  {reason.text}")


@click.command()
@click.argument("model", metavar="NAME|DIR")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option("-o", "--output", type=options.PATH, help="Write a tab-separated file.")
def features(model: str, words: Sequence[str], output: Path | None) -> None:
    """List a trained tagger's features or rules, for all words or for some."""
    from workbench.editing.methods.training import feature_table

    table = feature_table(model, words)
    if output:
        table.write(output)
    else:
        click.echo(table)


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
    from workbench.editing.methods import discovering

    named = dict(map(_cluster_name, names))
    if bool(named) != bool(output):
        raise click.UsageError("Give --name and -o together: the names make the tagger.")
    if dendrogram and dendrogram.suffix.lower() not in (".svg", ".pdf", ".png"):
        raise click.UsageError("A dendrogram's file must end in .svg, .pdf or .png.")
    with options.progress_bar() as progress:
        uses = discovering.discover(word, corpora, progress=progress)
    clustering = uses.clustering(clusters)
    for number, cluster in enumerate(clustering.clusters, 1):
        size = f"{len(cluster.members):,} use{'s' * (len(cluster.members) > 1)}"
        click.echo(f"{number}. {size}.  {'; '.join(cluster.features)}")
        for member in cluster.members[:3]:
            click.echo(f"   {member.before:>60} [{member.word}] {member.after}")
    if dendrogram:
        discovering.dendrogram(clustering).write(dendrogram)
    if output:
        uses.save_tagger(clusters, named, output)
