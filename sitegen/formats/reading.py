"""What every reader gives back, and the limits that all of them share."""

from typing import NamedTuple

from sitegen.model.problem import Problem
from sitegen.model.records import Record

MAX_FILE_BYTES = 128 * 2**20
MAX_FIELD_CHARACTERS = 100_000


class Located(NamedTuple):
    line: int
    record: Record


class Reading(NamedTuple):
    records: list[Located]
    problems: list[Problem]
