"""A job is a key, and makes the files that belong to that key. Workers run them in batches."""

from collections.abc import Iterator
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

_BATCH_WEIGHT = 2000
# Roughly how many document pages one job of each kind is worth.
_WEIGHTS = {"shard": 4, "series-year": 4, "series": 4, "access-year": 20, "authors": 20}


class Workshop(NamedTuple):
    """All that a worker needs to know."""

    site: Site
    cache: Path
    output: Path


class Makers:
    def __init__(self, site: Site, catalogue: Catalogue, index: shards.Shards) -> None:
        self.catalogue = catalogue
        self._sources = (PageFiles(site, catalogue), SearchFiles(catalogue, index, site.settings))
        self._by_kind = self._sources[0].makers() | self._sources[1].makers()

    def every_job(self) -> set[str]:
        return self.jobs_among({key for source in self._sources for key in source.every_key()})

    def jobs_among(self, keys: set[str]) -> set[str]:
        return {key for key in keys if key.partition(":")[0] in self._by_kind}

    def make(self, job: str) -> Iterator[SiteFile]:
        kind, _, name = job.partition(":")
        return self._by_kind[kind](name)


@contextmanager
def open_makers(workshop: Workshop) -> Iterator[Makers]:
    with (
        closing(open_for_reading(workshop.cache / store.FILE_NAME)) as catalogue,
        closing(open_for_reading(workshop.cache / shards.FILE_NAME)) as index,
    ):
        yield Makers(workshop.site, Catalogue(catalogue), shards.Shards(index))


def batches(jobs: set[str]) -> list[list[str]]:
    """Neighbours stay together: they read the same part of the store, and write the same folders."""
    found: list[list[str]] = []
    weight = _BATCH_WEIGHT
    for job in sorted(jobs):
        if weight >= _BATCH_WEIGHT:
            found.append([])
            weight = 0
        found[-1].append(job)
        weight += _WEIGHTS.get(job.partition(":")[0], 1)
    return found


def run_batch(workshop: Workshop, jobs: list[str]) -> Done:
    done, output = Done.nothing(), Output(workshop.output)
    with open_makers(workshop) as makers:
        reads = makers.catalogue.reads
        for job in jobs:
            reads.clear()
            done.add(job, makers.make(job), reads, output)
    return done
