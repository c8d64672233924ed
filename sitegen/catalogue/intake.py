"""Reading the metadata files that have changed into the store."""

import hashlib
import sqlite3
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json, msgpack

from sitegen.catalogue import faults, keys
from sitegen.catalogue.content import ContentFile, format_of, size_of
from sitegen.catalogue.entry import Entry
from sitegen.catalogue.store import set_problems
from sitegen.formats import READERS
from sitegen.formats.reading import MAX_FILE_BYTES, Reading
from sitegen.model.privacy import LINKS, public
from sitegen.model.problem import Problem
from sitegen.model.records import Document, Record
from sitegen.model.words import fold
from sitegen.settings import Settings
from sitegen.workers import Workers

_BATCH_BYTES = 2**20
_TITLE_LENGTH = 200

Rows = tuple[tuple[Any, ...], tuple[str, str], bytes]
"""One record's columns in `records`, `entries` and `bodies`."""


class Intake(NamedTuple):
    settings: Settings
    keep_private: bool = False
    """For `export` alone. A site's store never holds what must not be published."""


class _ReadFile(NamedTuple):
    file: ContentFile
    rows: list[Rows]
    problems: list[Problem]


def take_in(
    store: sqlite3.Connection, files: list[ContentFile], intake: Intake, workers: Workers
) -> set[str]:
    """Returns the keys of the records that were, or now are, in a changed file."""
    stamps = dict(store.execute("SELECT name, stamp FROM files"))
    unchanged = {file.name for file in files if stamps.get(file.name) == file.stamp}
    changed = [file for file in files if file.name not in unchanged]
    touched = {key for name in stamps.keys() - unchanged for key in _forget(store, name)}
    for batch in workers.map("Reading", partial(_read_batch, intake), list(_batches(changed))):
        for read in batch:
            touched.update(_insert(store, read))
    return touched


def _forget(store: sqlite3.Connection, name: str) -> list[str]:
    rows = store.execute("SELECT id, key FROM records WHERE file = ?", (name,)).fetchall()
    for table in ("records", "entries", "bodies"):
        store.executemany(f"DELETE FROM {table} WHERE id = ?", [row[:1] for row in rows])
    store.execute("DELETE FROM files WHERE name = ?", (name,))
    set_problems(store, name, [])
    return [key for _, key in rows]


def _insert(store: sqlite3.Connection, read: _ReadFile) -> list[str]:
    file, rows, problems = read
    (last,) = store.execute("SELECT coalesce(max(id), 0) FROM records").fetchone()
    numbered = list(enumerate(rows, last + 1))
    claims = [(n, file.name, *claim) for n, (claim, _, _) in numbered]
    store.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", claims)
    store.executemany("INSERT INTO entries VALUES (?, ?, ?)", [(n, *r[1]) for n, r in numbered])
    store.executemany("INSERT INTO bodies VALUES (?, ?)", [(n, r[2]) for n, r in numbered])
    store.execute("INSERT INTO files VALUES (?, ?, ?)", (file.name, file.stamp, len(rows)))
    set_problems(store, file.name, problems)
    return [claim[1] for claim, _, _ in rows]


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
        rows = []
        for line, whole in records:
            record, scrubbed = public(whole)
            rows.append(
                _rows(
                    record,
                    whole if intake.keep_private else record,
                    file.name,
                    line,
                    intake.settings,
                )
            )
            if scrubbed:
                fault = faults.LINK_WITHHELD if scrubbed & LINKS else faults.CONTACT_WITHHELD
                message = (
                    f"{record.handle} has an e-mail address or a telephone number in a public"
                    " field."
                )
                problems.append(fault.at(file.name, line, message))
        results.append(_ReadFile(file, rows, problems))
    return results


def _read(file: ContentFile, settings: Settings) -> Reading:
    if size_of(file) > MAX_FILE_BYTES:
        return Reading(
            [], [faults.TOO_LARGE.at(file.name, 1, f"The file has {size_of(file):,} bytes.")]
        )
    if not file.stamp:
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


def _rows(record: Record, kept: Record, file: str, line: int, settings: Settings) -> Rows:
    """All that joining needs is worked out here, where every core can help."""
    data = msgpack.encode(record)
    body = data if kept is record else msgpack.encode(kept)
    head = (line, keys.of_record(record), record.handle)
    if not isinstance(record, Document):
        return (*head, _digest(body), "", len(data), "", "", ""), ("", ""), body
    title, entry = record.title.as_plain(), Entry.from_document(record)
    filings = json.encode(keys.filings(record, file, settings.base_url))
    digests = (_digest(data + filings), _identity(record, title))
    date = record.date.as_iso() if record.date else ""
    claim = (*head, *digests, len(data), title[:_TITLE_LENGTH].rstrip(), date, entry.path)
    return claim, (filings.decode(), json.encode(entry).decode()), body


def _identity(document: Document, title: str) -> str:
    """Records with one handle are drafts of one document if they agree in these."""
    authors = [keys.author_slug(author.name) for author in document.authors]
    year = str(document.date.year if document.date else "")
    text = [file.url for file in document.files] or [document.number, document.abstract.html]
    return _digest("\n".join([fold(title), year, document.pages, *authors, *text]).encode())[:12]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
