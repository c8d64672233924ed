"""Reading the metadata files that have changed into the store."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import json, msgpack

from sitegen.catalogue import faults, keys
from sitegen.catalogue.content import ContentFile, format_of, size_of
from sitegen.catalogue.entry import Entry
from sitegen.catalogue.store import set_problems
from sitegen.formats import READERS
from sitegen.formats.reading import MAX_FILE_BYTES, Reading
from sitegen.model.privacy import public
from sitegen.model.problem import Problem
from sitegen.model.records import Document, Record
from sitegen.model.words import fold
from sitegen.settings import Settings
from sitegen.workers import Workers

_BATCH_BYTES = 2**20
_TITLE_LENGTH = 200

Row = tuple[object, ...]


class Intake(NamedTuple):
    settings: Settings
    keep_private: bool = False
    """For `export` alone. A site's store never holds what must not be published."""


class _ReadFile(NamedTuple):
    file: ContentFile
    rows: list[Row]
    problems: list[Problem]


def take_in(
    store: sqlite3.Connection, files: list[ContentFile], intake: Intake, workers: Workers
) -> set[str]:
    """Returns the keys of the records that were, or now are, in a changed file."""
    stamps = dict(store.execute("SELECT name, stamp FROM files"))
    changed = [file for file in files if stamps.get(file.name) != file.stamp]
    touched: set[str] = set()
    for name in (stamps.keys() - {file.name for file in files}) | (
        stamps.keys() & {file.name for file in changed}
    ):
        touched.update(
            key for (key,) in store.execute("SELECT key FROM records WHERE file = ?", (name,))
        )
        store.execute("DELETE FROM records WHERE file = ?", (name,))
        store.execute("DELETE FROM files WHERE name = ?", (name,))
        set_problems(store, name, [])
    for batch in workers.map("Reading", partial(_read_batch, intake), list(_batches(changed))):
        for file, rows, problems in batch:
            store.execute("INSERT INTO files VALUES (?, ?, ?)", (file.name, file.stamp, len(rows)))
            store.executemany(
                "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows
            )
            set_problems(store, file.name, problems)
            touched.update([str(row[2]) for row in rows])
    return touched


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


def _read_batch(intake: Intake, files: list[ContentFile]) -> list[_ReadFile]:
    results = []
    for file in files:
        records, problems = _read(file, intake.settings)
        rows: list[Row] = [
            (file.name, line, *_columns(record, file.name, intake)) for line, record in records
        ]
        results.append(_ReadFile(file, rows, problems))
    return results


def _read(file: ContentFile, settings: Settings) -> Reading:
    if size_of(file) > MAX_FILE_BYTES:
        return Reading(
            [], [faults.TOO_LARGE.at(file.name, 1, f"The file has {size_of(file):,} bytes.")]
        )
    if not os.path.isfile(file.location):
        return Reading(
            [], [faults.UNREADABLE.at(file.name, 1, "This is a broken link, or no ordinary file.")]
        )
    try:
        data = Path(file.location).read_bytes()
    except OSError as error:
        return Reading(
            [], [faults.UNREADABLE.at(file.name, 1, f"Cannot read the file: {error.strerror}.")]
        )
    reader = READERS[format_of(file.name) or ".redif"]
    return reader(data, file.name, settings.charset_of(file.name))


def _columns(whole: Record, file: str, intake: Intake) -> Row:
    """All that joining needs is worked out here, where every core can help."""
    record = public(whole)
    data = msgpack.encode(record)
    kept = msgpack.encode(whole) if intake.keep_private else data
    key = keys.of_record(record)
    if not isinstance(record, Document):
        return key, record.handle, _digest(kept), "", len(data), "", "", None, None, kept
    title = record.title.as_plain()
    filings = json.encode(keys.filings(record, file, intake.settings.base_url))
    return (
        key,
        record.handle,
        _digest(data + filings),
        _identity(record, title),
        len(data),
        title[:_TITLE_LENGTH].rstrip(),
        record.date.as_iso() if record.date else "",
        filings.decode(),
        msgpack.encode(Entry.from_document(record)),
        kept,
    )


def _identity(document: Document, title: str) -> str:
    """Records with one handle are drafts of one document if they agree in these."""
    authors = [keys.author_slug(author.name) for author in document.authors]
    marks = [fold(title), document.pages, *authors, *[file.url for file in document.files]]
    return _digest("\n".join(marks).encode())[:12]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
