"""A series' records as BibTeX and RIS: one file of each, or for a large series, one a year."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import msgpack

from sitegen.catalogue import keys
from sitegen.catalogue.lookups import Catalogue
from sitegen.formats import bibtex, ris
from sitegen.model.handle import series_path
from sitegen.model.records import Document
from sitegen.model.reference import Reference
from sitegen.model.site_file import SiteFile
from sitegen.pages.site import Renderer
from sitegen.pages.years import Year

WHOLE_SERIES = 1000
"""The most records of a series that is not cut by year."""
FILE_LENGTH = 5000
"""About 2 MB."""

_DOCUMENT = msgpack.Decoder(Document)
# In order of accession, so that a new record changes only the last part of its year.
_RECORDS = """
    SELECT path, data FROM members JOIN documents USING (number) JOIN bodies ON id = record
    WHERE key = ? ORDER BY number
"""


class Offer(NamedTuple):
    year: int | None
    """Nothing for the whole series, and 0 for the undated."""
    part: int
    """0 where the year is in one piece."""
    stem: str
    """The path of both files, without `.bib` or `.ris`."""


def offers(series: str, years: list[Year]) -> list[Offer]:
    if sum(year.documents for year in years) <= WHOLE_SERIES:
        return [Offer(None, 0, _stem(series))] if years else []
    return [
        Offer(year.year, part if year.documents > FILE_LENGTH else 0, stem)
        for year in years
        for part, stem in enumerate(_year_stems(year.key, year.documents), 1)
    ]


def of_series(renderer: Renderer, series: str, years: list[Year]) -> Iterator[SiteFile]:
    if 0 < sum(year.documents for year in years) <= WHOLE_SERIES:
        select = renderer.catalogue.select
        rows = [row for year in years[::-1] for row in select([year.key], _RECORDS, year.key)]
        yield from _files(renderer, series, _stem(series), rows)


def of_year(renderer: Renderer, key: str) -> Iterator[SiteFile]:
    catalogue, series_key = renderer.catalogue, keys.parent(key, "")
    if _is_large(catalogue, series_key):
        rows = catalogue.select([key], _RECORDS, key)
        for index, stem in enumerate(_year_stems(key, len(rows))):
            part = rows[index * FILE_LENGTH : (index + 1) * FILE_LENGTH]
            yield from _files(renderer, keys.name_of(series_key), stem, part)


def _is_large(catalogue: Catalogue, series_key: str) -> bool:
    """Counts only as many of the oldest years as it must.

    The series' own count changes with every new record, and would have all its years made again.
    """
    total = 0
    for key in catalogue.outline(series_key):
        total += year.documents if (year := catalogue.listing(key)) else 0
        if total > WHOLE_SERIES:
            return True
    return False


def _stem(series: str) -> str:
    return series_path(series).removesuffix(".html")


def _year_stems(key: str, documents: int) -> list[str]:
    series, _, year = keys.name_of(key).rpartition(":")
    parts = range(1, (documents - 1) // FILE_LENGTH + 2)
    return [f"{_stem(series)}-{year}" + (f"-{part}" if part > 1 else "") for part in parts]


def _files(
    renderer: Renderer, handle: str, stem: str, rows: list[tuple[str, bytes]]
) -> Iterator[SiteFile]:
    """The entries are those of the documents' pages: abstracts would more than double the size."""
    series, base_url = renderer.catalogue.series(handle), renderer.site.settings.base_url
    references = [
        Reference.of(_DOCUMENT.decode(data), series, path, base_url) for path, data in rows
    ]
    yield SiteFile(f"{stem}.bib", ("\n\n".join(map(bibtex.entry, references)) + "\n").encode())
    yield SiteFile(f"{stem}.ris", "\n".join(map(ris.entry, references)).encode())
