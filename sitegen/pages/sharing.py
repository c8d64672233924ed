"""The catalogue as others harvest it."""

from collections.abc import Iterable

from sitegen.pages.site import PageMaker, Renderer


def every_key(renderer: Renderer) -> Iterable[str]:
    return ()


MAKERS: dict[str, PageMaker] = {}
