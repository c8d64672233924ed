"""The corrections that match nothing any more."""

import sqlite3
from collections.abc import Iterator

from msgspec import json

from sitegen.catalogue import faults
from sitegen.catalogue.corrections import FILE_NAME, Correction, Corrections
from sitegen.catalogue.database import note, set_note
from sitegen.catalogue.hiding import is_hidden
from sitegen.catalogue.keys import author_slug
from sitegen.model.name import parse_name
from sitegen.model.problem import Problem, quoted


def stale(correction: Correction, message: str) -> Problem:
    return faults.STALE_CORRECTION.at(FILE_NAME, correction.line, message)


def note_stale(store: sqlite3.Connection, problems: list[Problem]) -> None:
    """Merges and splits are judged where people are identified, when only the lists may change."""
    set_note(store, "stale", json.encode(problems).decode(), "listing")


def stale_corrections(store: sqlite3.Connection, corrections: Corrections) -> Iterator[Problem]:
    yield from json.decode(note(store, "stale", "listing") or "[]", type=list[Problem])
    for correction, handle in _handles(corrections):
        if "://" not in handle and not _has_record(store, handle, "handle"):
            yield stale(correction, f"No document has the handle {quoted(handle)}.")
    for change in corrections.change:
        of_collection = change.values.keys() & {"name", "description"}
        kinds = ("series", "archive") if of_collection else ("handle", "series")
        if not any(_has_record(store, change.handle, kind) for kind in kinds):
            what = "series or archive" if of_collection else "document"
            yield stale(change, f"No {what} has the handle {quoted(change.handle)}.")
    for hide in corrections.hide:
        if not is_hidden(store, hide.handle):
            yield stale(hide, f"No document has the handle {quoted(hide.handle)}.")
    query = "SELECT value FROM files, json_each(renamed)"
    renamed = {slug for (slug,) in store.execute(query)} if corrections.rename else set()
    for rename in corrections.rename:
        if renamed.isdisjoint(author_slug(parse_name(name)) for name in rename.spellings):
            yield stale(rename, f"No record names {quoted(rename.spellings[0])}.")


def _handles(corrections: Corrections) -> Iterator[tuple[Correction, str]]:
    for published in corrections.published:
        yield from ((published, published.handle), (published, published.target))
    for link in (*corrections.link, *corrections.unlink):
        yield from ((link, handle) for handle in link.handles)
    ends = corrections.redirects()
    yield from ((redirect, ends[redirect.handle.lower()]) for redirect in corrections.redirect)


def _has_record(store: sqlite3.Connection, handle: str, kind: str) -> bool:
    key = f"{kind}:{handle.lower()}"
    return store.execute("SELECT 1 FROM records WHERE key = ?", (key,)).fetchone() is not None
