"""Knowing a record again that has no handle, by short digests of the fields that tell it apart.

A mark is a letter for the field, and the digest. The register keeps them, so they must not change.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from sitegen.model.records import Document
from sitegen.model.url import is_local
from sitegen.model.words import fold

TITLE, AUTHORS, YEAR, NUMBER, KEY, DOI, ADDRESS, ABSTRACT, PLACE = "taynkdubp"

_WEIGHTS = {TITLE: 5, DOI: 4, KEY: 3, ADDRESS: 2, ABSTRACT: 2, NUMBER: 2, AUTHORS: 2}
_IDENTIFYING = frozenset([KEY, DOI, ADDRESS, ABSTRACT])
_CARRIED = re.compile(r"marks:([a-z0-9 ]{1,200})")
_SIMILAR = 0.6
_TOO_COMMON = 50
"""A mark that more records share picks out none, and comparing them all would take long."""


class Marked(NamedTuple):
    marks: str
    title: str
    is_current: bool = True
    """A withdrawn document has to agree in more: it was not replaced a moment ago."""


def key_carrying(marks: str) -> str:
    """For a record that comes back from the site corrected, and with the handle that it got."""
    return f"marks:{marks}"


def carried_by(key: str) -> str:
    return match[1] if (match := key and _CARRIED.fullmatch(key)) else ""


def marks_of(document: Document, key: str) -> str:
    if carried := carried_by(key):
        return carried
    title = document.title.as_plain()
    values = {
        TITLE: fold(title) or title,
        AUTHORS: " ".join(sorted(fold(person.name.family) for person in document.creators)),
        YEAR: str(document.date.year) if document.date else "",
        NUMBER: fold(document.number),
        KEY: key,
        DOI: document.doi.lower(),
        ADDRESS: next((file.url for file in document.files if not is_local(file.url)), ""),
        ABSTRACT: fold(document.abstract.as_plain()[:300]),
        PLACE: fold(f"{document.volume} {document.issue} {document.pages}"),
    }
    return " ".join(
        field + hashlib.sha256(value.encode()).hexdigest()[:8]
        for field, value in values.items()
        if value
    )


def fields_of(marks: str) -> dict[str, str]:
    return {mark[0]: mark for mark in marks.split()}


def compared(marks: str, others: str) -> tuple[set[str], set[str]]:
    """Of the fields that both have, those that agree and those that differ."""
    ours, theirs = fields_of(marks), fields_of(others)
    shared = ours.keys() & theirs.keys()
    agree = {field for field in shared if ours[field] == theirs[field]}
    return agree, shared - agree


def are_twins(marks: str, others: str) -> bool:
    """Whether two records that exist side by side are of one document."""
    agree, differ = compared(marks, others)
    return TITLE in agree and len(agree) > 1 and differ <= {KEY, ADDRESS, ABSTRACT}


def is_alike(title: str, other: str) -> bool:
    return SequenceMatcher(None, fold(title), fold(other)).ratio() >= _SIMILAR


def pair_up(records: Sequence[Marked], earlier: Sequence[Marked]) -> dict[int, int]:
    """For each record that is an earlier one, perhaps edited, the index of that one."""
    free = dict(sorted(enumerate(earlier), key=lambda each: each[1].is_current))
    unchanged = {each.marks: index for index, each in free.items()}
    pairs = {}
    for at, record in enumerate(records):
        if (index := unchanged.pop(record.marks, None)) is not None:
            pairs[at] = index
            del free[index]
    left = {at: record for at, record in enumerate(records) if at not in pairs}
    for _, at, index in sorted(_likely_pairs(left, free)):
        if at not in pairs and index in free:
            pairs[at] = index
            del free[index]
    return pairs


def _likely_pairs(
    records: dict[int, Marked], earlier: dict[int, Marked]
) -> Iterator[tuple[tuple[int, bool, bool], int, int]]:
    """Each after what sorts the likeliest first."""
    bearers = defaultdict(list)
    for index, each in earlier.items() if records else ():
        for mark in each.marks.split():
            bearers[mark].append(index)
    for at, record in records.items():
        lists = (bearers.get(mark, []) for mark in record.marks.split() if mark[0] in _WEIGHTS)
        for index in {index for some in lists if len(some) <= _TOO_COMMON for index in some}:
            other = earlier[index]
            agree, differ = compared(record.marks, other.marks)
            alike = TITLE in agree or is_alike(record.title, other.title)
            if _is_same(agree, differ, alike=alike, is_current=other.is_current):
                weight = sum(_WEIGHTS.get(field, 1) for field in agree) + 3 * alike
                yield (-weight, not alike, not other.is_current), at, index


def _is_same(agree: set[str], differ: set[str], *, alike: bool, is_current: bool) -> bool:
    # Numbers may start again each year.
    identified = bool(agree & _IDENTIFYING) or (NUMBER in agree and YEAR not in differ)
    if is_current and len(differ) <= 1:
        return identified or alike or AUTHORS in agree
    if identified:
        return alike or (AUTHORS in agree and len(agree & {*_IDENTIFYING, NUMBER}) > 1)
    return {TITLE, AUTHORS} <= agree and not differ & {YEAR, PLACE, DOI}
