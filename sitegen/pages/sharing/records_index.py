"""`records/index.json`, which has the digests of files of other jobs and so comes after them."""

import re
from collections.abc import Iterator

from sitegen.catalogue.lookups import Catalogue
from sitegen.formats.jsonl import index
from sitegen.formats.jsonl.index import Holding, Index, Part
from sitegen.model.handle import archive_of
from sitegen.model.site_file import SiteFile
from sitegen.pages.sharing import layout
from sitegen.settings import Settings

# A code has hyphens only where it ends in a digest, so what follows it is a year and a part.
_STEM = re.compile(r"records/((?:[^/]+/)?(?:[a-z0-9-]*?--[0-9a-f]{10}|[a-z0-9]+))[^/]*\.jsonl")


def records_index(
    settings: Settings, catalogue: Catalogue, files: list[tuple[str, str, int]]
) -> Iterator[SiteFile]:
    """The files are those in `records/`, each as its path, digest and size."""
    holdings = _holdings(catalogue)
    parts = [
        Part(path, digest, size, *holdings[stem[1]])
        for path, digest, size in files
        if (stem := _STEM.fullmatch(path))
    ]
    yield SiteFile(
        index.PATH, index.write(Index(index.VERSION, settings.title, settings.base_url, parts))
    )


def _holdings(catalogue: Catalogue) -> dict[str, tuple[Holding, str, str]]:
    found: dict[str, tuple[Holding, str, str]] = {
        "people": ("people", "", ""),
        "institutions": ("institutions", "", ""),
    }
    for archive in catalogue.every("archive"):
        found[f"{layout.archive_code(archive.name)}/index"] = ("collections", archive.name, "")
    for series in catalogue.every("series"):
        found[layout.series_stem(series.name)] = ("documents", archive_of(series.name), series.name)
    return found
