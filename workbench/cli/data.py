"""`workbench data`."""

import click

from workbench.analysis.jobs import EVERYTHING, Settings
from workbench.cli import options


@click.command()
@options.model_option
def data(model: str) -> None:
    """Get and compile the language data now, and show where each piece came from."""
    from workbench.analysis.analyser import Analyser
    from workbench.data.folders import cache_folder
    from workbench.data.sources import language_data
    from workbench.neural.weights import model_folder, read_description

    encoder = read_description(model_folder(model)).encoder
    with options.progress_bar() as progress:
        sources = language_data(encoder, progress)
        Analyser(Settings(model)).prepare(EVERYTHING, progress)
    for source in sources:
        click.echo(f"{source.name}\n  from: {source.origin}\n  in:   {source.folder}")
    click.echo(f"Compiled data\n  in:   {cache_folder()}")
