"""Who is who."""

from sitegen.catalogue.lookups import Catalogue
from sitegen.model.records import Person


def registered_people(catalogue: Catalogue) -> list[tuple[str, Person]]:
    """Every Person record, after the slug of its page."""
    return []
