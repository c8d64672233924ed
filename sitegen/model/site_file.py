"""One file of the built site."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple


class SiteFile(NamedTuple):
    path: str
    content: bytes | Path
    """The bytes, or the file to copy them from."""
    in_sitemap: bool = False


Maker = Callable[[str], Iterator[SiteFile]]
"""Makes the files for one kind of key. It takes what follows the kind and its colon."""
