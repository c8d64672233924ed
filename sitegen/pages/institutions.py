"""The pages of institutions."""

from collections.abc import Iterable

from sitegen.catalogue.lookups import Catalogue
from sitegen.model.records import Organisation


def paths_of(catalogue: Catalogue, units: Iterable[Organisation]) -> dict[Organisation, str]:
    """The page of each of these that has one."""
    return {}
