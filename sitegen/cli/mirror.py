"""`sitegen mirror` and `sitegen bundle`."""

import click


@click.command()
def mirror() -> None:
    raise click.UsageError("This command is not built yet.")


@click.command()
def bundle() -> None:
    raise click.UsageError("This command is not built yet.")
