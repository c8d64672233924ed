"""`register.tsv`: the only history that must last. `docs/content.md` describes the format."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from sitegen.errors import SitegenError
from sitegen.model.date import DoubtfulDateError, parse_date

FILE_NAME = "register.tsv"
VERSION = 1
MAX_NUMBER = 30_000_000

_TITLE = "# sitegen register, version {}. Written by `sitegen build`; keep it, and commit it.\n"
_VERSION = re.compile(r"# sitegen register, version (\d+)")
_NAME = r"[a-z0-9][a-z0-9._-]*"
_DOCUMENT = re.compile(
    rf"document\t([1-9]\d{{0,7}})\t([^\t]+)\t(papers/{_NAME}/{_NAME}/{_NAME}\.html)\t([^\t]+)\t([^\t]*)"
    r"\t(\d{4}-\d\d-\d\d)\t(backlist|new)\t(listed|withdrawn|hidden)\t(\w*)\t?([^\t]*)"
    r"\t?([a-z0-9 ]*)"
)
_AUTHOR = re.compile(rf"author\t(\d{{1,8}})\t\t(authors/{_NAME}/{_NAME}\.html)\t*")


class Row(Struct, gc=False):
    number: int
    handle: str
    path: str
    source: str
    file: str
    """Where its record last stood, so that an unreadable file is not taken for a withdrawal."""
    first_seen: str
    arrival: str
    status: str
    identity: str
    title: str
    marks: str
    """Of a record that has no handle of its own."""


COLUMNS = ", ".join(Row.__struct_fields__)
HEADING = _TITLE.format(VERSION) + "\t".join(["kind", *Row.__struct_fields__]) + "\n"


class Entries(NamedTuple):
    """A register, or a part of one."""

    rows: list[Row]
    authors: dict[str, int]
    """By the path of each author's page, the number of a document that it listed."""

    def lines(self) -> Iterator[str]:
        yield from map(_line, self.rows)
        yield from (f"author\t{n}\t\t{path}\n" for path, n in sorted(self.authors.items()))


def _line(row: Row) -> str:
    number, *cells = structs.astuple(row)
    return "\t".join(["document", str(number), *cells]).rstrip("\t") + "\n"


def digest(file: Path) -> str:
    if not file.exists():
        return "none"
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def put(store: sqlite3.Connection, rows: list[Row]) -> None:
    values = ((*structs.astuple(row), f"handle:{row.handle.lower()}") for row in rows)
    store.executemany("REPLACE INTO register VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)


def retitle_withdrawn(store: sqlite3.Connection, title_for: Callable[[str], str]) -> bool:
    """No record will bring their titles up to date. Returns whether any has changed."""
    rows = store.execute("SELECT number, title FROM register WHERE status = 'withdrawn'")
    changed = [(new, number) for number, title in rows if (new := title_for(title)) != title]
    store.executemany("UPDATE register SET title = ? WHERE number = ?", changed)
    return bool(changed)


def load(store: sqlite3.Connection, file: Path) -> None:
    entries = read(file)
    store.execute("DELETE FROM register")
    store.execute("DELETE FROM register_authors")
    store.executemany("INSERT INTO register_authors VALUES (?, ?)", entries.authors.items())
    put(store, entries.rows)


def read(file: Path) -> Entries:
    if not file.exists():
        return Entries([], {})
    with file.open(encoding="utf-8-sig", errors="replace") as stream:
        return parse(stream, str(file))


def parse(lines: Iterator[str], name: str) -> Entries:
    entries = Entries([], {})
    numbers: set[int] = set()
    paths: set[str] = set()
    for line_number, line in _rows_among(lines, name):
        if (match := _DOCUMENT.fullmatch(line)) and _is_day(match[6]):
            row = Row(int(match[1]), *match.groups()[1:])
            if row.number in numbers or row.path in paths or row.number > MAX_NUMBER:
                raise _damaged(
                    name, line_number, "This row repeats the number or the path of another"
                )
            numbers.add(row.number)
            paths.add(row.path)
            entries.rows.append(row)
        elif match := _AUTHOR.fullmatch(line):
            entries.authors[match[2]] = int(match[1])
        else:
            raise _damaged(name, line_number, "This line is no row of a register")
    return entries


def _rows_among(lines: Iterator[str], name: str) -> Iterator[tuple[int, str]]:
    version = _VERSION.match(next(lines, ""))
    if not version:
        raise _damaged(name, 1, "The line that gives the register's version is missing")
    if int(version[1]) > VERSION:
        raise SitegenError(
            f"{name} was written by a newer sitegen (register version {version[1]}). Upgrade"
            " sitegen."
        )
    for number, line in enumerate(lines, 2):
        if line.strip() and not line.startswith("kind\t"):
            yield number, line.rstrip("\n")


@lru_cache(maxsize=1024)
def _is_day(text: str) -> bool:
    try:
        return parse_date(text).day > 0
    except DoubtfulDateError:
        return False


def _damaged(name: str, line: int, reason: str) -> SitegenError:
    return SitegenError(
        f"{name}:{line}: {reason}. Nothing was changed. Restore the file from version control or a"
        " backup: it holds the addresses and first-seen dates of your documents."
    )


def save(store: sqlite3.Connection, file: Path) -> None:
    cells = " || char(9) || ".join(Row.__struct_fields__)
    queries = (
        f"SELECT rtrim('document' || char(9) || {cells}, char(9)) || char(10) FROM register"
        " ORDER BY number",
        "SELECT 'author' || char(9) || number || char(9, 9) || path || char(10) FROM"
        " register_authors ORDER BY path",
    )
    write(file, (line for query in queries for (line,) in store.execute(query)))


def write(file: Path, lines: Iterable[str]) -> None:
    file = file.resolve()  # A link stays a link.
    draft = file.with_name(f".{file.name}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="") as stream:
            stream.write(HEADING)
            stream.writelines(lines)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
