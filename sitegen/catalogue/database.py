"""SQLite, as each part of the cache uses it."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from msgspec import json


def open_database(file: Path, schema: str) -> sqlite3.Connection:
    is_new = not file.exists()
    database = sqlite3.connect(file)
    # Nothing here must survive a power cut: a cache without its seal is thrown away.
    database.executescript(
        "PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA cache_size = -60000"
    )
    if is_new:
        database.executescript(
            f"BEGIN; CREATE TABLE notes (name PRIMARY KEY, value); {schema}; COMMIT"
        )
    return database


def open_for_reading(file: Path) -> sqlite3.Connection:
    """For workers, which run only while nothing writes to the file, and so need no locks."""
    database = sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)
    database.execute("PRAGMA cache_size = -50000")
    return database


def note(database: sqlite3.Connection, name: str) -> str:
    row = database.execute("SELECT value FROM notes WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else ""


def set_note(database: sqlite3.Connection, name: str, value: str) -> None:
    if note(database, name) != value:
        database.execute("REPLACE INTO notes VALUES (?, ?)", (name, value))


def listed(values: Iterable[object]) -> str:
    """Any number of values as one parameter, for `IN (SELECT value FROM json_each(?))`."""
    return json.encode(list(values)).decode()
