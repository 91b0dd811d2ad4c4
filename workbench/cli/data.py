"""`workbench data`."""

import click

from workbench.analysis.jobs import EVERYTHING, Settings
from workbench.cli import options


@click.command()
@options.model_option
def data(model: str) -> None:
    """Get and compile the language data now, and show where each piece came from."""
    from workbench.analysis.analyser import Analyser

    with options.progress_bar() as progress:
        Analyser(Settings(model)).prepare(EVERYTHING, progress)
