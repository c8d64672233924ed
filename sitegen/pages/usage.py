"""The statistics page."""

from collections.abc import Iterable

from sitegen.catalogue.lookups import Held
from sitegen.pages.site import PageMaker, Renderer


def every_key(renderer: Renderer) -> Iterable[str]:
    return ()


def of_document(renderer: Renderer, held: Held) -> object:
    return None


MAKERS: dict[str, PageMaker] = {}
