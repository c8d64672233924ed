"""Following a preprint to its publication."""

import sqlite3
from collections.abc import Iterator

from sitegen.model.problem import Problem
from sitegen.model.records import Document


def filings(document: Document) -> dict[str, str]:
    """The keys under which a document and its other versions find each other."""
    return {}


def advice(store: sqlite3.Connection) -> Iterator[Problem]:
    """For `check` alone."""
    yield from ()
