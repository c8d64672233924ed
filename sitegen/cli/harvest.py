"""`sitegen harvest`."""

import sys
from pathlib import Path

import click

from sitegen.cli.options import CONTENT, say


@click.command()
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@CONTENT
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON too.")
@click.option(
    "--allow-withdrawals",
    is_flag=True,
    help="Go ahead even if a large part of a source has gone.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, 128),
    default=32,
    show_default=True,
    help="Hosts to ask at a time.",
)
def harvest(
    names: tuple[str, ...], content: Path, as_json: bool, allow_withdrawals: bool, jobs: int
) -> None:
    """Refresh content/harvested/ from every source in site.toml, or from those named."""
    from sitegen.harvest import report, run, staging
    from sitegen.harvest.limits import Limits
    from sitegen.harvest.network import Network

    outcome = run.harvest(run.Plan(content, names, allow_withdrawals, Limits(jobs)), Network())
    for line in report.in_words(outcome):
        say(line)
    if as_json:
        sys.stdout.buffer.write(staging.as_json(outcome))
    sys.exit(1 if outcome.has_failures else 0)
