"""One pass from the content folder to an up-to-date store, with a record of what changed."""

import datetime
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import json

from sitegen.catalogue import children, filing, keys, register
from sitegen.catalogue.accession import accession
from sitegen.catalogue.attachments import update_attachments
from sitegen.catalogue.content import Content
from sitegen.catalogue.corrections import hiding
from sitegen.catalogue.corrections.correcting import suppressed_names
from sitegen.catalogue.corrections.entries import Corrections
from sitegen.catalogue.corrections.former_names import FormerNames
from sitegen.catalogue.corrections.stale import note_stale
from sitegen.catalogue.database import note, set_note
from sitegen.catalogue.descriptions import describe
from sitegen.catalogue.intake import Unread, take_in
from sitegen.catalogue.kept import update_kept
from sitegen.catalogue.lists import relist
from sitegen.catalogue.lookups import CORRECTIONS
from sitegen.catalogue.nameless.naming import (
    Naming,
    contested_files,
    last_corrected,
    note_corrected,
    sources_to_name,
)
from sitegen.catalogue.news import update_news
from sitegen.catalogue.people.crediting import credit
from sitegen.catalogue.people.profiles import relate
from sitegen.catalogue.people.spellings import respell
from sitegen.catalogue.preparation import Intake
from sitegen.catalogue.register import Row
from sitegen.catalogue.store import JOINED_TABLES
from sitegen.model.name import parse_name
from sitegen.workers import Workers

_AT_A_TIME = 20_000
_NOT_FOR_READING = "theme description lunr_json_limit targets mirrors sharing forms portal".split()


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

    def mark(self, changed: Iterable[str]) -> None:
        """Where all starts again no key is needed, and a large catalogue has millions."""
        if self.since:
            self.keys.update(changed)


def update_documents(
    store: sqlite3.Connection,
    content: Content,
    register_file: Path | None,
    intake: Intake,
    workers: Workers,
) -> Changes:
    """The caller commits, once it has found the changes plausible."""
    changes = Changes(since=note(store, "revision"))
    _follow_settings(store, intake, changes)
    intake = intake._replace(corrected=last_corrected(store))
    unread = Unread.among(store, content.metadata, intake)
    touched = take_in(store, unread, intake, workers)
    digest = register.digest(register_file) if register_file else ""
    if register_file and digest != note(store, "register", "listing"):
        touched |= _start_from_register(store, register_file)
        set_note(store, "register", digest, "listing")
        changes.since = ""
    if touched or changes.keys:
        with workers.progress.stage("Joining", 1):
            revealed = hiding.reveal(store, intake.corrections.hidden().values())
            touched |= _name_all(store, content, unread, intake, changes, workers)
            _join(store, touched, changes)
            _take_out(store, intake.corrections, revealed, changes)
    if concealed := children.conceal_hidden(store, content, intake.settings):
        _note_taken_out(concealed, changes)
    if not changes.since and (suppressed := suppressed_names(intake.corrections)):
        changes.register_changed |= register.retitle_withdrawn(
            store, FormerNames(suppressed).replaced
        )
    changes.mark(_attach(store, content, intake.corrections))
    changes.mark(update_kept(store, content.kept, intake.corrections))
    if changes.keys or not changes.since:
        changes.mark(update_news(store, intake, changes.numbers if changes.since else None))
    changes.revision = secrets.token_hex() if changes.keys or not changes.since else changes.since
    set_note(store, "revision", changes.revision)
    return changes


def update_lists(store: sqlite3.Connection, changes: Changes, intake: Intake) -> None:
    if changes.since and not changes.keys:
        return
    corrections = intake.corrections
    filed = filing.forget_credits(store, changes.numbers)
    filed |= filing.refile(store, changes.numbers)
    for authors in _author_keys(filed):
        respell(store, set(map(keys.name_of, authors)))
    credited = credit(store, corrections)
    note_stale(store, credited.problems)
    filed |= filing.refile(store, credited.numbers) | credited.keys
    former = [keys.author_slug(parse_name(name)) for name, _ in suppressed_names(corrections)]
    former += hiding.hidden_people(store).values() if corrections.hide else ()
    unregistered = filing.unregister_authors(store, former)
    unregistered |= children.unregister_dropped_names(store, intake.settings)
    filed |= unregistered
    changes.register_changed |= bool(unregistered)
    changes.mark(keys.shelves(credited.numbers))
    changes.mark(filed)
    changes.mark(relist(store, filed, changes.described))
    for authors in _author_keys(filed):
        changes.register_changed |= filing.register_authors(store, authors) > 0
        changes.mark(relate(store, authors))


def _author_keys(changed: set[str]) -> Iterator[list[str]]:
    """In order, and some at a time, which bounds the memory."""
    authors = sorted(key for key in changed if key.startswith("author:"))
    return (authors[at : at + _AT_A_TIME] for at in range(0, len(authors), _AT_A_TIME))


def save_register(store: sqlite3.Connection, file: Path) -> None:
    set_note(store, "register", register.save(store, file), "listing")


def _follow_settings(store: sqlite3.Connection, intake: Intake, changes: Changes) -> None:
    """Reading depends on most of them, so every file counts as changed when they do."""
    relevant = [
        getattr(intake.settings, name)
        for name in intake.settings.__struct_fields__
        if name not in _NOT_FOR_READING
    ]
    settings = repr((relevant, intake.thesaurus, intake.corrections))
    if settings != note(store, "settings"):
        store.execute("UPDATE files SET stamp = NULL")
        set_note(store, "settings", settings)
        hidden, redirects = intake.corrections.hidden(), intake.corrections.redirects()
        shown = {handle: target for handle, target in redirects.items() if handle not in hidden}
        set_note(store, "redirects", json.encode(shown).decode())
        changes.keys.add(CORRECTIONS)
    # A former name may stand in any page or full text.
    if (suppressed := repr(suppressed_names(intake.corrections))) != note(store, "suppressed"):
        store.execute("UPDATE attachments SET stamp = NULL")
        set_note(store, "suppressed", suppressed)
        changes.since = ""


def _start_from_register(store: sqlite3.Connection, file: Path) -> set[str]:
    register.load(store, file)
    for table in JOINED_TABLES:
        store.execute(f"DELETE FROM {table}")
    return {
        key for (key,) in store.execute("SELECT key FROM records UNION SELECT key FROM register")
    }


def _name_all(
    store: sqlite3.Connection,
    content: Content,
    unread: Unread,
    intake: Intake,
    changes: Changes,
    workers: Workers,
) -> set[str]:
    """Gives handles to the records that lack them. Returns the keys that this has touched."""
    sources = sources_to_name(store)
    sources = sources & unread.sources if changes.since else sources
    touched = _name(store, sources, intake, changes)
    if note_corrected(store, intake):
        # Only now is it known which records the corrections' handles stand for.
        intake = intake._replace(corrected=last_corrected(store))
        unread = Unread.among(store, content.metadata, intake)
        touched |= take_in(store, unread, intake, workers)
        touched |= _name(store, sources | unread.sources, intake, changes)
    return touched


def _name(
    store: sqlite3.Connection, sources: set[str], intake: Intake, changes: Changes
) -> set[str]:
    naming = Naming(store, intake)
    for source in sorted(sources):
        naming.name(source)
    if naming.moved:
        changes.register_changed = True
        changes.mark(naming.touched)
    return naming.touched


def _join(store: sqlite3.Connection, touched: set[str], changes: Changes) -> None:
    (changes.listed_before,) = store.execute(
        "SELECT count(*) FROM register WHERE status = 'listed'"
    ).fetchone()
    handles = [key for key in touched if key.startswith("handle:")]
    hiding.reveal(store, map(keys.name_of, handles))  # Those that are hidden no longer.
    changes.described = describe(store, [key for key in touched if not key.startswith("handle:")])
    accessioned = accession(store, handles, datetime.date.today())
    changes.numbers, changes.withdrawn = accessioned.changed, accessioned.withdrawn
    changes.register_changed |= bool(accessioned.rewritten)
    changes.mark(changes.described | {f"about:{key}" for key in changes.described})
    changes.mark({f"every:{key.partition(':')[0]}" for key in changes.described})
    changes.mark(f"handle:{row.handle.lower()}" for row in accessioned.rewritten)


def _take_out(
    store: sqlite3.Connection, corrections: Corrections, revealed: set[int], changes: Changes
) -> None:
    rows = [row for row in hiding.take_out(store, corrections) if row.number not in revealed]
    meant = corrections.hidden() | corrections.redirects()
    changes.withdrawn = [row for row in changes.withdrawn if row.handle.lower() not in meant]
    _note_taken_out(rows, changes)


def _note_taken_out(rows: list[Row], changes: Changes) -> None:
    changes.numbers = sorted({*changes.numbers, *(row.number for row in rows)})
    changes.register_changed |= bool(rows)
    changes.mark(keys.shelves(changes.numbers) | {f"handle:{r.handle.lower()}" for r in rows})
    if changes.numbers:
        changes.keys.add("latest")


def _attach(store: sqlite3.Connection, content: Content, corrections: Corrections) -> set[str]:
    hidden = hiding.hidden_files(store, corrections) if corrections.hide else set()
    # What is in files/ is public in any case.
    withheld = hidden | {key for key in contested_files(store) if not key.startswith("file:files/")}
    files = [file for file in content.attachments if keys.of_file(file.name) not in withheld]
    return update_attachments(store, files, FormerNames(suppressed_names(corrections)))
