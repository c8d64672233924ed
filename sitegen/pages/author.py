"""An author's page."""

from collections.abc import Iterator

from sitegen.catalogue import keys
from sitegen.model.handle import author_path
from sitegen.model.site_file import SiteFile
from sitegen.pages.chart import year_chart
from sitegen.pages.site import Renderer
from sitegen.pages.years import PAGE_LENGTH, by_year, parts_of


def author_pages(renderer: Renderer, slug: str) -> Iterator[SiteFile]:
    catalogue, key, path = renderer.catalogue, f"author:{slug}", author_path(slug)
    if not (listing := catalogue.listing(key)):
        yield from _retired(renderer, path)
        return
    entries = catalogue.members(key)
    parts = parts_of(path, len(entries), joiner="--")
    years = by_year(entries)
    chart = year_chart(tuple([(year, len(group)) for year, group in years]), renderer.translation)
    for index, part in enumerate(parts):
        shown = entries[index * PAGE_LENGTH : (index + 1) * PAGE_LENGTH]
        yield renderer.page(
            "author.html",
            part.path,
            title=str(keys.labelled_name(listing.label)),
            letter=keys.name_of(listing.parent),
            people=catalogue.people(key) if listing.described else [],
            total=len(entries),
            chart=chart,
            part=part,
            parts=parts,
            groups=by_year(shown) if parts[1:] else years,
            series_names=catalogue.series_names({entry.series for entry in shown}),
        )


def _retired(renderer: Renderer, path: str) -> Iterator[SiteFile]:
    """An address that no name has any more leads on through a document that it listed."""
    if (number := renderer.catalogue.once_listed_by(path)) is not None:
        held = next(iter(renderer.catalogue.documents(range(number, number + 1))), None)
        yield renderer.page("retired-author.html", path, in_sitemap=False, held=held)
