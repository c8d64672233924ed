"""A `[[source]]` of `site.toml`."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from sitegen.formats.reading import Hints

SCHEMES = ("http", "https", "ftp")


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$")]
    kind: Literal["repec", "oai", "pages", "file"]
    url: str
    title: str = ""
    """What the site calls it."""
    charset: str = ""
    full_text: bool = False
    """Fetch its documents' files, and keep their text for the search."""

    # repec
    series: tuple[str, ...] = ()
    archives: tuple[str, ...] | Literal["all"] = ()
    """With these, `url` is a central archive."""
    mirror_files: bool = False
    """Keep and publish copies of the full texts that lie inside the archive."""

    # oai
    sets: tuple[str, ...] = ()

    # pages
    folders: tuple[str, ...] = ()
    """Where the spider may go, besides the folder of `url`."""
    untagged_pages: bool = False

    # file
    format: str = ""
    """A file ending, where neither the address nor the server gives it away."""
    columns: dict[str, str] = msgspec.field(default_factory=dict)
    selectors: dict[str, str] = msgspec.field(default_factory=dict)

    @property
    def folder(self) -> str:
        """Within the content folder."""
        return f"harvested/{self.name}/"

    def hints(self) -> Hints:
        return Hints(self.charset, without_login(self.url), self.columns, self.selectors)


def without_login(url: str) -> str:
    return re.sub(r"^([A-Za-z]+://)[^/?#\\]*@", r"\1", url)


def is_charset(name: str) -> bool:
    try:
        b"a".decode(name, "ignore")
    except (LookupError, ValueError):
        return False
    return True
