"""`workbench train`."""

from pathlib import Path
from typing import Any

import click

from workbench.analysis.taggers.catalogue import METHODS
from workbench.cli import options, taggers


@click.command()
@click.argument("method")
@click.argument(
    "corpora",
    metavar="CORPUS...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to train into.",
)
@click.option(
    "--teachers",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where a recipe's teachers are trained, so that two models can share them.",
)
@click.option(
    "--leave-out",
    metavar="TEST_SET",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Skip any untagged text or sentence of MASC that this corpus also has.",
)
@taggers.training_options
def train(
    method: str,
    corpora: tuple[Path, ...],
    output: Path,
    teachers: Path | None,
    leave_out: tuple[Path, ...],
    **values: Any,
) -> None:
    """Train a model.

    METHOD is `fast`, `best` or a recipe's file, with semcor.zip, a treebank's CoNLL-U files and
    untagged text as the corpora. A run that was stopped goes on from the checkpoint in DIR.

    METHOD `vectors` goes on training the sense vectors of the model in DIR, with no GPU. Give
    semcor.zip, and any files of MASC and the Gloss Corpus.

    METHOD `heads` renews all the small heads of the model in DIR, after new weights. Give
    semcor.zip, the treebank that it was trained on, its development set, and then any further
    treebanks and text in Raganato's format. It runs `morphology`, `arcs`, `ranker`, `senses` and,
    for the shipped `fast`, `lemmas` and `multiwords`, which also takes STREUSLE's .sst file.

    METHOD `ranker` trains the ranker of linkages on a treebank's files, for the model in DIR or
    else the shipped one. The last file must be one that the model was not trained on.

    METHOD `morphology` trains the classifier of XPOS and FEATS on a treebank's files, for the model
    in DIR or else for `fast`.

    METHOD `arcs` calibrates the dependency arcs of the model in DIR. Give the treebank that it was
    trained on, then others that it was not.

    METHOD `senses` trains the heads that read glosses and tell when no sense fits, for the model in
    DIR or else for `fast`. Give semcor.zip, then any other tagged text in Raganato's format, and
    FrameNet's folder.

    METHOD `multiwords` trains the collocation detector. Give semcor.zip, STREUSLE's .sst file and
    the training part of the English Web Treebank. `lemmas` trains the choice among a form's
    entries, on semcor.zip.

    METHOD `sentences` trains the sentence boundary classifier. Give semcor.zip, then treebanks that
    mark paragraphs, and books as .txt files.

    METHOD `similarity` fits the default measure to scored word pairs, and `noun-groups` the default
    algorithm to labelled groups.

    METHOD `naive-bayes`, `decision-list`, `yarowsky`, `maxent` or `pipeline` trains that tagger on
    semcor.zip, any tagged corpus, or a project's confirmed senses. The other options are theirs.
    """
    from workbench.api.model_training import train_model

    if method not in METHODS and taggers.given_options(values).keys() - {"jobs"}:
        raise click.UsageError(f"Those options are for the classic taggers, not {method}.")
    with options.progress_bar() as progress:
        if method in METHODS:
            taggers.train_tagger(method, corpora, output, values, progress)
        elif scores := train_model(method, corpora, output, teachers, leave_out, progress):
            click.echo(scores)
