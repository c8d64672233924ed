"""`sitegen resolve`."""

import click


@click.command()
def resolve() -> None:
    raise click.UsageError("This command is not built yet.")
