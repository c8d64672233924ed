"""One file of the built site."""

from pathlib import Path
from typing import NamedTuple


class SiteFile(NamedTuple):
    path: str
    content: bytes | Path
    """The bytes, or the file to copy them from."""
    in_sitemap: bool = False
