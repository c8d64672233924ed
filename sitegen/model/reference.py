"""A document with what a citation of it needs from the catalogue."""

import re

from msgspec import Struct

from sitegen.model.records import Document, Series
from sitegen.model.url import LOCAL_FILES, doi_address

_PAGE_RANGE = re.compile(r"(\w+) ?[-–—]{1,2} ?(\w*)")


class Reference(Struct, frozen=True, gc=False):
    document: Document
    series: Series | None
    path: str
    """The document's page, from the root of the site."""
    base_url: str = ""

    @property
    def key(self) -> str:
        """Unique and permanent, as the path is."""
        return self.path.removeprefix("papers/").removesuffix(".html").replace("/", ":")

    @property
    def series_name(self) -> str:
        return self.document.series_name or (self.series.name if self.series else "")

    @property
    def container(self) -> str:
        """The journal of an article, or the book of a chapter."""
        if self.document.type == "article":
            return self.document.journal or self.series_name
        return self.document.book_title if self.document.type == "chapter" else ""

    @property
    def publisher(self) -> str:
        providers = self.document.providers or (self.series.providers if self.series else ())
        return providers[0].name if providers else ""

    @property
    def issn(self) -> str:
        match = (
            re.search(r"\d{4}-?\d{3}[\dXx]", self.series.issn)
            if self.series and self.series.issn
            else None
        )
        return match[0] if match else ""

    @property
    def url(self) -> str:
        """The document's page if the site has an address, or else the document itself."""
        if self.base_url:
            return self.base_url + self.path
        remote = [file.url for file in self.document.files if not file.url.startswith(LOCAL_FILES)]
        return remote[0] if remote else doi_address(self.document.doi) if self.document.doi else ""

    @property
    def page_range(self) -> tuple[str, str]:
        match = _PAGE_RANGE.fullmatch(self.document.pages) if self.document.pages else None
        return (match[1], match[2]) if match else (self.document.pages, "")
