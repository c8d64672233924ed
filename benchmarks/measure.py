"""Time and memory of a command, and the files that it touches."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS = 0.5


class Run(NamedTuple):
    seconds: float
    gibibytes: float
    """The peak of the resident memory of all its processes together."""


def run(*command: str | Path) -> Run:
    with tempfile.TemporaryFile() as log:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen([str(word) for word in command], stdout=log, stderr=log)
        sampled = 0.0
        while process.poll() is None:
            if time.perf_counter() - sampled > _SAMPLE_SECONDS:
                with suppress(psutil.Error):
                    family = [process, *process.children(recursive=True)]
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                sampled = time.perf_counter()
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        if process.returncode:
            log.seek(0)
            raise subprocess.SubprocessError(f"{command} failed:\n{log.read().decode()[-2000:]}")
    return Run(seconds, peak / 2**30)


def sitegen_build(content: Path, output: Path) -> Run:
    return run(sys.executable, "-m", "sitegen", "build", "--content", content, "--output", output)


def typical(runs: Sequence[Run]) -> Run:
    """The median time, and the highest peak."""
    return Run(median(each.seconds for each in runs), max(each.gibibytes for each in runs))


def settle() -> None:
    """So that no run pays for writing out the files of the one before."""
    if hasattr(os, "sync"):
        os.sync()


def snapshot(folder: Path) -> dict[str, tuple[int, int]]:
    stamps = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            status = os.stat(file := f"{parent}/{name}")
            stamps[file] = (status.st_ino, status.st_mtime_ns)
    return stamps


def touched(before: dict[str, tuple[int, int]], after: dict[str, tuple[int, int]]) -> int:
    """Files written, replaced or removed."""
    return len({file for file, _ in before.items() ^ after.items()})
