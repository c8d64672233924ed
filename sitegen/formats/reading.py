"""What every reader gives back, and the limits that all of them share."""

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


class Located(NamedTuple):
    line: int
    record: Record


class Reading(NamedTuple):
    records: list[Located]
    problems: list[Problem]
