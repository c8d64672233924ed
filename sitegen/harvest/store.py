"""`content/harvested/` as a whole, which a harvest changes only while no build reads it."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from sitegen import cache
from sitegen.catalogue import harvested
from sitegen.errors import SitegenError
from sitegen.harvest.limits import Limits
from sitegen.harvest.report import SourceReport, health_after, read_health
from sitegen.harvest.staging import Copy, as_json, replace_file
from sitegen.sources import Source


class Store:
    def __init__(self, content: Path, sources: tuple[Source, ...], limits: Limits) -> None:
        self._content, self._limits = content, limits
        self._folder, self._cache = content / harvested.FOLDER, content / cache.FOLDER_NAME
        self._stage = self._folder / ".staging"
        self._names = {source.name for source in sources}
        self._turn = threading.Lock()

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._cache.mkdir(exist_ok=True)
        refusal = f"Another harvest is already running on {self._content}. Nothing was changed."
        with _locked(self._cache / "harvest.lock", 0, refusal):
            shutil.rmtree(self._stage, ignore_errors=True)  # A killed run has left it.
            yield
            shutil.rmtree(self._stage, ignore_errors=True)

    def new_copy(self, source: Source) -> Copy:
        settings = as_json(msgspec.structs.replace(source, title=""))
        return Copy(self._folder / source.name, self._stage / source.name, settings, self._limits)

    @contextmanager
    def between_builds(self) -> Iterator[None]:
        refusal = f"A build is still running on {self._content}. Harvest again when it has ended."
        with self._turn, _locked(self._cache / "lock", self._limits.build_wait, refusal):
            yield

    def note(self, report: SourceReport) -> None:
        health = {name: h for name, h in read_health(self._content).items() if name in self._names}
        today = datetime.now(UTC).date().isoformat()
        health[report.name] = health_after(report, health.get(report.name), today)
        status = as_json(harvested.Status(harvested.VERSION, health))
        replace_file(self._content / harvested.STATUS_FILE, status, self._stage / "status.json")

    def strays(self) -> list[str]:
        """The folders of sources that the settings no longer have."""
        folders = {each.name for each in self._folder.glob("[!.]*") if each.is_dir()}
        return sorted(folders - self._names)


@contextmanager
def _locked(file: Path, wait: float, refusal: str) -> Iterator[None]:
    try:
        held = FileLock(file).acquire(wait)
    except Timeout:
        raise SitegenError(refusal) from None
    with held:
        yield
