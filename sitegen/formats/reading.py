"""What every reader gives back, and the limits that all of them share."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from sitegen.model.problem import Fault, Problem
from sitegen.model.records import Record

MAX_FILE_BYTES = 128 * 2**20
MAX_FIELD_CHARACTERS = 100_000

DAMAGED = Fault(
    "damaged-file",
    "warning",
    "Records may be missing from it.",
    "If so, fetch or restore the file.",
)


class Hints(NamedTuple):
    """What the settings or a server say of a file."""

    charset: str = ""
    url: str = ""
    """Where it came from, against which its links are resolved."""
    columns: Mapping[str, str] = MappingProxyType({})
    """For a sheet: the heading of the column that holds each field."""
    selectors: Mapping[str, str] = MappingProxyType({})
    """For a list page: the CSS selector of a `record`, and of each field within it."""


NO_HINTS = Hints()


class Located(NamedTuple):
    line: int
    record: Record
    """A document may lack a handle, which the catalogue then gives it."""
    key: str = ""
    """What its source calls it: a citation key, an OAI identifier, the address of its page."""
    local_files: tuple[str, ...] = ()
    """Paths on someone's disk, as written. They are looked for in the content folder."""


class Reading(NamedTuple):
    records: list[Located]
    problems: list[Problem]


def as_text(data: bytes, charset: str = "") -> str:
    from bs4 import UnicodeDammit

    known, usual = [charset] if charset else [], ["utf-8", "cp1252", "latin-1"]
    return (data and UnicodeDammit(data, known, user_encodings=usual).unicode_markup) or ""
