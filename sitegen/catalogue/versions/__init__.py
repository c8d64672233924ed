"""Following a preprint to its publication."""

from sitegen.catalogue.versions.links import filings
from sitegen.catalogue.versions.review import advice

__all__ = ["advice", "filings"]
