"""`sitegen report`."""

import click


@click.command()
def report() -> None:
    raise click.UsageError("This command is not built yet.")
