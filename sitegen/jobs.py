"""A job is a key, and makes the files that belong to that key. Workers run them in batches."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sitegen.catalogue import store
from sitegen.catalogue.database import open_for_reading
from sitegen.catalogue.lookups import Catalogue
from sitegen.model.site_file import SiteFile
from sitegen.pages.makers import PageFiles
from sitegen.pages.site import Site
from sitegen.publish.ledger import Done
from sitegen.publish.output import Output
from sitegen.search import shards
from sitegen.search.files import SearchFiles

_BATCH_WEIGHT = 4000
_RUN_WEIGHT = 200
# Roughly how many document pages one job of each kind is worth.
_WEIGHTS = {
    "shelf": 24,
    "shard": 2,
    "series-year": 4,
    "series": 4,
    "access-year": 20,
    "authors": 20,
}


class Workshop(NamedTuple):
    """All that a worker needs to know."""

    site: Site
    cache: Path
    output: Path


class Makers:
    def __init__(self, site: Site, catalogue: Catalogue, index: shards.Shards) -> None:
        self._catalogue = catalogue
        self._sources = (PageFiles(site, catalogue), SearchFiles(catalogue, index, site.settings))
        self._by_kind = self._sources[0].makers() | self._sources[1].makers()

    def every_job(self) -> set[str]:
        return self.jobs_among({key for source in self._sources for key in source.every_key()})

    def jobs_among(self, keys: set[str]) -> set[str]:
        return {key for key in keys if key.partition(":")[0] in self._by_kind}

    def make(self, job: str) -> tuple[list[SiteFile], set[str]]:
        """The job's files, and the keys that it read to make them."""
        kind, _, name = job.partition(":")
        self._catalogue.reads = set()
        return list(self._by_kind[kind](name)), self._catalogue.reads


@contextmanager
def open_makers(workshop: Workshop) -> Iterator[Makers]:
    with (
        closing(open_for_reading(workshop.cache / store.FILE_NAME)) as catalogue,
        closing(open_for_reading(workshop.cache / shards.FILE_NAME)) as index,
    ):
        yield Makers(workshop.site, Catalogue(catalogue), shards.Shards(index))


def batches(jobs: Iterable[str], limit: int = _BATCH_WEIGHT) -> list[list[str]]:
    """Neighbours stay together: they read the same rows, and write into the same folders."""
    found: list[list[str]] = []
    weight = limit
    for job in sorted(jobs, key=_in_order):
        if weight >= limit:
            found.append([])
            weight = 0
        found[-1].append(job)
        weight += _WEIGHTS.get(job.partition(":")[0], 1)
    return found


def _in_order(job: str) -> str:
    kind, _, name = job.partition(":")
    return f"{kind}:{name:0>9}" if name.isdigit() else job


def run_batch(workshop: Workshop, jobs: list[str]) -> Done:
    done, output = Done.nothing(), Output(workshop.output)
    with open_makers(workshop) as makers:
        # Rendering and writing by turns, a few hundred pages each, is quicker than page by page.
        for run in batches(jobs, _RUN_WEIGHT):
            for job, files, reads in [(job, *makers.make(job)) for job in run]:
                done.add(job, files, reads, output)
    return done
