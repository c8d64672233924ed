"""`sitegen inbox`."""

import click


@click.command()
def inbox() -> None:
    raise click.UsageError("This command is not built yet.")
