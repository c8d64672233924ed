"""A worker's part of reading: files to rows, with all that joining will need worked out."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from msgspec import json, msgpack

from sitegen import formats
from sitegen.catalogue import faults, keys
from sitegen.catalogue.content import ContentFile, format_of, size_of
from sitegen.catalogue.entry import Entry
from sitegen.formats.reading import MAX_FILE_BYTES, Reading
from sitegen.model.privacy import LINKS, public
from sitegen.model.problem import Problem
from sitegen.model.records import Document
from sitegen.model.words import fold
from sitegen.settings import Settings

CLAIM_COLUMNS = "line, key, handle, digest, identity, fullness, title, date, path"
ClaimRow = tuple[int, str, str, str, str, int, str, str, str]

_TITLE_LENGTH = 200


class Intake(NamedTuple):
    settings: Settings
    keep_private: bool = False
    """For `export` alone. A site's store never holds what must not be published."""


class Prepared(NamedTuple):
    """One file. The three lists have an item for each record, for the tables of those names."""

    file: ContentFile
    records: list[ClaimRow]
    entries: list[tuple[str, str]]
    bodies: list[bytes]
    problems: list[Problem]


def prepare(intake: Intake, files: list[ContentFile]) -> list[Prepared]:
    return [_prepared(file, intake) for file in files]


def _prepared(file: ContentFile, intake: Intake) -> Prepared:
    found, problems = _read(file, intake.settings)
    prepared = Prepared(file, [], [], [], problems)
    for line, whole, _, _ in found:
        record, scrubbed = public(whole)
        if scrubbed:
            fault = faults.LINK_WITHHELD if scrubbed & LINKS else faults.CONTACT_WITHHELD
            message = f"{record.handle} has an e-mail address or a telephone number in its text."
            problems.append(fault.at(file.name, line, message))
        data = msgpack.encode(record)
        prepared.bodies.append(msgpack.encode(whole) if intake.keep_private else data)
        if isinstance(record, Document):
            _add_document(prepared, line, record, data, intake.settings.base_url)
        else:
            key, digest = keys.of_record(record), _digest(prepared.bodies[-1])
            prepared.records.append((line, key, record.handle, digest, "", len(data), "", "", ""))
            prepared.entries.append(("", ""))
    return prepared


def _read(file: ContentFile, settings: Settings) -> Reading:
    fault, message = faults.UNREADABLE, "This is a broken link, or no ordinary file."
    if size_of(file) > MAX_FILE_BYTES:
        fault, message = faults.TOO_LARGE, f"The file has {size_of(file):,} bytes."
    elif file.stamp:
        try:
            data = Path(file.location).read_bytes()
        except OSError as error:
            message = f"Cannot read the file: {error.strerror}."
        else:
            ending = format_of(file.name) or ".redif"
            return formats.read(data, file.name, ending, settings.hints_for(file.name))
    return Reading([], [fault.at(file.name, 1, message)])


def _add_document(
    prepared: Prepared, line: int, document: Document, data: bytes, base_url: str
) -> None:
    title, entry = document.title.as_plain(), Entry.from_document(document)
    filings = json.encode(keys.filings(document, prepared.file.name, base_url))
    prepared.entries.append((filings.decode(), json.encode(entry).decode()))
    prepared.records.append(
        (
            line,
            keys.of_record(document),
            document.handle,
            _digest(data + filings),
            _identity(document, title),
            len(data),
            title[:_TITLE_LENGTH].rstrip(),
            document.date.as_iso() if document.date else "",
            entry.path,
        )
    )


def _identity(document: Document, title: str) -> str:
    """Records with one handle are drafts of one document if they agree in these."""
    authors = [keys.author_slug(author.name) for author in document.authors]
    year = str(document.date.year if document.date else "")
    text = [file.url for file in document.files] or [document.number, document.abstract.html]
    return _digest("\n".join([fold(title), year, document.pages, *authors, *text]).encode())[:12]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:24]
