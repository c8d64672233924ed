"""Records without handles that repeat others, as those of `papers - Copy.xlsx` do."""

import posixpath
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import msgpack

from sitegen.catalogue import faults, harvested
from sitegen.catalogue.database import AMONG, listed
from sitegen.catalogue.nameless import marks
from sitegen.catalogue.nameless.marks import Marked
from sitegen.model.problem import Problem, quoted
from sitegen.model.records import Document

_LIKE_A_COPY = re.compile(r"(?i)\b(?:copy|copie|copia|kopie|копия|backup|old)\b|\(\d+\)")
_MOST_COMPARED = 50


class Nameless(NamedTuple):
    id: int
    file: str
    line: int
    key: str
    handle: str
    title: str
    date: str
    marks: str
    proposal: str
    """Nothing, where a record with a handle of its own stands in this form."""

    def marked(self) -> Marked:
        return Marked(self.marks, self.title)


def without_twins(
    store: sqlite3.Connection, records: list[Nameless], source: str
) -> tuple[list[Nameless], list[Problem]]:
    by_title: dict[str, list[Nameless]] = defaultdict(list)
    for other in _with_handles(store, records, source):
        by_title[_title_mark(other)].append(other)
    kept: dict[str, list[Nameless]] = {}
    problems: list[Problem] = []
    for file, group in groupby(sorted(records, key=_precedence), attrgetter("file")):
        its_records, twins = list(group), {}
        for record in its_records:
            if twin := _twin(record, by_title[_title_mark(record)]):
                twins[record] = twin
            else:
                by_title[_title_mark(record)].append(record)
        original = _original(file, twins, len(its_records)) or _namesake(its_records, twins, kept)
        if original:
            for edited, twin in _edited(its_records, twins, kept.get(original, [])):
                by_title[_title_mark(edited)].remove(edited)
                twins[edited] = twin
        kept[file] = [record for record in its_records if record not in twins]
        problems += _problems(file, original, twins, len(its_records))
    return [record for some in kept.values() for record in some], problems


def _precedence(record: Nameless) -> tuple[object, ...]:
    file = record.file
    return bool(_LIKE_A_COPY.search(file)), file.count("/"), len(file), file, record.line, record.id


def _title_mark(record: Nameless) -> str:
    return record.marks.partition(" ")[0]


def _twin(record: Nameless, others: list[Nameless]) -> Nameless | None:
    """Within a file, and among its parts, whatever differs was meant to."""
    for other in others[:_MOST_COMPARED]:
        if other.marks == record.marks:
            return other
        if other.file != record.file and marks.are_twins(record.marks, other.marks):
            return other
    return next((other for other in others if other.marks == record.marks), None)


def _with_handles(
    store: sqlite3.Connection, records: list[Nameless], source: str
) -> Iterator[Nameless]:
    """A sheet may lie beside the ReDIF that was made from it."""
    query = f"""
        SELECT id, file, line, key, handle, title, date, data FROM records JOIN bodies USING (id)
        WHERE marks = '' AND key GLOB 'handle:*' AND title {AMONG} ORDER BY file, line
    """
    for *columns, data in store.execute(query, (listed({each.title for each in records}),)):
        if harvested.source_of(columns[1]) == source:
            its_marks = marks.marks_of(msgpack.decode(data, type=Document), "")
            yield Nameless._make([*columns, its_marks, ""])


def _original(file: str, twins: dict[Nameless, Nameless], count: int) -> str:
    """The file of which this one is a copy: it has at least half of these records."""
    others = Counter(twin.file for twin in twins.values() if twin.file != file)
    return next((other for other, shared in others.most_common(1) if 2 * shared >= count), "")


def _namesake(
    records: list[Nameless], twins: dict[Nameless, Nameless], kept: dict[str, list[Nameless]]
) -> str:
    """The file after which a copy is named, if half of its records are there, mended or not."""
    file = records[0].file
    if not _LIKE_A_COPY.search(file):
        return ""
    name = _bare_name(file)
    other = next((other for other in kept if _bare_name(other) == name), "")
    mended = sum(_is_mended(*pair) for pair in _edited(records, twins, kept.get(other, [])))
    shared = mended + sum(twin.file == other for twin in twins.values())
    return other if 2 * shared >= len(records) else ""


def _bare_name(file: str) -> list[str]:
    stem = posixpath.splitext(posixpath.basename(file))[0]
    return re.findall(r"[^\W_]+", _LIKE_A_COPY.sub("", stem.lower().removeprefix("copy of ")))


def _is_mended(record: Nameless, other: Nameless) -> bool:
    agree, differ = marks.compared(record.marks, other.marks)
    is_numbered_alike = marks.NUMBER in agree and len(differ) <= 1 and marks.AUTHORS in agree
    return is_numbered_alike or (marks.TITLE in agree and marks.YEAR not in differ)


def _edited(
    copies: list[Nameless], twins: dict[Nameless, Nameless], originals: list[Nameless]
) -> list[tuple[Nameless, Nameless]]:
    """The records that were mended in one of the two files."""
    paired = set(twins.values())
    ours = [record for record in copies if record not in twins]
    theirs = [record for record in originals if record not in paired]
    pairs = marks.pair_up([each.marked() for each in ours], [each.marked() for each in theirs])
    return [(ours[at], theirs[index]) for at, index in pairs.items()]


def _problems(
    file: str, original: str, twins: dict[Nameless, Nameless], count: int
) -> Iterator[Problem]:
    if original:
        message = f"This file repeats {original} in {len(twins):,} of its {count:,} records."
        yield faults.COPIED_FILE.at(file, 1, message)
    for record, twin in twins.items() if not original else ():
        message = f"{quoted(record.title)} repeats the record at {twin.file}:{twin.line}."
        yield faults.TWIN.at(file, record.line, message)
