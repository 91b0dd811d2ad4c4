"""`workbench desktop`."""

import click


@click.command()
@click.option("--remove", is_flag=True, help="Take it out of the menu again.")
def desktop(remove: bool) -> None:
    """Add Sense Workbench to a Linux desktop's menu, and let it open .wbp files."""
    from workbench.data.desktop import add_entry, remove_entry

    if remove:
        remove_entry()
    else:
        click.echo(f"Added {add_entry()}")
