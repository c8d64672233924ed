"""Documents that a correction hides or redirects.

They are accessioned like any other and then taken out again, so that undoing the correction gives
them back their numbers. Of a hidden one the register keeps only digests.
"""

import hashlib
import sqlite3
from collections.abc import Iterable
from itertools import count, starmap

from msgspec import structs

from sitegen.catalogue import register
from sitegen.catalogue.corrections.entries import Corrections
from sitegen.catalogue.database import AMONG, listed
from sitegen.catalogue.register import Row
from sitegen.model.handle import document_path

HIDDEN = "hidden"


def concealed_path(path: str) -> str:
    return f"papers/hidden/hidden/{_digest(path)}.html"


def reveal(store: sqlite3.Connection, handles: Iterable[str]) -> set[int]:
    """Gives the hidden rows of these handles their handles back. Returns their numbers."""
    rows = _rows(store, "status = ?", HIDDEN)
    by_digest = {_digest(handle.lower()): handle for handle in handles} if rows else {}
    revealed = {row.number: row for row in rows if row.handle in by_digest}
    for row in revealed.values():
        row.handle, row.status = by_digest[row.handle], "listed"
        row.path = _path(store, row)
        register.put(store, [row])
    return set(revealed)


def take_out(store: sqlite3.Connection, corrections: Corrections) -> list[Row]:
    """Returns the rows as they were."""
    hidden, redirects = corrections.hidden(), corrections.redirects()
    keys = listed(f"handle:{handle}" for handle in [*hidden, *redirects])
    before = []
    for row in _rows(store, f"key {AMONG}", keys):
        if row.handle.lower() in hidden or row.status == "listed":
            before.append(row)
            register.put(store, [concealed(row) if row.handle.lower() in hidden else _gone(row)])
            store.execute("DELETE FROM documents WHERE number = ?", (row.number,))
    return before


def hidden_files(store: sqlite3.Connection, corrections: Corrections) -> set[str]:
    """The keys of the files in the content folder that belong to hidden records."""
    query = f"""
        SELECT local_files.key FROM records JOIN local_files USING (id) WHERE records.key {AMONG}
    """
    handles = listed(f"handle:{handle}" for handle in corrections.hidden())
    return {key for (key,) in store.execute(query, (handles,))}


def hidden_people(store: sqlite3.Connection) -> dict[str, str]:
    """The slug of each hidden Person record's name, by its handle or short id in lower case."""
    return dict(store.execute("SELECT key, value FROM files, json_each(hidden_people)"))


def is_hidden(store: sqlite3.Connection, handle: str) -> bool:
    key = f"handle:{_digest(handle.lower())}"
    return store.execute("SELECT 1 FROM register WHERE key = ?", (key,)).fetchone() is not None


def concealed(row: Row) -> Row:
    handle, path = _digest(row.handle.lower()), concealed_path(row.path)
    kept = (row.first_seen, row.arrival, HIDDEN, row.identity, "", row.marks)
    return Row(row.number, handle, path, row.source, "", *kept)


def _gone(row: Row) -> Row:
    return structs.replace(row, status="withdrawn")


def _path(store: sqlite3.Connection, row: Row) -> str:
    """The one that it had, if that follows from its handle; else the first that is free."""
    for copy in range(1, 100):
        if concealed_path(path := document_path(row.handle, copy)) == row.path:
            return path
    paths = (document_path(row.handle, copy) for copy in count(1))
    return next(path for path in paths if not _rows(store, "path = ?", path))


def _rows(store: sqlite3.Connection, condition: str, value: str) -> list[Row]:
    query = f"SELECT {register.COLUMNS} FROM register WHERE {condition}"
    return list(starmap(Row, store.execute(query, (value,))))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
