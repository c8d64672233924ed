"""Reading the metadata files that have changed into the store."""

import sqlite3
from collections.abc import Iterator
from functools import partial

from sitegen.catalogue.content import ContentFile, size_of
from sitegen.catalogue.preparation import CLAIM_COLUMNS, Intake, Prepared, prepare
from sitegen.catalogue.store import set_problems
from sitegen.workers import Workers

_BATCH_BYTES = 2**20


def take_in(
    store: sqlite3.Connection, files: list[ContentFile], intake: Intake, workers: Workers
) -> set[str]:
    """Returns the keys of the records that were, or now are, in a changed file."""
    stamps = dict(store.execute("SELECT name, stamp FROM files"))
    unchanged = {file.name for file in files if stamps.get(file.name) == file.stamp}
    changed = [file for file in files if file.name not in unchanged]
    touched = {key for name in stamps.keys() - unchanged for key in _forget(store, name)}
    for batch in workers.map("Reading", partial(prepare, intake), list(_batches(changed))):
        for prepared in batch:
            touched.update(_insert(store, prepared))
    return touched


def _forget(store: sqlite3.Connection, name: str) -> list[str]:
    rows = store.execute("SELECT id, key FROM records WHERE file = ?", (name,)).fetchall()
    for table in ("records", "entries", "bodies"):
        store.executemany(f"DELETE FROM {table} WHERE id = ?", [row[:1] for row in rows])
    store.execute("DELETE FROM files WHERE name = ?", (name,))
    set_problems(store, name, [])
    return [key for _, key in rows]


def _insert(store: sqlite3.Connection, prepared: Prepared) -> list[str]:
    file, records, entries, bodies, problems = prepared
    (first,) = store.execute("SELECT coalesce(max(id), 0) + 1 FROM records").fetchone()
    store.executemany(
        f"INSERT INTO records (id, file, {CLAIM_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(number, file.name, *claim) for number, claim in enumerate(records, first)],
    )
    numbered = [(number, *entry) for number, entry in enumerate(entries, first)]
    store.executemany("INSERT INTO entries (id, filings, entry) VALUES (?, ?, ?)", numbered)
    store.executemany("INSERT INTO bodies (id, data) VALUES (?, ?)", enumerate(bodies, first))
    # A file that gave nothing is tried again next time: the fault may have been the disk's.
    stamp = file.stamp if records else None
    store.execute("INSERT INTO files VALUES (?, ?, ?)", (file.name, stamp, len(records)))
    set_problems(store, file.name, problems)
    return [key for _, key, *_ in records]


def _batches(files: list[ContentFile]) -> Iterator[list[ContentFile]]:
    batch: list[ContentFile] = []
    size = 0
    for file in files:
        batch.append(file)
        size += size_of(file)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
