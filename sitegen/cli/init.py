"""`sitegen init`."""

from pathlib import Path

import click

from sitegen.cli.options import say


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Start a content folder, with a commented site.toml."""
    from sitegen.starter import start_content

    start_content(folder)
    say(f"Put your metadata files anywhere in {folder}, then run: sitegen build --content {folder}")
