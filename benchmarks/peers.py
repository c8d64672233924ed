"""Hugo and Pagefind, on a baseline folder that has `hugo_source.py` and the Hugo site."""

import sys
from pathlib import Path

from benchmarks.measure import Run, run, settle


class Peers:
    def __init__(self, baseline: Path, content: Path, work: Path) -> None:
        self._source = work / "hugo"
        # Not timed: Hugo is given parsed and grouped JSON, its fastest input.
        run(sys.executable, baseline / "hugo_source.py", content, self._source)

    def build(self, site: Path) -> tuple[Run, Run]:
        hugo = run(Path(sys.executable).with_name("hugo"), "-s", self._source, "-d", site)
        settle()
        return hugo, run(sys.executable, "-m", "pagefind", "--site", site, "--glob", "p/**/*.html")
