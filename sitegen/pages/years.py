"""Lists of documents, cut by year and then into parts. Every part is one link from its list."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from sitegen.catalogue import keys
from sitegen.catalogue.entry import Entry
from sitegen.catalogue.lookups import Catalogue
from sitegen.model.site_file import SiteFile
from sitegen.pages.site import Link, Renderer

PAGE_LENGTH = 250


class Year(NamedTuple):
    year: int
    """0 for the undated."""
    key: str
    documents: int
    parts: list[Link]


def years_of(catalogue: Catalogue, key: str, list_path: str) -> list[Year]:
    """Newest first."""
    years = []
    for child in catalogue.children(key):
        name = child.key.rpartition(":")[2]
        parts = parts_of(_year_path(list_path, name), child.documents)
        years.append(
            Year(0 if name == keys.UNDATED else int(name), child.key, child.documents, parts)
        )
    return sorted(years, key=attrgetter("year"), reverse=True)


def parts_of(path: str, count: int, joiner: str = "-") -> list[Link]:
    parts = [Link(path, "1")]
    for number in range(2, (count - 1) // PAGE_LENGTH + 2):
        parts.append(Link(f"{path.removesuffix('.html')}{joiner}{number}.html", str(number)))
    return parts


def by_year(entries: list[Entry]) -> list[tuple[int, list[Entry]]]:
    return [(year, list(group)) for year, group in groupby(entries, attrgetter("year"))]


def opening_entries(catalogue: Catalogue, years: list[Year]) -> list[Entry]:
    """The whole of a short list, and the newest of a long one."""
    wanted = PAGE_LENGTH if sum(year.documents for year in years) <= PAGE_LENGTH else 25
    entries: list[Entry] = []
    for year in years:
        if len(entries) < wanted:
            entries += catalogue.members(year.key)
    return entries[:wanted]


def year_pages(
    renderer: Renderer, key: str, trail: list[Link], *, name_series: bool
) -> Iterator[SiteFile]:
    """The last link of the trail is the list that this year belongs to."""
    catalogue = renderer.catalogue
    entries = catalogue.members(key)
    if not entries:
        return
    names = [other.rpartition(":")[2] for other in catalogue.outline(keys.parent(key, ""))]
    names.sort(key=lambda name: name.replace(keys.UNDATED, ""), reverse=True)
    first_path = _year_path(trail[-1].path, year := key.rpartition(":")[2])
    parts = parts_of(first_path, len(entries))
    labels = {keys.UNDATED: renderer.translation.gettext("undated")}
    for index, part in enumerate(parts):
        shown = entries[index * PAGE_LENGTH : (index + 1) * PAGE_LENGTH]
        yield renderer.page(
            "year.html",
            part.path,
            trail=trail,
            year=labels.get(year, year),
            years=[Link(_year_path(trail[-1].path, name), labels.get(name, name)) for name in names],
            part=part,
            parts=parts,
            entries=shown,
            series_names=catalogue.series_names({entry.series for entry in shown})
            if name_series
            else {},
        )


def _year_path(list_path: str, year: str) -> str:
    """Beside its list, not below it: some hosts cannot serve both `x.html` and `x/`."""
    return f"{list_path.removesuffix('.html')}-{year}.html"
