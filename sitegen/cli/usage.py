"""`sitegen usage`."""

import click


@click.command()
def usage() -> None:
    raise click.UsageError("This command is not built yet.")
