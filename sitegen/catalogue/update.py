"""One pass from the content folder to an up-to-date store, with a record of what changed."""

import datetime
import secrets
import sqlite3
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import msgpack, structs

from sitegen.catalogue import harvested, keys, register
from sitegen.catalogue.accession import accession
from sitegen.catalogue.content import Content, ContentFile
from sitegen.catalogue.database import note, set_note
from sitegen.catalogue.descriptions import describe
from sitegen.catalogue.filing import refile, register_authors
from sitegen.catalogue.intake import Unread, take_in
from sitegen.catalogue.lists import relist
from sitegen.catalogue.naming import Naming, sources_to_name
from sitegen.catalogue.preparation import Intake
from sitegen.catalogue.register import Row
from sitegen.catalogue.store import JOINED_TABLES, set_problems
from sitegen.catalogue.web_pages import read_web_pages
from sitegen.model.page import MAX_PAGES
from sitegen.workers import Workers


@dataclass
class Changes:
    since: str
    """The revision of the store before. Whatever reflects another one has to start again."""
    revision: str = ""
    keys: set[str] = field(default_factory=set)
    described: set[str] = field(default_factory=set)
    numbers: list[int] = field(default_factory=list)
    withdrawn: list[Row] = field(default_factory=list)
    listed_before: int = 0
    register_changed: bool = False


def update_documents(
    store: sqlite3.Connection,
    content: Content,
    register_file: Path | None,
    intake: Intake,
    workers: Workers,
) -> Changes:
    """The caller commits, once it has found the changes plausible."""
    changes = Changes(since=note(store, "revision"))
    _follow_settings(store, intake)
    unread = Unread.among(store, content.metadata, intake)
    touched = take_in(store, unread, intake, workers)
    digest = register.digest(register_file) if register_file else ""
    if register_file and digest != note(store, "register", "listing"):
        touched |= _start_from_register(store, register_file)
        set_note(store, "register", digest, "listing")
        changes.since = ""
    if touched:
        with workers.progress.stage("Joining", 1):
            naming = Naming(store, intake)
            for source in sorted(sources_to_name(store)):
                if source in unread.sources or not changes.since:
                    naming.name(source)
            _join(store, touched | naming.touched, changes)
            changes.register_changed |= bool(naming.moved)
            changes.keys |= naming.touched if naming.moved else set()
    changes.keys |= _attach(store, content.attachments)
    changes.revision = secrets.token_hex() if changes.keys or not changes.since else changes.since
    set_note(store, "revision", changes.revision)
    return changes


def update_lists(store: sqlite3.Connection, changes: Changes) -> None:
    filed = refile(store, changes.numbers)
    changes.register_changed |= register_authors(store, filed) > 0
    changes.keys |= filed | relist(store, filed, changes.described)


def save_register(store: sqlite3.Connection, file: Path) -> None:
    register.save(store, file)
    set_note(store, "register", register.digest(file), "listing")


def _follow_settings(store: sqlite3.Connection, intake: Intake) -> None:
    """Reading depends on most of them, so every file counts as changed when they do."""
    relevant = structs.replace(intake.settings, theme="", description="", lunr_json_limit=0)
    settings = repr((relevant, intake.thesaurus))
    if settings != note(store, "settings"):
        store.execute("UPDATE files SET stamp = NULL")
        set_note(store, "settings", settings)


def _start_from_register(store: sqlite3.Connection, file: Path) -> set[str]:
    register.load(store, file)
    for table in JOINED_TABLES:
        store.execute(f"DELETE FROM {table}")
    return {
        key for (key,) in store.execute("SELECT key FROM records UNION SELECT key FROM register")
    }


def _join(store: sqlite3.Connection, touched: set[str], changes: Changes) -> None:
    (changes.listed_before,) = store.execute(
        "SELECT count(*) FROM register WHERE status = 'listed'"
    ).fetchone()
    handles = [key for key in touched if key.startswith("handle:")]
    described = describe(store, [key for key in touched if not key.startswith("handle:")])
    accessioned = accession(store, handles, datetime.date.today())
    changes.numbers, changes.withdrawn = accessioned.changed, accessioned.withdrawn
    changes.register_changed = bool(accessioned.rewritten)
    changes.described, changes.keys = described, set(described)
    changes.keys.update(f"about:{key}" for key in described)
    changes.keys.update(keys.shelves(changes.numbers))
    changes.keys.update(f"handle:{row.handle.lower()}" for row in accessioned.rewritten)
    if changes.numbers:
        changes.keys.add("latest")


def _attach(store: sqlite3.Connection, attachments: list[ContentFile]) -> set[str]:
    old = dict(store.execute("SELECT name, stamp FROM attachments"))
    new = {file.name: file.stamp for file in attachments}
    changed = {name for name, _ in old.items() ^ new.items()}
    store.executemany("DELETE FROM attachments WHERE name = ?", [(name,) for name in changed])
    rows = [(name, keys.of_file(name), new[name]) for name in changed if name in new]
    store.executemany("INSERT INTO attachments VALUES (?, ?, ?)", rows)
    dirty = {keys.of_file(name) for name in changed}
    # Pages link to files, so a file that comes or goes may change one.
    pages = [
        name
        for name in old.keys() | new.keys()
        if name.startswith("pages/") or harvested.lists_web_pages(name)
    ]
    if changed.intersection(pages) or (pages and old.keys() != new.keys()):
        _read_pages(store, attachments)
        dirty.add("pages")
    return dirty


def _read_pages(store: sqlite3.Connection, attachments: list[ContentFile]) -> None:
    from sitegen.catalogue.markdown_pages import read_pages

    pages, found = read_pages(attachments)
    web_pages, more = read_web_pages(attachments, room=MAX_PAGES - len(pages))
    pages, found = pages + web_pages, found + more
    store.execute("DELETE FROM pages")
    store.executemany("INSERT INTO pages VALUES (?, ?)", enumerate(map(msgpack.encode, pages)))
    set_problems(store, "pages:", found)
