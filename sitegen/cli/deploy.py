"""`sitegen deploy`."""

import click


@click.command()
def deploy() -> None:
    raise click.UsageError("This command is not built yet.")
