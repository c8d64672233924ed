"""Putting each document into the lists that it belongs in."""

import sqlite3

from msgspec import json

from sitegen.catalogue import keys
from sitegen.catalogue.database import AMONG, listed
from sitegen.model.handle import author_path


def refile(store: sqlite3.Connection, numbers: list[int]) -> set[str]:
    """Returns the keys that listed these documents, and those that list them now."""
    among = (listed(sorted(numbers)),)
    filings = f"FROM filed, json_each(filings) AS filing WHERE number {AMONG}"
    old = store.execute(f"SELECT filing.key, number {filings}", among).fetchall()
    store.executemany("DELETE FROM members WHERE key = ? AND number = ?", old)
    current = f"FROM documents JOIN entries ON id = record WHERE number {AMONG}"
    # An entry's first field is its path, on which the register has the last word.
    for table, value in (("filed", "filings"), ("lines", "json_set(entry, '$[0]', path)")):
        store.execute(f"DELETE FROM {table} WHERE number {AMONG}", among)
        store.execute(f"INSERT INTO {table} SELECT number, {value} {current}", among)
    store.execute(
        f"INSERT INTO members SELECT filing.key, number, filing.value {filings} ORDER BY 1, 2",
        among,
    )
    changed = {key for key, _ in old}
    for (new,) in store.execute(f"SELECT filings FROM filed WHERE number {AMONG}", among):
        changed.update(json.decode(new))
    return changed


def register_authors(store: sqlite3.Connection, changed: set[str]) -> int:
    """Gives each new author a row, with a document that their page listed. Returns how many."""
    authors = listed(key for key in changed if key.startswith("author:"))
    firsts = store.execute(
        f"SELECT key, min(number) FROM members WHERE key {AMONG} GROUP BY key", (authors,)
    )
    rows = [(author_path(keys.name_of(key)), number) for key, number in firsts]
    return max(
        store.executemany("INSERT OR IGNORE INTO register_authors VALUES (?, ?)", rows).rowcount, 0
    )
