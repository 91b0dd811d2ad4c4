"""`workbench data`."""

from collections.abc import Callable

import click

from workbench.cli import options
from workbench.model.progress import Progress


@click.command()
@click.option(
    "--model",
    default="fast",
    metavar="NAME|DIR",
    show_default=True,
    help="The neural model to prepare: fast, best, or a trained folder.",
)
def data(model: str) -> None:
    """Get and compile the language data now, and show where each piece came from."""
    from workbench.analysis.taggers.glosses import load_glosses
    from workbench.data.encoders import encoder_source
    from workbench.data.folders import cache_folder
    from workbench.data.sources import LINK_DICTIONARY, WORDNET
    from workbench.data.steps import numbered
    from workbench.lexicon.similarity.catalogue import THESIS
    from workbench.lexicon.similarity.measures import measure_named
    from workbench.lexicon.wordnet import load_wordnet
    from workbench.neural.model import load_model
    from workbench.neural.weights import model_folder, read_config
    from workbench.parsing.parser import load_parser
    from workbench.session.similarity_tasks import load_measures

    def similarity(progress: Progress) -> None:
        load_measures(None, progress)
        measure_named("sbsm1", THESIS, progress)

    description = read_config(model_folder(model))
    steps: list[Callable[[Progress], object]] = [
        load_wordnet,
        lambda progress: load_model(model, progress=progress),
        load_parser,
        similarity,
        lambda progress: load_glosses(load_wordnet(), progress),
    ]
    with options.progress_bar() as bar:
        for number, step in enumerate(steps, 1):
            step(numbered(bar, number, len(steps)))
        encoder = encoder_source(description.encoder, bar, description.encoder_pin)
        sources = WORDNET.source(bar), LINK_DICTIONARY.source(bar), encoder
    for source in sources:
        click.echo(f"{source.name}\n  from: {source.origin}\n  in:   {source.folder}")
    click.echo(f"Compiled data\n  in:   {cache_folder()}")
