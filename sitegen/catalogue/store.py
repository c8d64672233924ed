"""The catalogue's tables. All of them can be made again from `content/`."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from msgspec import msgpack

from sitegen.catalogue.database import open_database
from sitegen.model.problem import Problem

FILE_NAME = "catalogue.db"

_SCHEMA = """
-- As read from the content folder.
CREATE TABLE files (name PRIMARY KEY, stamp, records);
CREATE TABLE attachments (name PRIMARY KEY, key, stamp);
CREATE INDEX attachments_by_key ON attachments (key);
CREATE TABLE records (
    id INTEGER PRIMARY KEY, file, line, key, handle, digest, identity, fullness, title, date,
    filings, entry, data
);
CREATE INDEX records_by_file ON records (file, key);
CREATE INDEX records_by_key ON records (key);
CREATE TABLE pages (number INTEGER PRIMARY KEY, data);
CREATE TABLE problems (owner PRIMARY KEY, data);

-- A copy of register.tsv.
CREATE TABLE register (
    number INTEGER PRIMARY KEY, handle, path, source, file, first_seen, arrival, status, identity,
    title, key
);
CREATE INDEX register_by_key ON register (key);
CREATE TABLE register_authors (path PRIMARY KEY, number) WITHOUT ROWID;

-- The two joined.
CREATE TABLE documents (number INTEGER PRIMARY KEY, record, digest, path, entry);
CREATE TABLE filings (number INTEGER PRIMARY KEY, filings);
CREATE TABLE descriptions (key PRIMARY KEY, data);
CREATE TABLE members (key, number, label, PRIMARY KEY (key, number)) WITHOUT ROWID;
CREATE TABLE lists (key PRIMARY KEY, parent, label, documents, children, described) WITHOUT ROWID;
CREATE INDEX lists_by_parent ON lists (parent, label, documents, children, described)
"""
JOINED_TABLES = ("documents", "filings", "descriptions", "members", "lists")


def open_store(cache: Path) -> sqlite3.Connection:
    return open_database(cache / FILE_NAME, _SCHEMA)


def set_problems(store: sqlite3.Connection, owner: str, problems: list[Problem]) -> None:
    store.execute("DELETE FROM problems WHERE owner = ?", (owner,))
    if problems:
        store.execute("INSERT INTO problems VALUES (?, ?)", (owner, msgpack.encode(problems)))


def stored_problems(store: sqlite3.Connection) -> Iterable[Problem]:
    decoder = msgpack.Decoder(list[Problem])
    for (data,) in store.execute("SELECT data FROM problems"):
        yield from decoder.decode(data)
