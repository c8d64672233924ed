"""The commands: parse, call, print. Each imports what it needs, so that all start quickly."""

import errno
import io
import os
import sys
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path

import click

from sitegen import __version__, messages
from sitegen.errors import SitegenError
from sitegen.progress import visible_progress
from sitegen.workers import collect_less_often, core_count

_EXISTING = click.Path(exists=True, path_type=Path)
_CONTENT = click.option(
    "--content",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default="content",
    show_default=True,
    help="The folder of metadata, pages and settings.",
)
_JOBS = click.option(
    "--jobs", type=click.IntRange(1, 61), help="Processes to use.  [default: one for each core]"
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="sitegen")
def commands() -> None:
    """Build a searchable static catalogue from ReDIF, BibTeX, RIS or a spreadsheet."""


@commands.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Start a content folder, with a commented site.toml."""
    from sitegen.starter import start_content

    start_content(folder)
    _say(
        f"Put your metadata files anywhere in {folder}, then run: sitegen build --content {folder}"
    )


@commands.command()
@_CONTENT
@click.option(
    "--output",
    type=click.Path(path_type=Path),
    default="output",
    show_default=True,
    help="The folder to build the site in.",
)
@_JOBS
@click.option("--strict", is_flag=True, help="Exit with status 1 if there is any problem.")
@click.option(
    "--allow-withdrawals",
    is_flag=True,
    help="Go ahead even if a large part of the catalogue has gone.",
)
def build(
    content: Path, output: Path, jobs: int | None, strict: bool, allow_withdrawals: bool
) -> None:
    """Build the site, or as much of it as has changed."""
    from sitegen import build as pipeline

    start = time.monotonic()
    plan = pipeline.Plan(
        content, output, content / ".cache", jobs or core_count(), allow_withdrawals
    )
    outcome = pipeline.build(plan, visible_progress())
    for line in messages.of_build(outcome, plan, time.monotonic() - start):
        _say(line)
    sys.exit(1 if strict and outcome.problems else 0)


@commands.command()
@click.argument("names", metavar="[SOURCE]...", nargs=-1)
@_CONTENT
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
        _say(line)
    if as_json:
        sys.stdout.buffer.write(staging.as_json(outcome))
    sys.exit(1 if outcome.has_failures else 0)


@commands.command()
@_CONTENT
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@_JOBS
def serve(content: Path, port: int, jobs: int | None) -> None:
    """Preview the site, and rebuild it on every change.

    The register and the output folder are left alone.
    """
    from sitegen.preview.session import preview

    preview(content, port, jobs or core_count(), _say)


@commands.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_EXISTING)
@click.option("--json", "as_json", is_flag=True, help="Print the problems as a JSON array.")
def check(paths: tuple[Path, ...], as_json: bool) -> None:
    """List the problems in files or folders. Writes nothing."""
    import msgspec

    from sitegen.survey import survey

    with survey(paths) as found:
        problems = [*found.advice(), *found.problems]  # The weightier ones stay on the screen.
        if as_json:
            sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(problems)) + b"\n")
        else:
            sys.stdout.writelines(messages.in_full(problem) + "\n" for problem in problems)
        sys.stdout.flush()
        if undated := found.undated():
            _say(messages.of_undated(undated))
        _say(f"{messages.counted(found.record_count(), 'record')}: {messages.tally(problems)}")
    sys.exit(1 if any(problem.severity == "error" for problem in found.problems) else 0)


@commands.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_EXISTING)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(
        ["jsonl", "redif", "bibtex", "ris", "csl", "csv", "marcxml"], case_sensitive=False
    ),
    default="jsonl",
    show_default=True,
)
def export(paths: tuple[Path, ...], format_name: str) -> None:
    """Print the records of files or folders in another format.

    This is for the maintainer: it keeps the private fields that the site leaves out.
    """
    from sitegen.survey import survey

    with survey(paths) as found:
        sys.stdout.buffer.writelines(text.encode() for text in found.export(format_name))
        sys.stdout.flush()
        if found.problems:
            _say(messages.tally_with_hint(found.problems, *paths))
        if format_name == "redif" and (unset := found.unset_for_repec()):
            _say(messages.of_examples(unset))


def _say(message: str) -> None:
    click.echo(message, err=True)


def main() -> None:
    collect_less_often()
    # numpy would start a thread for each core, for algebra that we never do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows pipe may not take every title.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        commands(prog_name="sitegen")
    except SitegenError as error:
        _say(f"Error: {error}")
        sys.exit(error.exit_status)
    except OSError as error:
        remedy = (
            " Free some space, and run the command again."
            if error.errno in (errno.ENOSPC, errno.EDQUOT)
            else ""
        )
        place = f"{error.filename}: " if error.filename else ""
        _say(f"Error: {place}{error.strerror or error}.{remedy}")
        sys.exit(1)
    except BrokenExecutor:
        _say(
            "Error: A worker process was killed, perhaps for lack of memory. Try again with fewer"
            " --jobs."
        )
        sys.exit(1)
