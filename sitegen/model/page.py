"""A page that the maintainer wrote, or a harvested one that is only searched."""

from msgspec import Struct

HOME = "index.html"
"""The path of `pages/index.md`, which introduces the home page."""
MAX_PAGES = 4096


class Page(Struct, frozen=True):
    path: str
    """For a harvested page, its address."""
    title: str
    html: str
    text: str
    order: int
    in_navigation: bool
