"""The pages at the addresses of redirected handles."""

from collections.abc import Iterator

from sitegen.model.handle import document_path, spelt
from sitegen.model.site_file import SiteFile
from sitegen.model.url import is_local
from sitegen.pages.site import Link, Renderer


def redirect_pages(renderer: Renderer, _: str) -> Iterator[SiteFile]:
    catalogue = renderer.catalogue
    for handle, target in catalogue.redirects().items():
        found = catalogue.title_of(target) if is_local(target) else (target, target)
        for path in catalogue.paths_of(handle) or [document_path(handle)]:
            if found:
                yield renderer.page("moved.html", path, in_sitemap=False, target=Link(*found))
            else:
                yield renderer.page(
                    "withdrawn.html",
                    path,
                    in_sitemap=False,
                    title="",
                    handle=spelt(handle),
                    trail=[],
                )
